"""The paints that a PDF must name among its resources: see-through colours and gradients.

reportlab has these for pages only, and no gradient that fades out. So they are written here.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFResourceDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import Box
from pnp.drawing.model import Gradient
from pnp.writers.reuse import number, numbers


class PaintingCanvas(Canvas):
    """Its pages and forms share one list of paints."""

    _doc: Any
    _formsinuse: list[str]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._paints = {"ExtGState": PDFDictionary(), "Shading": PDFDictionary()}
        self._names: dict[str, str] = {}

    def see_through(self, fill: float, stroke: float) -> str:
        """The operator that sets the opacities of fills and of strokes."""
        return f"{self._named('ExtGState', f'<< /ca {number(fill)} /CA {number(stroke)} >>')} gs"

    def gradient(self, gradient: Gradient, box: Box) -> str:
        """The operators that flood the clip, which lies within `box`, with a gradient."""
        place = f"{numbers(gradient.place, 6)} cm"
        colours = self._shading(gradient, "DeviceRGB", lambda tint: [n / 255 for n in tint[:3]])
        opacities = {tint.opacity for _, tint in gradient.stops}
        if len(opacities) == 1:
            return f"{self.see_through(opacities.pop(), 1)} {place} {colours} sh"
        fade = self._shading(gradient, "DeviceGray", lambda tint: [tint.opacity])
        return f"{self._mask(f'{place} {fade} sh', box)} gs {place} {colours} sh"

    def _shading(
        self, gradient: Gradient, space: str, channels: Callable[[Colour], Sequence[float]]
    ) -> str:
        stops = [(0, gradient.stops[0][1]), *gradient.stops, (1, gradient.stops[-1][1])]
        ramps = [(a, b) for a, b in pairwise(stops) if number(a[0]) != number(b[0])]
        functions = " ".join(
            f"<< /FunctionType 2 /Domain [0 1] /N 1 "
            f"/C0 [{numbers(channels(start))}] /C1 [{numbers(channels(end))}] >>"
            for (_, start), (_, end) in ramps
        )
        bounds = numbers(offset for (offset, _), _ in ramps[1:])
        shape = "2 /Coords [0 0 1 0]"
        if gradient.focus is not None:
            shape = f"3 /Coords [{numbers(gradient.focus)} 0 0 0 1]"
        return self._named(
            "Shading",
            f"<< /ShadingType {shape} /ColorSpace /{space} /Extend [true true] /Function "
            f"<< /FunctionType 3 /Domain [0 1] /Functions [{functions}] /Bounds [{bounds}] "
            f"/Encode [{'0 1 ' * len(ramps)}] >> >>",
        )

    def _mask(self, operators: str, box: Box) -> str:
        """A state in which paint is as solid as `operators` draw white."""
        corners = numbers((box.x, box.y, box.right, box.bottom))
        if (key := f"{operators} {corners}") not in self._names:
            form = {
                "Subtype": "/Form",
                "BBox": f"[{corners}]",
                "Group": "<< /S /Transparency /CS /DeviceGray >>",
                "Resources": PDFDictionary({"Shading": self._shared("Shading")}),
            }
            mask = {"S": "/Luminosity", "G": PDFStream(PDFDictionary(form), operators)}
            self._named("ExtGState", key, PDFDictionary({"SMask": PDFDictionary(mask)}))
        return self._names[key]

    def _named(self, kind: str, text: str, paint: PDFDictionary | None = None) -> str:
        if text not in self._names:
            name = f"p{len(self._names)}"
            self._paints[kind][name] = paint or text
            self._names[text] = f"/{name}"
        return self._names[text]

    def _shared(self, kind: str) -> Any:
        return self._doc.Reference(self._paints[kind])

    def _setExtGState(self, sheet: Any) -> None:
        """reportlab calls this as it closes a page or a form."""
        used = {kind: self._shared(kind) for kind, paints in self._paints.items() if paints.dict}
        forms = self._doc.xobjDict(self._formsinuse) if self._formsinuse else {}
        sheet.Resources = PDFResourceDictionary(XObject=forms, **used)
        sheet.Resources.basicFonts()
        sheet.Resources.allProcs()
