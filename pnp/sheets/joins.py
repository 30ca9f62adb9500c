"""Marks the strips that are trimmed off a part of a tiled board, and what each edge meets."""

from collections.abc import Iterator

from pnp.drawing.colours import WHITE
from pnp.drawing.geometry import Box, Matrix, rotate, translate
from pnp.drawing.model import Group, Node, Shape
from pnp.drawing.paths import polygon, rectangle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.pieces.grid import cell_name
from pnp.sheets.marks import GUIDE
from pnp.sheets.model import Part
from pnp.sheets.sheet_text import SheetText
from pnp.units import Size

_LABEL = TextStyle(2.6, colour=GUIDE, bold=True, align="middle")


def join_marks(size: Size, part: Part, sheet_text: SheetText) -> Iterator[Group]:
    """Yield arrows and a label for each edge of a part that meets another part."""
    width, height = size
    style = _LABEL.replace(family=sheet_text.family)
    edges = [  # the neighbour's place, the middle of the edge, its turn and its length
        ((0, 1), (width / 2, height), 0, width),
        ((-1, 0), (0, height / 2), 90, height),
        ((0, -1), (width / 2, 0), 180, width),
        ((1, 0), (width, height / 2), 270, height),
    ]
    for (across, down), middle, turn, length in edges:
        column, row = part.column + across, part.row + down
        if 0 <= column < part.columns and 0 <= row < part.rows:
            label = f"{part.name}: {sheet_text.words.meet} {cell_name(column, row)}"
            yield _edge(length, label, style, translate(*middle) @ rotate(turn))


def _edge(length: float, label: str, style: TextStyle, place: Matrix) -> Group:
    """Draw the marks of one edge, along the x axis with the waste below it.

    The arrows of two parts meet tip to tip.
    """
    plate = text_width(label, style) + 4
    nodes: list[Node] = [
        Shape(rectangle(Box(-plate / 2, 0.9, plate, 3.5), 1), WHITE),
        text_line(label, 0, 3.5, style),
    ]
    for x in (length * share for share in (-0.42, -0.21, 0.21, 0.42)):
        nodes.append(Shape(rectangle(Box(x - 2.4, 0.2, 4.8, 4.2), 1), WHITE))
        nodes.append(Shape(polygon([(x, 0.2), (x + 1.6, 3.8), (x - 1.6, 3.8)]), GUIDE))
    return Group(tuple(nodes), place)
