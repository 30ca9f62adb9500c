"""Packs rectangles on sheets in grids that a guillotine can cut: straight, from edge to edge."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pnp.drawing.geometry import Box
from pnp.units import Size

AISLE = 2.0
"""The gap between two grids, whose cuts do not line up."""

Scatter = Literal["never", "to the largest gaps", "to every gap"]
"""Whether a run is split to fill what the runs before it left free. The first is the tidiest."""


class Run(NamedTuple):
    """A number of rectangles of one size, `gap` apart."""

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


class _Candidate(NamedTuple):
    sheet: _Bin
    space: Box
    grid: Grid


def pack(
    runs: Sequence[Run], area: Size, scatter: Scatter, aisle: float = AISLE
) -> list[list[Grid]] | None:
    """Return the grids on each sheet, or None if some rectangle does not fit the area."""
    bins: list[_Bin] = []
    for index, run in enumerate(runs):
        if _grid(index, run, run.number, Box.of(area)) is None:
            return None
        left, open_bins = run.number, list(bins)
        while left:
            candidates = _candidates(index, run, left, open_bins)
            if scatter == "never":
                candidate = next(
                    (candidate for candidate in candidates if candidate.grid.number == left), None
                )
            elif scatter == "to the largest gaps":
                candidate = max(
                    candidates, key=lambda candidate: candidate.grid.number, default=None
                )
            else:
                candidate = next(candidates, None)
            if candidate is None:
                bins.append(_Bin([], [Box.of(area)]))
                candidate = next(_candidates(index, run, left, bins[-1:]))
                open_bins = open_bins if scatter == "never" else bins[-1:]
            _take(candidate, run, aisle)
            left -= candidate.grid.number
    return [sheet.grids for sheet in bins]


def _candidates(index: int, run: Run, left: int, bins: list[_Bin]) -> Iterator[_Candidate]:
    """Yield the grid that would fit each free box: sheet by sheet, the smallest box first."""
    least = 0.999 * run.size.width * run.size.height
    for sheet in bins:
        for space in sheet.free:
            if space.width * space.height >= least and (grid := _grid(index, run, left, space)):
                yield _Candidate(sheet, space, grid)


def _take(candidate: _Candidate, run: Run, aisle: float) -> None:
    sheet, space, grid = candidate
    sheet.grids.append(grid)
    sheet.free.remove(space)
    sheet.free.extend(_leftovers(space, grid, run, aisle))
    sheet.free.sort(key=lambda box: box.width * box.height)


def _grid(index: int, run: Run, left: int, space: Box) -> Grid | None:
    """Return the fullest grid for a space. Rectangles are turned only if more of them then fit."""
    best = None
    for turned, (width, height) in enumerate((run.size, run.size[::-1])):
        if width > space.width + 1e-5 or height > space.height + 1e-5:
            continue
        columns = min(left, int((space.width + run.gap + 1e-6) // (width + run.gap)))
        rows = int((space.height + run.gap + 1e-6) // (height + run.gap))
        number = min(left, columns * rows)
        if number > (best.number if best else 0):
            wide = columns * (width + run.gap) - run.gap
            tall = -(-number // columns) * (height + run.gap) - run.gap
            best = Grid(index, Box(space.x, space.y, wide, tall), columns, number, bool(turned))
    return best


@lru_cache(maxsize=256)  # one full sheet is like the next
def _leftovers(space: Box, grid: Grid, run: Run, aisle: float) -> list[Box]:
    """Return the free boxes beside and below a grid, divided to keep the larger one whole."""
    right, bottom = grid.box.right + aisle, grid.box.bottom + aisle
    beside = Box(right, space.y, space.right - right, space.height)
    below = Box(space.x, bottom, space.width, space.bottom - bottom)
    if beside.width * beside.height > below.width * below.height:
        below = below._replace(width=grid.box.width)
    else:
        beside = beside._replace(height=grid.box.height)
    boxes = [beside, below]
    if in_last_row := grid.number % grid.columns:
        width, height = run.size.turned() if grid.turned else run.size
        x = space.x + in_last_row * (width + run.gap) + aisle
        boxes.append(Box(x, grid.box.bottom - height + aisle, grid.box.right - x, height - aisle))
    return [box for box in boxes if min(box.size) > aisle]
