"""Lays cells out on as few sheets as it can, and of those layouts takes the tidiest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import NamedTuple, get_args

from msgspec.structs import replace

from pnp.drawing.geometry import Box, Point, turn_into
from pnp.sheets.crop_marks import FULL_ROOM, LEAST_ROOM
from pnp.sheets.cutters import CRICUT_GAP
from pnp.sheets.model import Cell, Placement, Sheet
from pnp.sheets.packing import AISLE, Grid, Run, Scatter, pack
from pnp.sheets.setup import FOOTER, Axis, PrintSetup

_GUTTER = 3.0
"""The gap from the fold to the pieces, so that the fold itself is cut away."""

_TICK_ROOM = 3.5
_MARKED_AISLE = 4.0
_SCISSOR_ROOM = 1.0
"""The gap between pieces that cannot share a straight cut."""


class _Frame(NamedTuple):
    """The part of a page on which fronts may lie."""

    area: Box
    fold: Axis | None


class _Spacing(NamedTuple):
    """The paper that is kept clear round grids of pieces."""

    rooms: tuple[float, ...] = (0,)
    """The widths to try for crop marks at the edges of the sheet, the best first."""
    aisle: float = AISLE
    outer: float = 0
    """The bleed that a piece has only at the edge of its grid, and gives up beside a neighbour."""
    gap: float = 0
    """The least gap between any two pieces."""


def fits(cell: Cell, setup: PrintSetup, folded: bool = False, room: float = 0) -> bool:
    """Return whether a cell fits a sheet, or half a folded one, with `room` for marks all round."""
    size = cell.window.size
    areas = (frame.area.size for frame in _frames(setup, folded, room))
    return any(area.holds(size) or area.holds(size.turned()) for area in areas)


def lay_out(cells: Sequence[Cell], setup: PrintSetup, folded: bool) -> list[Sheet]:
    """Return sheets of fronts. Folded, they keep to one half of the paper."""
    groups = _alike(cells)
    marked = [
        group
        for group in groups
        if setup.bleed
        and group[0].piece.design.rectangular
        and fits(group[0], setup, folded, LEAST_ROOM)
    ]
    spacing = _Spacing()
    if marked:
        outer = setup.bleed / 2 if setup.shared_bleed else 0
        spacing = _Spacing((FULL_ROOM, LEAST_ROOM), _MARKED_AISLE, outer)
    if setup.cutter == "cricut":
        spacing = _Spacing(aisle=CRICUT_GAP, gap=CRICUT_GAP)
    if sheets := _packed(groups, spacing, setup, folded):
        return sheets
    # Some pieces fit only one fold and others only the other, or some leave no room for marks.
    large = [group for group in groups if not fits(group[0], setup, folded, spacing.rooms[-1])]
    rest = [cell for group in groups if group not in large for cell in group]
    parts = [rest, [cell for group in large for cell in group]] if large else groups
    return [sheet for part in parts for sheet in lay_out(part, setup, folded)]


def _packed(
    groups: list[list[Cell]], spacing: _Spacing, setup: PrintSetup, folded: bool
) -> list[Sheet]:
    """Return the fewest sheets that hold the cells, or none if no one frame takes them all."""
    outer = spacing.outer
    runs = [_run(group, outer, spacing.gap) for group in groups]
    frames = [
        frame._replace(area=frame.area.grown(-outer))
        for frame in dict.fromkeys(_frames(setup, folded, *spacing.rooms))
    ]
    if not (best := _fewest_sheets(runs, frames, spacing.aisle + 2 * outer)):
        return []
    packed, frame = best
    queues = [iter(group) for group in groups]
    sheets = []
    for grids in packed:
        x, y = _origin(grids, frame)
        placements = [
            placement
            for grid in grids
            for placement in _placed(grid, runs[grid.run], queues[grid.run], outer, (x, y))
        ]
        sheets.append(Sheet(tuple(placements), fold=frame.fold))
    return sheets


def _fewest_sheets(
    runs: list[Run], frames: list[_Frame], aisle: float
) -> tuple[list[list[Grid]], _Frame] | None:
    """Return the first of the packings that take the fewest sheets, and its frame."""
    needed = sum(run.number * prod(run.size) for run in runs)
    best: tuple[list[list[Grid]], _Frame] | None = None
    for scatter, frame in product(get_args(Scatter), frames):
        if best and (len(best[0]) - 1) * prod(frame.area.size) < needed - 1e-3:
            continue  # one sheet less would not hold them even without gaps
        packed = pack(runs, frame.area.size, scatter, aisle)
        if packed is not None and (not best or len(packed) < len(best[0])):
            best = packed, frame
    return best


def _alike(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Group the cells that can share a grid: required before optional, and large before small."""
    groups: dict[object, list[Cell]] = defaultdict(list)
    for cell in cells:
        piece = cell.piece
        groups[cell.window.size, piece.design.rectangular, piece.optional].append(cell)
    return sorted(
        groups.values(),
        key=lambda group: (
            group[0].piece.optional,
            -group[0].window.width * group[0].window.height,
        ),
    )


