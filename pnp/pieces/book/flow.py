"""Has Platypus break rows into balanced columns and pages, and notes where it puts them."""

from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate
from reportlab.platypus.doctemplate import LayoutError
from reportlab.platypus.flowables import BalancedColumns

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.errors import InputError
from pnp.pieces.book.rows import Row, Section, height, stacked

_Pages = dict[int, list[tuple[list[Row], float, float]]]


def flow(sections: Sequence[Section], body: Box, columns: int, gutter: float) -> list[Group]:
    """The text of each page. Platypus minds no units, so it works in millimetres too."""
    pages: _Pages = defaultdict(list)
    story: list[Flowable] = []
    for section in sections:
        rows = _Rows(section.rows, pages)
        story += [PageBreak()] if section.new_page and story else []
        if section.wide or columns == 1:
            story.append(rows)
        else:
            # Given slack, Platypus shrinks an overlong column, and `_Rows` cannot follow.
            story.append(
                BalancedColumns(
                    [rows], columns, 15, rows.spaceBefore, innerPadding=gutter, endSlack=0
                )
            )
    frame = Frame(0, 0, body.width, body.height, 0, 0, 0, 0, id="body")
    document = BaseDocTemplate(
        BytesIO(), pagesize=body.size, pageTemplates=[PageTemplate("", [frame])]
    )
    try:
        document.build(story)
    except LayoutError:
        raise InputError("a figure, table row or quotation is taller than a page.") from None
    return [
        Group(tuple(stacked(rows, body.x + x, body.bottom - top) for rows, x, top in page))
        for page in pages.values()
    ]


class _Rows(Flowable):
    def __init__(self, rows: list[Row], pages: _Pages) -> None:
        super().__init__()
        self._rows, self._pages = rows, pages
        self.spaceBefore = rows[0].gap

    def __deepcopy__(self, _: Any) -> "_Rows":
        return self  # BalancedColumns copies before each trial split, and nothing here changes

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
