"""The footer: a strip with a sheet's name and scale bar, wherever the pieces leave room."""

from collections.abc import Sequence
from functools import cache

from pnp.drawing.geometry import Box, turn_into
from pnp.drawing.model import Group, Node, Shape, Stroke
from pnp.drawing.paths import joined, polyline, rectangle
from pnp.drawing.spans import Run, TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.sheets.marks import GUIDE, HAIRLINE
from pnp.sheets.model import Part, SheetSide
from pnp.sheets.setup import FOOTER
from pnp.sheets.sheet_text import SheetText
from pnp.units import Size

SCALE_BAR = 50.0

_STYLE = TextStyle(2.7, colour=GUIDE)
_BASELINE = 3.9
_LEAST_ROOM = 15.0
"""The width kept for the sheet's name. On very small paper the scale bar and key go first."""
_SQUEEZE = 0.85
"""How far the text may shrink before a remark is dropped."""
_CELL = Size(3.2, 2.0)
"""The size of one cell in the key to a tiled board."""
_KEY_DEPTH = 4.0


def footer_strip(extents: Sequence[Box], live: Box) -> Box | None:
    """Return a free strip along the bottom, or else along the right or the left."""
    strips = [
        Box(live.x, live.bottom - FOOTER, live.width, FOOTER),
        Box(live.right - FOOTER, live.y, FOOTER, live.height),
        Box(live.x, live.y, FOOTER, live.height),
    ]
    return next((strip for strip in strips if not any(map(strip.overlaps, extents))), None)


def clear_of(strip: Box, live: Box) -> Box:
    """Return the printable area without the footer's strip."""
    if strip.width > strip.height:
        return live._replace(height=live.height - strip.height)
    narrower = live._replace(width=live.width - strip.width)
    return narrower.moved(strip.width, 0) if strip.x == live.x else narrower


def footer(strip: Box, page: SheetSide, sheets: int, sheet_text: SheetText) -> Group:
    """Draw a page's footer in its strip."""
    length, style = max(strip.size), _STYLE.replace(family=sheet_text.family)
    turn = 0 if strip.width > strip.height else 270
    nodes: list[Node] = []
    room, x = length - 1, 0.3
    if (beside_bar := length - SCALE_BAR - 12) >= _LEAST_ROOM:
        nodes.append(_scale_bar(length))
        room = beside_bar
    if page.parts:
        art = next(placement.rotation for placement in page.placements if placement.cell.part)
        key, width = _key(page.parts, art - turn)
        if room - width - 2 >= _LEAST_ROOM:
            nodes.append(key)
            room, x = room - width - 2, x + width + 2
    spans = [Run(sheet_text.heading(page, sheets), bold=True)]
    spans += [Run(f"  ·  {remark}") for remark in sheet_text.remarks(page)]
    while len(spans) > 1 and _SQUEEZE * text_width(spans, style) > room:
        spans.pop()
    size = _STYLE.size * min(1, room / text_width(spans, style))
    nodes.append(text_line(spans, x, _BASELINE, style.replace(size=size)))
    return Group(tuple(nodes), turn_into(strip, Size(length, FOOTER), turn))


@cache
def _scale_bar(length: float) -> Group:
    left = length - SCALE_BAR - 0.3
    ticks = [(left + mm, 2 if mm % 50 == 0 else 1.1) for mm in range(0, int(SCALE_BAR) + 1, 10)]
    lines = [polyline([(x, _BASELINE), (x, _BASELINE - tall)]) for x, tall in ticks]
    bar = polyline([(left, _BASELINE), (left + SCALE_BAR, _BASELINE)])
    label = text_line(f"{SCALE_BAR:g} mm", left - 1.5, _BASELINE, _STYLE.replace(align="end"))
    return Group((Shape(joined([bar, *lines]), stroke=Stroke(GUIDE, 0.15)), label))


def _key(parts: Sequence[Part], turn: int) -> tuple[Group, float]:
    """Return a small plan of a tiled board with these parts filled, and the plan's width.

    The plan is turned as the board's art is.
    """
    columns, rows = parts[0].columns, parts[0].rows
    whole = Size(columns * _CELL.width, rows * _CELL.height)
    across, down = whole.turned() if turn % 180 else whole
    share = min(1, _KEY_DEPTH / down)
    width, height = (length * share for length in _CELL)
    here = {(part.column, part.row) for part in parts}
    cells = [
        Shape(
            rectangle(Box(column * width, row * height, width, height)),
            GUIDE if (column, row) in here else None,
            HAIRLINE,
        )
        for row in range(rows)
        for column in range(columns)
    ]
    box = Box(0.3, 0.7, across * share, down * share)
    place = turn_into(box, Size(columns * width, rows * height), turn)
    return Group(tuple(cells), place), box.width
