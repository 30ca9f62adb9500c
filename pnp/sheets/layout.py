"""Lays cells out on as few sheets as it can, and of those layouts takes the tidiest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from pnp.drawing.geometry import Box, Point, turn_into
from pnp.sheets.model import Cell, Placement, Sheet
from pnp.sheets.packing import Grid, Run, Scatter, pack
from pnp.sheets.setup import FOOTER, Axis, Setup

_GUTTER = 3.0
"""From the fold to the pieces, so that the fold itself is cut away."""

_TICK_ROOM = 3.5
_SCISSOR_ROOM = 1.0
"""Between pieces that cannot share a straight cut."""


class _Frame(NamedTuple):
    """The part of a page on which fronts may lie."""

    area: Box
    fold: Axis | None


def fits(cell: Cell, setup: Setup, folded: bool = False) -> bool:
    size = cell.window.size
    areas = [frame.area.size for frame in _frames(setup, folded)]
    return any(area.holds(size) or area.holds(size.turned()) for area in areas)


def lay_out(cells: Sequence[Cell], setup: Setup, folded: bool) -> list[Sheet]:
    """Sheets of fronts. Folded, they keep to one half of the paper."""
    groups = _alike(cells)
    runs = [Run(group[0].window.size, len(group), _gap(group[0])) for group in groups]
    trials = [
        (packed, frame)
        for scatter in get_args(Scatter)
        for frame in _frames(setup, folded)
        if (packed := pack(runs, frame.area.size, scatter)) is not None
    ]
    if not trials:
        return _each_to_its_frame(groups, setup, folded)
    packed, frame = min(trials, key=lambda trial: len(trial[0]))
    queues = [iter(group) for group in groups]
    sheets = []
    for grids in packed:
        x, y = _origin(grids, frame)
        placements = [
            _placement(next(queues[grid.run]), slot.moved(x, y), grid.turned)
            for grid in grids
            for slot in _slots(grid, runs[grid.run])
        ]
        sheets.append(Sheet(tuple(placements), fold=frame.fold))
    return sheets


def _each_to_its_frame(groups: list[list[Cell]], setup: Setup, folded: bool) -> list[Sheet]:
    """For the rare mix in which some pieces fit only one fold, and others only the other."""
    return [sheet for group in groups for sheet in lay_out(group, setup, folded)]


def _alike(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Cells that can share a grid: the essential first, and then the largest first."""
    groups: dict[object, list[Cell]] = defaultdict(list)
    for cell in cells:
        piece = cell.piece
        groups[cell.window.size, piece.design.contour == "square", piece.optional].append(cell)
    return sorted(
        groups.values(),
        key=lambda group: (
            group[0].piece.optional,
            -group[0].window.width * group[0].window.height,
        ),
    )


def _gap(cell: Cell) -> float:
    shares_cuts = cell.piece.design.contour == "square"
    bled = cell.window.x < 0
    return 0 if shares_cuts or bled else _SCISSOR_ROOM


def _frames(setup: Setup, folded: bool) -> Iterator[_Frame]:
    """From the most comfortable to the largest. Room for the footer matters most."""
    live = setup.live
    for below, beside in ((FOOTER, 0), (0, FOOTER), (0, 0)):
        if not folded:
            yield _Frame(live._replace(width=live.width - beside, height=live.height - below), None)
            continue
        for gutter in (_GUTTER, 0):
            top = live._replace(width=live.width - beside, height=live.height / 2 - gutter - below)
            left = live._replace(width=live.width / 2 - gutter - beside, height=live.height - below)
            yield _Frame(top.moved(0, below), "horizontal")
            yield _Frame(left.moved(beside, 0), "vertical")


def _origin(grids: list[Grid], frame: _Frame) -> Point:
    """Where the packing starts: centred across, near the top, and against any fold."""
    area = frame.area
    spare_x = area.width - max(grid.box.right for grid in grids)
    spare_y = area.height - max(grid.box.bottom for grid in grids)
    x = spare_x if frame.fold == "vertical" else spare_x / 2
    y = spare_y if frame.fold == "horizontal" else min(spare_y / 2, _TICK_ROOM)
    return area.x + x, area.y + y


def _slots(grid: Grid, run: Run) -> Iterator[Box]:
    width, height = run.size.turned() if grid.turned else run.size
    for n in range(grid.number):
        row, column = divmod(n, grid.columns)
        yield Box(column * (width + run.gap), row * (height + run.gap), width, height).moved(
            grid.box.x, grid.box.y
        )


def _placement(cell: Cell, slot: Box, turned: bool) -> Placement:
    window = cell.window
    trim = Box(-window.x, -window.y, *cell.piece.design.size)
    if not turned:
        return Placement(cell, trim.moved(slot.x, slot.y))
    return Placement(cell, turn_into(slot, window.size, 270).bounds(trim), 270)
