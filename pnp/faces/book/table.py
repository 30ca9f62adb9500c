"""Sets a Markdown table as rows."""

from dataclasses import replace
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node, Shape, Stroke
from pnp.drawing.paths import polyline, rectangle
from pnp.drawing.spans import Align, Run, Span, TextStyle
from pnp.drawing.text import fitted_leading, longest_word, text_width
from pnp.faces.book.figures import set_figures
from pnp.faces.book.inline import InlineReader
from pnp.faces.book.look import Look
from pnp.faces.book.paragraph import set_paragraph
from pnp.faces.book.parts import Figures, Prose, parts_of
from pnp.faces.book.picture import Picture
from pnp.faces.book.rows import Row, height, stacked
from pnp.units import Size

_ALIGN: dict[object, Align] = {"text-align:center": "middle", "text-align:right": "end"}
_SIDE, _ABOVE = 1.2, 0.6
_KEPT_WHOLE = 8
"""A table of up to this many rows is not split between columns."""
_TALLEST_PICTURE = 14.0
"""In a cell, if it was given no width."""
_WIDEST_PICTURE = 30.0


class _Cell(NamedTuple):
    pictures: list[Picture]
    """Those that start it, unless they are icons among its words."""
    spans: list[Span]
    style: TextStyle

    @property
    def least_width(self) -> float:
        """A picture shrinks before a word is broken."""
        pictures = (min(picture.width or 0, _TALLEST_PICTURE) for picture in self.pictures)
        return max([longest_word(self.spans, self.style), *pictures]) + 2 * _SIDE + 1e-3

    @property
    def full_width(self) -> float:
        pictures = (picture.width or 0 for picture in self.pictures)
        return max([text_width(self.spans, self.style), *pictures]) + 2 * _SIDE + 1e-3

    def rows(self, look: Look, room: Size) -> list[Row]:
        figures = set_figures(self.pictures, look, room) if self.pictures else []
        if figures and not self.spans:
            return figures
        return figures + set_paragraph(self.spans, room.width, self.style)


def least_width(table: SyntaxTreeNode, reader: InlineReader, look: Look) -> float:
    """Return the width at which no word of a table is too wide for its cell."""
    columns = zip(*_cells(table, reader, look), strict=True)
    return sum(max(cell.least_width for cell in column) for column in columns)


def set_table(table: SyntaxTreeNode, reader: InlineReader, look: Look, room: Size) -> list[Row]:
    lines, width = _cells(table, reader, look), room.width
    widths = _widths(lines, width)
    lefts = [look.left(sum(widths[:k]), own, width) + _SIDE for k, own in enumerate(widths)]
    rows = []
    for n, (line, node) in enumerate(zip(lines, _table_rows(table), strict=True)):
        if not n and len(lines) > 1 and not any(cell.spans or cell.pictures for cell in line):
            continue  # Markdown has no table without headings, so people leave them empty
        # A script that needs tall lines gives them to its whole row, so that baselines agree.
        leading = fitted_leading(
            [span for cell in line for span in cell.spans], line[0].style
        ).leading
        cells = [
            cell._replace(style=cell.style.replace(leading=leading)).rows(
                look, room._replace(width=own - 2 * _SIDE)
            )
            for cell, own in zip(line, widths, strict=True)
        ]
        tall = max(map(height, cells)) + 2 * _ABOVE
        parts: list[Node] = []
        if n and n % 2 == 0:
            parts.append(Shape(rectangle(Box(0, 0, width, tall)), look.wash))
        if n in (0, len(lines) - 1):
            parts.append(
                Shape(polyline([(0, tall), (width, tall)]), stroke=Stroke(look.accent, 0.25))
            )
        centred = any(cell.pictures for cell in line)
        parts += [
            stacked(cell, left, (tall - height(cell)) / 2 if centred else _ABOVE)
            for cell, left in zip(cells, lefts, strict=True)
        ]
        sticky = n < len(lines) - 1 and (len(lines) <= _KEPT_WHOLE or n in (0, 1, len(lines) - 2))
        rows += reader.checked([Row(Group(tuple(parts)), tall, sticky=sticky)], node)
    # A rule has no leading, so text would sit closer below a table than below a paragraph.
    return [*rows[:-1], rows[-1]._replace(height=rows[-1].height + 0.3 * look.em)]


def _table_rows(table: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    return [line for part in table.children for line in part.children]


def _cells(table: SyntaxTreeNode, reader: InlineReader, look: Look) -> list[list[_Cell]]:
    return [[_cell(cell, reader, look) for cell in line.children] for line in _table_rows(table)]


def _cell(cell: SyntaxTreeNode, reader: InlineReader, look: Look) -> _Cell:
    style = look.ragged.replace(align=_ALIGN.get(cell.attrs.get("style"), "start"), leading=1.18)
    if cell.type == "th":
        style = style.replace(bold=True, colour=look.accent)
    pictures: list[Picture] = []
    spans: list[Span] = []
    for part in parts_of(reader.items(cell, style), style):
        if isinstance(part, Prose):
            spans += [Run("\n")] * bool(spans) + part.spans
        else:
            pictures += map(_sized, part.pictures if isinstance(part, Figures) else [part])
    return _Cell(pictures, spans, style)


def _sized(picture: Picture) -> Picture:
    """Return a picture as a table's cell shows it.

    The table's other cells say what a picture is, so it has no caption.
    """
    usual = min(_WIDEST_PICTURE, _TALLEST_PICTURE / picture.proportion)
    width = picture.width or picture.width_in(_WIDEST_PICTURE, usual)
    return replace(picture, width=width, share=None, caption=(), wide=False)


def _widths(lines: list[list[_Cell]], width: float) -> list[float]:
    """Return the width of each column.

    Every column gets its longest word. What is left goes to those with the longest lines.
    """
    columns = list(zip(*lines, strict=True))
    least = [max(cell.least_width for cell in column) for column in columns]
    most = [max(cell.full_width for cell in column) for column in columns]
    # Centred columns are mostly numbers, which read best at an even pitch.
    centred = {n: most[n] for n, cell in enumerate(lines[0]) if cell.style.align == "middle"}
    even = [max(centred.values()) if n in centred else room for n, room in enumerate(most)]
    most = even if sum(even) <= width else most
    if sum(most) <= width:
        return [room + (width - sum(most)) / len(most) for room in most]
    if sum(least) >= width:
        return [room * width / sum(least) for room in least]
    share = (width - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
