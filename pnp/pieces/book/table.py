"""Sets a Markdown table as rows."""

from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node, Shape, Stroke
from pnp.drawing.paths import polyline, rectangle
from pnp.drawing.spans import Align, Span, TextStyle
from pnp.drawing.text import longest_word, text_width
from pnp.pieces.book.look import Look
from pnp.pieces.book.paragraph import set_paragraph
from pnp.pieces.book.rows import Row, height, stacked

_ALIGN: dict[object, Align] = {"text-align:center": "middle", "text-align:right": "end"}
_SIDE, _ABOVE = 1.2, 0.6
_KEPT_WHOLE = 8
"""A table of up to this many rows is not split between columns."""

_Cell = tuple[list[Span], TextStyle]


def set_table(table: SyntaxTreeNode, look: Look, width: float) -> list[Row]:
    lines = [
        [_cell(cell, look) for cell in line.children]
        for part in table.children
        for line in part.children
    ]
    widths = _widths(lines, width)
    rows = []
    for n, line in enumerate(lines):
        cells = [
            set_paragraph(spans, room - 2 * _SIDE, style)
            for (spans, style), room in zip(line, widths, strict=True)
        ]
        tall = max(map(height, cells)) + 2 * _ABOVE
        parts: list[Node] = []
        if n and n % 2 == 0:
            parts.append(Shape(rectangle(Box(0, 0, width, tall)), look.wash))
        if n in (0, len(lines) - 1):
            parts.append(
                Shape(polyline([(0, tall), (width, tall)]), stroke=Stroke(look.accent, 0.25))
            )
        parts += [stacked(cell, sum(widths[:k]) + _SIDE, _ABOVE) for k, cell in enumerate(cells)]
        sticky = n < len(lines) - 1 and (len(lines) <= _KEPT_WHOLE or n in (0, 1, len(lines) - 2))
        rows.append(Row(Group(tuple(parts)), tall, sticky=sticky))
    # A rule has no leading, so text would sit closer below a table than below a paragraph.
    return [*rows[:-1], rows[-1]._replace(height=rows[-1].height + 0.3 * look.em)]


def _cell(cell: SyntaxTreeNode, look: Look) -> _Cell:
    style = replace(look.body, align=_ALIGN.get(cell.attrs.get("style"), "start"), leading=1.18)
    if cell.type == "th":
        style = replace(style, bold=True, colour=look.accent)
    return list(look.spans(cell, style)), style


def _widths(lines: list[list[_Cell]], width: float) -> list[float]:
    """Every column gets its longest word. What is left goes to those with the longest lines."""
    columns = list(zip(*lines, strict=True))
    least, most = (
        [max(measure(*cell) for cell in column) + 2 * _SIDE + 1e-3 for column in columns]
        for measure in (longest_word, text_width)
    )
    # Centred columns are mostly numbers, which read best at an even pitch.
    centred = {n: most[n] for n, (_, style) in enumerate(lines[0]) if style.align == "middle"}
    even = [max(centred.values()) if n in centred else room for n, room in enumerate(most)]
    most = even if sum(even) <= width else most
    if sum(most) <= width:
        return [room + (width - sum(most)) / len(most) for room in most]
    if sum(least) >= width:
        return [room * width / sum(least) for room in least]
    share = (width - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
