"""Has Platypus break rows into balanced columns and pages, and notes where it puts them."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate
from reportlab.platypus.flowables import BalancedColumns

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.errors import InputError
from pnp.pieces.book.rows import Row, Section, height, stacked

_LEAST_ROOM = 15.0
"""With less left of a page, columns start on the next."""

_Pages = dict[int, list[tuple[list[Row], float, float]]]


def flow(sections: Sequence[Section], body: Box, columns: int, gutter: float) -> list[Group]:
    """The text of each page. Platypus minds no units, so it works in millimetres too."""
    pages: _Pages = defaultdict(list)
    story: list[Flowable] = []
    for section in sections:
        rows = _Rows(_breakable(section.rows, body.height), pages)
        story += [PageBreak()] if section.new_page and story else []
        if section.wide or columns == 1:
            story.append(rows)
        else:
            # Given slack, Platypus shrinks an overlong column, and `_Rows` cannot follow.
            needed = max(_LEAST_ROOM, rows.opening())
            story.append(
                BalancedColumns(
                    [rows], columns, needed, rows.spaceBefore, innerPadding=gutter, endSlack=0
                )
            )
    frame = Frame(0, 0, body.width, body.height, 0, 0, 0, 0, id="body")
    document = BaseDocTemplate(
        BytesIO(), pagesize=body.size, pageTemplates=[PageTemplate("", [frame])]
    )
    document.build(story)
    return [
        Group(tuple(stacked(rows, body.x + x, body.bottom - top) for rows, x, top in page))
        for page in pages.values()
    ]


def _breakable(rows: list[Row], tallest: float) -> list[Row]:
    """Rows that would rather stay together are parted where no column could hold them."""
    parted = list(rows)
    kept = 0.0
    for n, row in enumerate(rows):
        if row.gap + row.height > tallest:
            raise InputError("a figure, table row or quotation is taller than a page.")
        if kept + row.gap + row.height > tallest:
            parted[n - 1], kept = parted[n - 1]._replace(sticky=False), 0
        kept = kept + row.gap + row.height if row.sticky else 0
    return parted


class _Rows(Flowable):
    def __init__(self, rows: list[Row], pages: _Pages) -> None:
        super().__init__()
        self._rows, self._pages = rows, pages
        self.spaceBefore = rows[0].gap

    def __deepcopy__(self, _: Any) -> "_Rows":
        return self  # BalancedColumns copies before each trial split, and nothing here changes

    def opening(self) -> float:
        """The height of what cannot be parted from the first row."""
        last = next((n for n, row in enumerate(self._rows) if not row.sticky), len(self._rows))
        return height(self._rows[: last + 1])

    def wrap(self, width: float, _: float) -> tuple[float, float]:
        return width, height(self._rows)

    def split(self, _: float, room: float) -> list[Flowable]:
        used, cut = -self._rows[0].gap, 0
        for count, row in enumerate(self._rows, 1):
            used += row.gap + row.height
            if used > room + 1e-6:
                break
            if not row.sticky or count == len(self._rows):
                cut = count
        parts = (self._rows[:cut], self._rows[cut:]) if cut else ()
        return [_Rows(rows, self._pages) for rows in parts if rows]

    def drawOn(self, canvas: Any, x: float, y: float, _sW: float = 0) -> None:
        self._pages[canvas.getPageNumber()].append((self._rows, x, y + height(self._rows)))
