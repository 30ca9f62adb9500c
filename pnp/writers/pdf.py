"""Writes pages as a vector PDF, through reportlab. The same pages give the same bytes."""

from collections.abc import Iterator, Sequence

from pnp.drawing.bounds import inner_bounds, node_bounds
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import Group, Image, Node, Page, Shape, Text
from pnp.units import POINT
from pnp.writers.duplex import Duplex
from pnp.writers.pdf_images import image_operators
from pnp.writers.pdf_objects import PdfFile, Reference, corners
from pnp.writers.pdf_paints import blended, layer, masked, see_through
from pnp.writers.pdf_paths import path_operators
from pnp.writers.pdf_shapes import inked, rgb, shape_operators
from pnp.writers.pdf_text import TextWriter
from pnp.writers.reuse import Survey, matrix_numbers, numbers

_SHORTEST_FORM, _LEAST_SAVING = 200, 1000
"""Below these, operators take less room if they are repeated than if they are stored as a form."""


def write_pdf(pages: Sequence[Page], title: str, duplex: Duplex = "Simplex") -> bytes:
    file = PdfFile(title, {"PrintScaling": "/None", "Duplex": f"/{duplex}"})
    painter = _Painter(file, Survey([page.drawing for page in pages]))
    bookmarks = []
    for page in pages:
        added = add_page(file, page, painter.operators(page.drawing))
        bookmarks += [(name, added) for name in page.bookmarks]
    file.bookmarks(bookmarks)
    return file.save()


def add_page(file: PdfFile, page: Page, operators: str) -> Reference:
    """Append a page with its TrimBox and BleedBox. `operators` are in millimetres, with y down."""
    whole = Box.of(page.size)
    to_points = Matrix(1 / POINT, 0, 0, -1 / POINT, 0, page.size.height / POINT)
    media, trim, bleed = (to_points.bounds(box or whole) for box in (whole, page.trim, page.bleed))
    boxes = {"TrimBox": corners(trim), "BleedBox": corners(bleed)}
    return file.page(f"{numbers(to_points, 6)} cm\n{operators}", media, boxes)


class _Painter:
    """Turns nodes into operators, storing each repeated group once, as a form."""

    def __init__(self, file: PdfFile, survey: Survey) -> None:
        self._file = file
        self._texts = TextWriter(file)
        self._survey = survey
        self._known: dict[Node, str] = {}

    def operators(self, node: Node) -> str:
        if isinstance(node, Text):
            return self._text(node)
        if isinstance(node, Group) and node not in self._survey.repeated:
            return self._group(node)
        if node not in self._known:
            self._known[node] = self._reusable(node)
        return self._known[node]

    def _reusable(self, node: Shape | Image | Group) -> str:
        if isinstance(node, Shape):
            return shape_operators(self._file, node, self.operators)
        if isinstance(node, Image):
            return image_operators(self._file, node)
        operators = self._group(node)
        saving = len(operators) * (self._survey.repeated[node] - 1)
        short = len(operators) < _SHORTEST_FORM or saving < _LEAST_SAVING
        if short and Image not in map(type, node.children):
            return operators
        if (box := node_bounds(node)) is None:
            return ""
        form = self._file.form(operators, box.grown(1))
        return f"{self._file.resource('XObject', node, lambda: form)} Do"

    def _group(self, group: Group) -> str:
        steps = [] if group.transform == IDENTITY else [f"{matrix_numbers(group.transform)} cm"]
        if group.clip:
            steps.append(f"{path_operators(group.clip)} W{'*' * group.clip_even_odd} n")
        shown = self._appearance(group) if group.appearance else group.children
        content = "\n".join([self._known.get(node) or self.operators(node) for node in shown])
        if (is_layer := group.is_layer) and (box := inner_bounds(group)):
            box = box.grown(max(box.size) / 100)
            steps += self._layer_state(group)
            content = layer(self._file, content, box)
        return f"q {' '.join(steps)}\n{content}\nQ" if steps or is_layer else content

    def _appearance(self, group: Group) -> Sequence[Node]:
        from pnp.writers.svg import shown_children

        return shown_children(group, self._survey)

    def _layer_state(self, group: Group) -> Iterator[str]:
        if group.opacity < 1:
            yield see_through(self._file, group.opacity, group.opacity)
        if group.blend and group.blend != "normal":
            yield blended(self._file, group.blend)
        if mask := group.mask:
            yield masked(self._file, self.operators(mask), node_bounds(mask) or Box(0, 0, 1, 1))

    def _text(self, text: Text) -> str:
        operators = f"{rgb(text.colour)} rg {self._texts.operators(text)}"
        return inked(self._file, operators, text.colour.opacity)
