"""Sheets for pages that are read and not cut out: covers and rule books."""

from collections.abc import Sequence

from pnp.drawing.geometry import Box
from pnp.pieces.model import Piece
from pnp.sheets.model import Cell, Placement, Sheet
from pnp.sheets.setup import Setup


def leaf_sheets(pages: Sequence[Piece], setup: Setup) -> list[Sheet]:
    """A page to a sheet or, if the printer turns sheets over, to each side of one."""
    whole = Box.of(setup.paper)
    if not setup.duplex:
        return [Sheet((_centred(page, whole, 0),)) for page in pages]
    # Pages are turned like a book's, whichever way the printer turns the paper.
    turn = 0 if setup.flip == "vertical" else 180
    return [
        Sheet(
            (_centred(pages[n], whole, 0),),
            tuple(_centred(p, whole, turn) for p in pages[n + 1 : n + 2]),
        )
        for n in range(0, len(pages), 2)
    ]


def _centred(page: Piece, area: Box, rotation: int) -> Placement:
    size = page.design.size
    width, height = size.turned() if rotation % 180 else size
    x, y = area.centre
    box = Box(x - width / 2, y - height / 2, width, height)
    return Placement(Cell(page, "front", Box.of(size)), box, rotation)
