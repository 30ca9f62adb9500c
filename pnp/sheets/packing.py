"""Packs rectangles on sheets in grids that a guillotine can cut: straight, from edge to edge."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.drawing.geometry import Box
from pnp.units import Size

_AISLE = 2.0
"""Between two grids, whose cuts do not line up."""


class Run(NamedTuple):
    """So many rectangles of one size, `gap` apart."""

    size: Size
    number: int
    gap: float = 0


class Grid(NamedTuple):
    """Some of a run's rectangles, in rows from the top left of `box`."""

    run: int
    box: Box
    columns: int
    number: int
    turned: bool


class _Bin(NamedTuple):
    grids: list[Grid]
    free: list[Box]


def pack(runs: Sequence[Run], area: Size, scatter: bool) -> list[list[Grid]] | None:
    """The grids on each sheet, or None if some rectangle does not fit the area.

    A run is kept together, unless `scatter` lets it fill every gap that the runs before it left.
    """
    bins: list[_Bin] = []
    for index, run in enumerate(runs):
        full = _grid(index, run, run.number, Box.of(area))
        if full is None:
            return None
        left = run.number
        for sheet in bins if scatter else ():
            while left and (placed := _place(index, run, left, sheet, least=1)):
                left -= placed
        earlier = list(bins)
        while left:
            if left <= full.number and any(_place(index, run, left, b, left) for b in earlier):
                break
            bins.append(_Bin([], [Box.of(area)]))
            left -= _place(index, run, left, bins[-1], least=1)
            while scatter and left and (placed := _place(index, run, left, bins[-1], least=1)):
                left -= placed
    return [sheet.grids for sheet in bins]


def _place(index: int, run: Run, left: int, sheet: _Bin, least: int) -> int:
    """Puts a grid of at least `least` in the smallest free box that takes one. How many went?"""
    for space in sheet.free:
        grid = _grid(index, run, left, space)
        if grid and grid.number >= least:
            sheet.grids.append(grid)
            sheet.free.remove(space)
            sheet.free.extend(_leftovers(space, grid, run))
            sheet.free.sort(key=lambda box: box.width * box.height)
            return grid.number
    return 0


def _grid(index: int, run: Run, left: int, space: Box) -> Grid | None:
    """The fullest grid in a space. Rectangles are turned only if more of them then fit."""
    best = None
    for turned, (width, height) in enumerate((run.size, run.size.turned())):
        columns = min(left, int((space.width + run.gap + 1e-6) // (width + run.gap)))
        rows = int((space.height + run.gap + 1e-6) // (height + run.gap))
        number = min(left, columns * rows)
        if number > (best.number if best else 0):
            wide = columns * (width + run.gap) - run.gap
            tall = -(-number // columns) * (height + run.gap) - run.gap
            best = Grid(index, Box(space.x, space.y, wide, tall), columns, number, bool(turned))
    return best


def _leftovers(space: Box, grid: Grid, run: Run) -> list[Box]:
    """What remains beside and below a grid, cut so as to keep the larger piece whole."""
    right, bottom = grid.box.right + _AISLE, grid.box.bottom + _AISLE
    beside = Box(right, space.y, space.right - right, space.height)
    below = Box(space.x, bottom, space.width, space.bottom - bottom)
    if beside.width * beside.height > below.width * below.height:
        below = below._replace(width=grid.box.width)
    else:
        beside = beside._replace(height=grid.box.height)
    boxes = [beside, below]
    if in_last_row := grid.number % grid.columns:
        width, height = run.size.turned() if grid.turned else run.size
        x = space.x + in_last_row * (width + run.gap) + _AISLE
        boxes.append(Box(x, grid.box.bottom - height + _AISLE, grid.box.right - x, height - _AISLE))
    return [box for box in boxes if min(box.size) > _AISLE]
