"""Guides for cutting and folding. Only the cut line itself touches a piece."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.drawing.colours import WHITE, colour
from pnp.drawing.geometry import Box, Point
from pnp.drawing.model import Group, Node, Shape, Stroke
from pnp.drawing.paths import joined, polyline
from pnp.pieces.model import Design
from pnp.sheets.model import Placement
from pnp.sheets.setup import Axis

GUIDE = colour("#555555", "ink")
HAIRLINE = Stroke(colour("#909090", "ink"), 0.1)
"""A middle grey, which shows on dark pieces as well as on paper."""
DASHED = Stroke(GUIDE, 0.15, dash=(1.5, 1))

_SCISSORS = Stroke(colour("#787878", "ink"), 0.15)
"""Heavier than a hairline, because a shaped cut has no crop marks to go by."""
_TICK = Stroke(GUIDE, 0.15)
_HALO = Stroke(WHITE, 0.5)
"""Under a tick, so that it shows on dark bleed."""
_FLANKS = Stroke(WHITE, 0.3)
_TICK_START, _TICK_END, _SHORTEST = 0.6, 4.0, 0.8

_Line = tuple[Point, Point]


class Footprint(NamedTuple):
    trim: Box
    extent: Box
    straight: bool
    """Whether its cuts are the sides of `trim`."""


def footprints(placements: Sequence[Placement]) -> tuple[Footprint, ...]:
    return tuple(
        Footprint(p.box, p.extent, p.cell.side == "front" and p.piece.design.contour == "square")
        for p in placements
    )


def piece_guides(design: Design, bled: bool) -> Iterator[Node]:
    """A piece's own cut and fold lines. With bleed, straight cuts have crop marks instead."""
    if design.contour != "square":
        yield Shape(design.outline(), stroke=_SCISSORS)
    elif not bled:
        cut = Shape(design.outline(), stroke=HAIRLINE)
        # White would show along a board's seams.
        yield cut if design.form == "board" else flanked(cut)
    if design.folds:
        yield flanked(Shape(design.folds, stroke=DASHED._replace(dash=(0.8, 0.8))))


@lru_cache(maxsize=64)
def crop_marks(placed: tuple[Footprint, ...], free: Box) -> Group:
    """Ticks that carry each straight cut on past the corner, as far as no piece is in the way."""
    trims = [footprint.trim for footprint in placed]
    ticks: dict[_Line, None] = {}
    # Neighbours are sought row by row, so that thousands of counters are not each held against all.
    bands: dict[Box, list[Box]] = {}
    for trim, extent, straight in placed:
        around = extent.grown(_TICK_END)
        if (band := around._replace(x=-1e9, width=2e9)) not in bands:
            bands[band] = list(filter(band.overlaps, trims))
        near = list(filter(around.overlaps, bands[band]))
        for x, y in trim.corners if straight else ():
            out_x, out_y = (1 if x > trim.centre[0] else -1), (1 if y > trim.centre[1] else -1)
            beyond_x = extent.right - x if out_x > 0 else x - extent.x
            beyond_y = extent.bottom - y if out_y > 0 else y - extent.y
            for step, beyond in (((out_x, 0), beyond_x), ((0, out_y), beyond_y)):
                if tick := _tick((x, y), step, beyond + _TICK_END, near, free):
                    ticks[tick] = None
    path = joined(map(polyline, ticks))
    return Group(tuple(Shape(path, stroke=pen) for pen in (_HALO, _TICK) if path))


def fold_line(axis: Axis, live: Box, pieces: Sequence[Box] = ()) -> Shape:
    """Broken off beside any of `pieces` that touch it, since dashes on its edge mark a card."""
    x, y = live.centre
    upright = axis == "vertical"
    line = Box(x, live.y, 0, live.height) if upright else Box(live.x, y, live.width, 0)
    touching = filter(line.overlaps, (piece.grown(_TICK_START) for piece in pieces))
    breaks = sorted((box.y, box.bottom) if upright else (box.x, box.right) for box in touching)
    start, end = (live.y, live.bottom) if upright else (live.x, live.right)
    stretches = []
    for stop, resume in [*breaks, (end, end)]:
        if stop - start >= _SHORTEST:
            stretches.append([(x, at) if upright else (at, y) for at in (start, stop)])
        start = max(start, resume)
    return Shape(joined(map(polyline, stretches)), stroke=DASHED)


def flanked(line: Shape) -> Group:
    """With white on either side, to be followed across art of any tone."""
    return Group((Shape(line.path, stroke=_FLANKS), line))


def _tick(corner: Point, step: Point, end: float, trims: list[Box], free: Box) -> _Line | None:
    def at(distance: float) -> Point:
        return round(corner[0] + step[0] * distance, 3), round(corner[1] + step[1] * distance, 3)

    while end - _TICK_START >= _SHORTEST:
        tick = Box.around([at(_TICK_START), at(end)])
        kept_clear = tick.grown(_TICK_START * 0.9)
        if free.holds(tick.grown(_HALO.width / 2)) and not any(map(kept_clear.overlaps, trims)):
            return at(_TICK_START), at(end)
        end -= 0.2
    return None