def _run(group: Sequence[Cell], outer: float, least_gap: float) -> Run:
    """Return the rectangles to pack for a group of like cells.

    With shared bleed, cells are packed without their `outer` bleed. Shaped ones keep it.
    """
    window, rectangular = group[0].window, group[0].piece.design.rectangular
    gap = 0 if rectangular else 2 * outer if window.x < 0 else _SCISSOR_ROOM
    return Run(window.grown(-outer).size, len(group), max(gap, least_gap))


def _frames(setup: PrintSetup, folded: bool, *rooms: float) -> Iterator[_Frame]:
    """Yield the areas to try, from the widest margins to none. The footer's room goes last."""
    if setup.cutter:  # its areas leave room for the footer, and it needs no crop marks
        for area in setup.areas:
            yield from _halves(area) if folded else [_Frame(area, None)]
        return
    for (below, beside), room in product(((FOOTER, 0), (0, FOOTER), (0, 0)), rooms):
        area = setup.live.grown(-room)
        if not folded:
            yield _Frame(area._replace(width=area.width - beside, height=area.height - below), None)
            continue
        for gutter in (max(_GUTTER, room), room):
            top = area._replace(width=area.width - beside, height=area.height / 2 - gutter - below)
            left = area._replace(width=area.width / 2 - gutter - beside, height=area.height - below)
            yield _Frame(top.moved(0, below), "horizontal")
            yield _Frame(left.moved(beside, 0), "vertical")


def _halves(area: Box) -> list[_Frame]:
    return [
        _Frame(area._replace(width=(area.width - CRICUT_GAP) / 2), "vertical"),
        _Frame(area._replace(height=(area.height - CRICUT_GAP) / 2), "horizontal"),
    ]


def _origin(grids: list[Grid], frame: _Frame) -> Point:
    """Return where the packing starts: centred across, near the top, and against any fold."""
    area = frame.area
    spare_x = area.width - max(grid.box.right for grid in grids)
    spare_y = area.height - max(grid.box.bottom for grid in grids)
    x = spare_x if frame.fold == "vertical" else spare_x / 2
    y = spare_y if frame.fold == "horizontal" else min(spare_y / 2, _TICK_ROOM)
    return area.x + x, area.y + y


def _placed(
    grid: Grid, run: Run, cells: Iterator[Cell], outer: float, origin: Point
) -> Iterator[Placement]:
    width, height = run.size.turned() if grid.turned else run.size
    last_row = (grid.number - 1) // grid.columns
    for n, cell in enumerate(islice(cells, grid.number)):
        row, column = divmod(n, grid.columns)
        slot = Box(column * (width + run.gap), row * (height + run.gap), width, height)
        slot = slot.moved(grid.box.x, grid.box.y).moved(*origin)
        placement = _placement(cell, slot.grown(outer), grid.turned)
        if outer and cell.piece.design.rectangular:
            shared = [column > 0, row > 0, column < grid.columns - 1, row < last_row]
            placement = replace(placement, cell=_narrowed(cell, shared, grid.turned, outer))
        yield placement


def _narrowed(cell: Cell, shared: list[bool], turned: bool, by: float) -> Cell:
    """Take bleed off the sides that are `shared`: the page's left, top, right and bottom."""
    left, top, right, bottom = (
        by * side for side in (shared[-1:] + shared[:-1] if turned else shared)
    )
    x, y, width, height = cell.window
    return replace(cell, window=Box(x + left, y + top, width - left - right, height - top - bottom))


def _placement(cell: Cell, slot: Box, turned: bool) -> Placement:
    window = cell.window
    trim = Box(-window.x, -window.y, *cell.piece.design.size)
    if not turned:
        return Placement(cell, trim.moved(slot.x, slot.y))
    return Placement(cell, turn_into(slot, window.size, 270).bounds(trim), 270)
