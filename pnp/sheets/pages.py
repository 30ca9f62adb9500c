"""Draws imposed sheets as pages for the writers."""

from collections.abc import Iterator, Sequence

from pnp.drawing.fonts import Family
from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node, Page
from pnp.drawing.paths import rectangle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line
from pnp.pieces.model import Design, Side
from pnp.sheets.footer import footer, footer_strip
from pnp.sheets.joins import join_marks
from pnp.sheets.marks import crop_marks, fold_line, footprints, piece_guides
from pnp.sheets.model import Cell, Placement, Print
from pnp.sheets.poster import part_name
from pnp.sheets.setup import Setup


def draw_pages(prints: Sequence[Print], setup: Setup, title: str, family: Family) -> list[Page]:
    press, seen = _Press(setup, title, max(page.number for page in prints), family), set()
    pages = []
    for page in prints:
        titles = [name for name in _titles(page) if name not in seen]
        seen.update(titles)
        pages.append(Page(setup.paper, press.page(page), tuple(titles)))
    return pages


def footer_faults(title: str, prints: Sequence[Print], family: Family) -> Iterator[str]:
    names = dict.fromkeys([title, *(name for page in prints for name in _titles(page))])
    for flaw in text_line(" ".join(names), 0, 0, TextStyle(1, family)).flaws:
        yield f"the sheets' footers: {flaw.message}"


def sheet_name(page: Print) -> str:
    parts = [part_name(part.column, part.row) for p in page.placements if (part := p.cell.part)]
    return f"{', '.join(_titles(page))} {', '.join(parts)}".strip()


def _titles(page: Print) -> list[str]:
    return list(dict.fromkeys(placement.piece.title for placement in page.placements))


class _Press:
    def __init__(self, setup: Setup, title: str, sheets: int, family: Family) -> None:
        self._family = family
        self._setup, self._title, self._sheets = setup, title, sheets
        self._faces: dict[tuple[Design, Side, Box], Group] = {}

    def page(self, page: Print) -> Group:
        nodes: list[Node] = [Group((self._face(p.cell),), p.matrix) for p in page.placements]
        if page.placements:
            nodes += self._guides(page)
        # A maker's labels can lie nearer the edge than a printer reaches.
        clip = rectangle(self._setup.live) if page.sheet.use == "peel" else None
        return Group(tuple(nodes), clip=clip)

    def _face(self, cell: Cell) -> Group:
        """A side of a piece, clipped to what is printed. Copies share it, to be stored once."""
        design = cell.piece.design
        key = (design, cell.side, cell.window)
        if key not in self._faces:
            shaped = design.contour != "square"
            clip = design.outline(-cell.window.x) if shaped else rectangle(cell.window)
            self._faces[key] = Group((design.face(cell.side),), clip=clip)
        return self._faces[key]

    def _guides(self, page: Print) -> Iterator[Node]:
        live, placed = self._setup.live, footprints(page.placements)
        strip = footer_strip([footprint.extent for footprint in placed], live)
        if strip and page.sheet.use != "peel":
            yield self._footer(page, strip)
        if page.side == "back" or page.sheet.use != "cut":
            return
        if page.sheet.fold:
            yield fold_line(page.sheet.fold, live)
        for placement in page.placements:
            # A cut line on a folded back would never quite meet the cut.
            if placement.cell.side == "front" or not page.sheet.fold:
                yield self._cuts(placement)
        yield crop_marks(placed, _without(live, strip))

    def _cuts(self, placement: Placement) -> Group:
        design, part = placement.piece.design, placement.cell.part
        # A board that had to give up its bleed is guided like a piece without any.
        window, trim = placement.cell.window, Box.of(design.size)
        bled = window.holds(trim.grown(1))
        nodes = [*piece_guides(design, bled), *(join_marks(design.size, part) if part else ())]
        return Group(tuple(nodes), placement.matrix)

    def _footer(self, page: Print, strip: Box) -> Group:
        side = "Back of sheet" if page.side == "back" else "Sheet"
        name = f"{side} {page.number} of {self._sheets}: {sheet_name(page)}"
        parts = [part for placement in page.placements if (part := placement.cell.part)]
        remarks = [
            "optional" if page.sheet.optional else "",
            "fold on the dashed line, glue, then cut" if page.sheet.fold else "",
            "trim, butt and tape from behind" if parts else "",
            self._title,
        ]
        return footer(strip, name, "  ·  ".join(filter(None, remarks)), parts, self._family)


def _without(live: Box, strip: Box | None) -> Box:
    if strip is None:
        return live
    if strip.width > strip.height:
        return live._replace(height=live.height - strip.height)
    narrower = live._replace(width=live.width - strip.width)
    return narrower.moved(strip.width, 0) if strip.x == live.x else narrower
