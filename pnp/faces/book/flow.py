"""Breaks a book's rows into balanced columns and pages."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.errors import InputError
from pnp.faces.book.rows import Row, Section, height, stacked, sticky_end

_LEAST_ROOM = 15.0
"""With less left of a page, columns start on the next."""
_STEP = 0.1
"""Columns are balanced to within so many millimetres."""
_SLACK = 1e-6


class Page(NamedTuple):
    text: Group
    headings: list[int]
    """The lines of the manuscript on which its headings stand."""


class _Block(NamedTuple):
    """Rows that stand one below another, from a top left corner on the page."""

    rows: list[Row]
    x: float
    y: float


def flow(
    sections: Sequence[Section], body: Box, columns: int, gutter: float, right_to_left: bool
) -> list[Page]:
    """Return the pages. A section's columns are made equally long on the page where it ends."""
    pages: list[list[_Block]] = []
    sections, bottom = _breakable(sections, body.height), 0.0
    for section, after in zip(sections, [*sections[1:], None], strict=True):
        rows, across = section.rows, 1 if section.wide else columns
        reserve = _reserve(section, after, columns, body.height) if across == 1 else 0
        lefts = [body.x + n * (body.width + gutter) / across for n in range(across)]
        lefts = lefts[::-1] if right_to_left else lefts
        top = bottom + rows[0].gap
        cramped = body.height - top < _room_to_start(section, columns) - _SLACK
        turn = section.new_page or cramped or not pages
        while rows:
            if turn:
                pages.append([])
                top = 0
            parts = _in_columns(rows, across, body.height - top, reserve)
            parts = parts or [rows[:1]] * turn  # an empty page must take something
            pages[-1] += [_Block(part, lefts[n], body.y + top) for n, part in enumerate(parts)]
            bottom = top + max(map(height, parts), default=0)
            rows, turn = rows[sum(map(len, parts)) :], True
    return [_page(blocks) for blocks in pages]


def _page(blocks: list[_Block]) -> Page:
    headings = [line for block in blocks for row in block.rows for line in row.headings]
    return Page(Group(tuple(stacked(*block) for block in blocks)), headings)


def _in_columns(rows: list[Row], columns: int, room: float, reserve: float) -> list[list[Row]]:
    """Return as many rows as fit, in columns. If that is all of them, the columns are balanced."""

    def filled(tallest: float) -> list[list[Row]]:
        parts: list[list[Row]] = []
        start = 0
        while len(parts) < columns and (end := _column_end(rows, start, tallest, reserve)) > start:
            parts.append(rows[start:end])
            start = end
        return parts

    def holds_all(steps: int) -> bool:
        return sum(map(len, filled(min(room, steps * _STEP)))) == len(rows)

    return filled(min(room, _STEP * bisect_left(range(ceil(room / _STEP)), True, key=holds_all)))


def _column_end(rows: list[Row], start: int, room: float, reserve: float) -> int:
    """Return where a column must end. `reserve` must stay free below the last row."""
    used, end = 0.0, start
    for n in range(start, len(rows)):
        row, last = rows[n], n == len(rows) - 1
        used += row.gap * (n > start) + row.height + reserve * last
        if used > room + _SLACK:
            break
        if last or not row.sticky:
            end = n + 1
    return end


def _reserve(section: Section, after: Section | None, columns: int, tallest: float) -> float:
    """Return the room to leave below a section that ends in a heading, for what follows it."""
    if not after or after.new_page or not section.rows[-1].sticky:
        return 0
    wanted = after.rows[0].gap + _room_to_start(after, columns)
    return min(wanted, tallest - height(sticky_end(section.rows)))


def _room_to_start(section: Section, columns: int) -> float:
    """Return the height of what cannot be parted from a section's first row."""
    rows = section.rows
    last = next((n for n, row in enumerate(rows) if not row.sticky), len(rows))
    return max(0 if section.wide or columns == 1 else _LEAST_ROOM, height(rows[: last + 1]))


def _breakable(sections: Sequence[Section], tallest: float) -> list[Section]:
    """Return sections whose rows all fit a column.

    Rows that would rather stay together are parted where no column could hold them.
    """
    parted, kept = [], 0.0
    for section in sections:
        rows, kept = list(section.rows), 0 if section.new_page else kept
        for n, row in enumerate(section.rows):
            if row.gap + row.height > tallest:
                raise InputError("a figure, table row or quotation is taller than a page.")
            if kept + row.gap + row.height > tallest:
                rows[n - 1], kept = rows[n - 1]._replace(sticky=rows[n - 1].sticky and not n), 0
            kept = kept + row.gap + row.height if row.sticky else 0
        parted.append(section._replace(rows=rows))
    return parted
