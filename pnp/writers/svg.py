"""Writes a page as SVG in real millimetres, through svgwrite.

Letters are outlines, so the file needs no font; an unseen `<text>` keeps each line searchable.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Hashable
from functools import lru_cache
from io import StringIO
from typing import Any

import svgwrite

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Matrix
from pnp.drawing.model import Gradient, Group, Image, Node, Page, Shape, Text
from pnp.drawing.paths import Path
from pnp.writers.reuse import number, numbers, repeated_groups

_USUAL_MITRE = 4
_EM = 1000
"""Glyphs are stored at this size, at which whole numbers are fine enough."""


def write_svg(page: Page) -> bytes:
    width, height = (number(length) for length in page.size)
    document = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    document.add(_Builder(document, repeated_groups([page.drawing])).element(page.drawing))
    file = StringIO()
    document.write(file)
    return file.getvalue().encode()


class _Builder:
    def __init__(self, document: Any, repeated: set[Group]) -> None:
        self._svg = document
        self._repeated = repeated
        self._ids: dict[Hashable, str] = {}

    def element(self, node: Node) -> Any:
        match node:
            case Shape():
                return self._shape(node)
            case Text():
                return self._text(node)
            case Image():
                return self._svg.use(self._defined(node, lambda: self._image(node)))
        if node in self._repeated:
            return self._svg.use(self._defined(node, lambda: self._group(node)))
        return self._group(node)

    def _defined(self, key: Hashable, build: Callable[[], Any]) -> str:
        """A reference to an element among the definitions, which is built on first use."""
        if key not in self._ids:
            element = self._svg.defs.add(build())
            element["id"] = self._ids[key] = f"d{len(self._ids)}"
        return f"#{self._ids[key]}"

    def _group(self, group: Group) -> Any:
        element = self._svg.g()
        if group.transform != IDENTITY:
            element["transform"] = f"matrix({numbers(group.transform, 6)})"
        if clip := group.clip:
            element["clip-path"] = f"url({self._defined(clip, lambda: self._clip(clip))})"
        for child in group.children:
            element.add(self.element(child))
        return element

    def _clip(self, path: Path) -> Any:
        element = self._svg.clipPath()
        element.add(self._svg.path(path_data(path)))
        return element

    def _shape(self, shape: Shape) -> Any:
        element = self._svg.path(path_data(shape.path), **_paint("fill", shape.fill))
        if gradient := shape.gradient:
            element["fill"] = f"url({self._defined(gradient, lambda: self._gradient(gradient))})"
            element.attribs.pop("fill-opacity", None)
        if shape.even_odd:
            element["fill-rule"] = "evenodd"
        if stroke := shape.stroke:
            element.update(_paint("stroke", stroke.colour))
            element["stroke-width"] = number(stroke.width)
            element["stroke-linecap"], element["stroke-linejoin"] = stroke.cap, stroke.join
            if stroke.mitre != _USUAL_MITRE:
                element["stroke-miterlimit"] = number(stroke.mitre)
            if stroke.dash:
                element["stroke-dasharray"] = numbers(stroke.dash)
        return element

    def _gradient(self, gradient: Gradient) -> Any:
        place = {
            "gradientUnits": "userSpaceOnUse",
            "gradientTransform": f"matrix({numbers(gradient.place, 6)})",
        }
        if gradient.focus is None:
            element = self._svg.linearGradient((0, 0), (1, 0), **place)
        else:
            element = self._svg.radialGradient((0, 0), 1, [*map(number, gradient.focus)], **place)
        for offset, colour in gradient.stops:
            element.add_stop_color(number(offset), colour.hex, number(colour.opacity))
        return element

    def _text(self, text: Text) -> Any:
        place = numbers((text.size / _EM, 0, 0, text.size / _EM, text.x, text.y), 7)
        line = self._svg.g(transform=f"matrix({place})", **_paint("fill", text.colour))
        for glyph, x, y in text.font.glyphs(text.string, text.tracking).glyphs:
            if outline := text.font.outline(glyph):
                line.add(self._svg.use(self._glyph(outline), (round(x * _EM), round(y * _EM))))
        length = round(text.width / text.size * _EM)
        line.add(self._svg.text(text.string, font_size=_EM, textLength=length, fill_opacity=0))
        return line

    def _glyph(self, outline: Path) -> str:
        enlarge = Matrix(a=_EM, d=_EM)
        return self._defined(
            id(outline), lambda: self._svg.path(path_data(outline.transformed(enlarge), places=1))
        )

    def _image(self, image: Image) -> Any:
        address = f"data:image/{image.format};base64,{b64encode(image.data).decode()}"
        return self._svg.image(address, size=(image.width, image.height))


def path_data(path: Path, places: int = 4) -> str:
    """A line that follows a line is written as a step, which has fewer digits than a place."""
    fine, words = 10**places, []
    last: tuple[int, int] | None = None
    for verb, values in path.segments:
        # Steps are between rounded places, so that their errors do not add up.
        here = (round(values[0] * fine), round(values[1] * fine)) if verb == "L" else None
        if here and last:
            words.append(f"l{_step(here[0] - last[0], places)} {_step(here[1] - last[1], places)}")
        else:
            words.append(verb + numbers(values, places))
        last = here
    return "".join(words).replace(" -", "-")


@lru_cache(maxsize=4096)
def _step(count: int, places: int) -> str:
    return re.sub(r"\b0\.", ".", number(count / 10**places, places))


def _paint(name: str, colour: Colour | None) -> dict[str, str]:
    if colour is None:
        return {name: "none"}
    faint = {f"{name}-opacity": number(colour.opacity)} if colour.opacity < 1 else {}
    return {name: colour.hex, **faint}
