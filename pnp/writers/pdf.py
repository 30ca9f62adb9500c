"""Writes pages as a vector PDF, through reportlab. The same pages give the same bytes."""

from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from math import floor
from typing import Literal

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pnp.drawing.bounds import reach
from pnp.drawing.colours import Colour
from pnp.drawing.fonts import SANS
from pnp.drawing.geometry import IDENTITY
from pnp.drawing.model import Group, Image, Node, Page, Shape, Stroke, Text
from pnp.drawing.paths import Path
from pnp.units import POINT
from pnp.writers.pdf_text import Typesetter, embedded
from pnp.writers.reuse import numbers, repeated_groups

Duplex = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]

_VERBS = {"M": " m", "L": " l", "C": " c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}

rl_config.useA85 = 0  # ASCII streams are a quarter larger, and slow to write


def write_pdf(pages: Sequence[Page], title: str, duplex: Duplex = "Simplex") -> bytes:
    file = BytesIO()
    canvas = Canvas(
        file,
        invariant=True,
        pageCompression=1,
        pdfVersion=(1, 7),
        initialFontName=embedded(SANS.regular).fontName,  # or Helvetica is listed, unembedded
    )
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("pnp")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", duplex)
    painter = _Painter(canvas, repeated_groups(page.drawing for page in pages))
    for number, page in enumerate(pages):
        canvas.setPageSize((page.size.width / POINT, page.size.height / POINT))
        for n, name in enumerate(page.bookmarks):
            canvas.bookmarkPage(key := f"{number}.{n}")
            canvas.addOutlineEntry(name, key)
        to_points = (1 / POINT, 0, 0, -1 / POINT, 0, page.size.height / POINT)
        canvas.addLiteral(f"{numbers(to_points, 6)} cm 4 M")
        painter.paint(page.drawing)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _Painter:
    """Draws nodes on a canvas, storing each repeated group once, as a form."""

    def __init__(self, canvas: Canvas, repeated: set[Group]) -> None:
        self._canvas = canvas
        self._put = canvas.addLiteral
        self._typesetter = cache(lambda font: Typesetter(font, canvas))
        # reportlab gives a form no graphics states, so transparency in one would be lost.
        self._repeated = {group for group in repeated if _opaque(group)}
        self._shapes: dict[Shape, str] = {}
        self._forms: dict[Group | Image, str] = {}

    def paint(self, node: Node) -> None:
        if isinstance(node, Text):
            self._text(node)
        elif isinstance(node, Shape):
            self._shape(node)
        elif isinstance(node, Image) or node in self._repeated:
            self._form(node)
        else:
            self._group(node)

    def _form(self, node: Group | Image) -> None:
        if node not in self._forms:
            box = reach(node)
            if box is None:
                return
            name = self._forms[node] = f"g{len(self._forms)}"
            self._canvas.beginForm(name, floor(box.x), floor(box.y), box.right, box.bottom)
            if isinstance(node, Image):
                self._image(node)
            else:
                self._group(node)
            self._canvas.endForm()
        self._canvas.doForm(self._forms[node])

    def _group(self, group: Group) -> None:
        steps = []
        if group.transform != IDENTITY:
            steps.append(f"{numbers(group.transform, 6)} cm")
        if group.clip:
            steps.append(f"{_path(group.clip)} W n")
        if steps:
            self._put(f"q {' '.join(steps)}")
        for child in group.children:
            self.paint(child)
        if steps:
            self._put("Q")

    def _shape(self, shape: Shape) -> None:
        if shape not in self._shapes:
            self._shapes[shape] = _shape_operators(shape)
        self._inked(self._shapes[shape], shape.fill, shape.stroke.colour if shape.stroke else None)

    def _text(self, text: Text) -> None:
        plain, operators = self._typesetter(text.font).operators(text)
        self._inked(f"{_rgb(text.colour)} rg {operators}", text.colour)
        if not plain:
            self._shape(Shape(text.outline(), text.colour))

    def _inked(self, operators: str, fill: Colour | None, stroke: Colour | None = None) -> None:
        alphas = fill.opacity if fill else 1, stroke.opacity if stroke else 1
        if alphas == (1, 1):
            self._put(operators)
            return
        self._canvas.saveState()
        self._canvas.setFillAlpha(alphas[0])
        self._canvas.setStrokeAlpha(alphas[1])
        self._put(operators)
        self._canvas.restoreState()

    def _image(self, image: Image) -> None:
        self._put(f"1 0 0 -1 0 {image.height} cm")
        picture = (_Photograph if image.format == "jpeg" else ImageReader)(BytesIO(image.data))
        self._canvas.drawImage(picture, 0, 0, image.width, image.height, mask="auto")


class _Photograph(ImageReader):
    """A JPEG goes in as it is. reportlab would decode it only to name it, and keep the pixels."""

    fp: BytesIO
    _dataA = None

    def getRGBData(self) -> bytes:
        return self.fp.getvalue()

    def jpeg_fh(self) -> BytesIO:  # type: ignore[override]
        return BytesIO(self.fp.getvalue())


def _opaque(node: Node) -> bool:
    match node:
        case Shape(fill=fill, stroke=stroke):
            return (not fill or fill.opacity == 1) and (not stroke or stroke.colour.opacity == 1)
        case Text():
            return node.colour.opacity == 1
        case Group():
            return all(map(_opaque, node.children))
    return True


def _shape_operators(shape: Shape) -> str:
    fill, stroke = shape.fill, shape.stroke
    if not shape.path or not (fill or stroke):
        return ""
    paints = [f"{_rgb(fill)} rg"] if fill else []
    paints += [_pen(stroke)] if stroke else []
    verb = ("B" if stroke else "f") + "*" * shape.even_odd if fill else "S"
    return f"{' '.join(paints)} {_path(shape.path)} {verb}"


@lru_cache(maxsize=256)
def _path(path: Path) -> str:
    return " ".join([numbers(values) + _VERBS[verb] for verb, values in path.segments])


@lru_cache(maxsize=1024)
def _rgb(colour: Colour) -> str:
    return numbers((channel / 255 for channel in colour[:3]), 3)


@lru_cache(maxsize=1024)
def _pen(stroke: Stroke) -> str:
    line = f"{numbers([stroke.width])} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
    return f"{_rgb(stroke.colour)} RG {line} [{numbers(stroke.dash)}] 0 d"
