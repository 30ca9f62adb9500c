"""Crop marks: short lines that extend each straight cut, outside every piece and its bleed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.drawing.geometry import Box
from pnp.drawing.model import Shape, Stroke
from pnp.drawing.paths import joined, polyline
from pnp.sheets.footer import clear_of, footer_strip
from pnp.sheets.marks import GUIDE
from pnp.sheets.model import SheetSide

FULL_ROOM, LEAST_ROOM = 4.0, 1.25
"""The preferred and the least width of white paper for marks, beyond the bleed."""

_PEN = Stroke(GUIDE, 0.15)
_SHORTEST = 0.8
_FROM_TRIM, _FROM_BLEED = 0.6, 0.1
"""The gap before a mark. A cut that drifts must not keep any of it."""


class Footprint(NamedTuple):
    trim: Box
    extent: Box
    """The trim with its bleed."""
    straight: bool
    """Whether the sides of `trim` are cut from this side of the sheet."""


class CropMarks(NamedTuple):
    lines: Shape
    unmarked: frozenset[Box]
    """The trims of rectangles with a cut that lacks a mark at one end or both."""
    footer: Box | None
    """The strip that the marks leave for the footer."""


class _Mark(NamedTuple):
    axis: int
    """0 if it runs along x, and 1 along y."""
    cut: float
    """The cut's coordinate on the other axis."""
    start: float
    end: float


def crop_marks(page: SheetSide, live: Box) -> CropMarks:
    """Return a page's crop marks, within the area that the printer reaches."""
    cut_here = page.side == "front" and page.sheet.use == "cut"
    footprints = (
        Footprint(p.box, p.extent, cut_here and page.sheet.cuts(p) and p.piece.design.rectangular)
        for p in page.placements
    )
    return _marks_and_footer(tuple(footprints), live)


@lru_cache(maxsize=64)
def _marks_and_footer(placed: tuple[Footprint, ...], live: Box) -> CropMarks:
    """Return the marks and the footer's strip.

    The marks get the room first, unless the pieces will need outlines anyway.
    """
    needed = [p.extent.grown(LEAST_ROOM * (p.straight and p.extent != p.trim)) for p in placed]
    marks = _marks_outside(placed, live, footer_strip(needed, live))
    if marks.unmarked and not marks.footer:
        return _marks_outside(placed, live, footer_strip([p.extent for p in placed], live))
    return marks


def _marks_outside(placed: Sequence[Footprint], live: Box, footer: Box | None) -> CropMarks:
    marks = dict.fromkeys(_marks(placed, clear_of(footer, live) if footer else live))
    along: dict[tuple[int, float], list[float]] = defaultdict(list)
    for mark in marks:
        along[mark.axis, mark.cut].append(mark.start)

    def marked(trim: Box) -> bool:
        return all(
            min(places := along[axis, _rounded(cut)], default=1e9) < _span(trim, axis)[0]
            and max(places) > _span(trim, axis)[1]
            for axis in (0, 1)
            for cut in _span(trim, 1 - axis)
        )

    ends = ([(m.cut, at) if m.axis else (at, m.cut) for at in (m.start, m.end)] for m in marks)
    unmarked = frozenset(p.trim for p in placed if p.straight and not marked(p.trim))
    return CropMarks(Shape(joined(map(polyline, ends)), stroke=_PEN), unmarked, footer)


def _marks(placed: Sequence[Footprint], free: Box) -> Iterator[_Mark]:
    extents = [footprint.extent for footprint in placed]
    # Neighbours are sought row by row, so that thousands of counters are not each held against all.
    bands: dict[Box, list[Box]] = {}
    for footprint in (footprint for footprint in placed if footprint.straight):
        around = footprint.extent.grown(FULL_ROOM + _FROM_TRIM)
        if (band := around._replace(x=-1e9, width=2e9)) not in bands:
            bands[band] = list(filter(band.overlaps, extents))
        near = list(filter(around.overlaps, bands[band]))
        for axis in (0, 1):
            for cut in _span(footprint.trim, 1 - axis):
                yield from _both_ends(footprint, axis, cut, near, free)


def _both_ends(
    footprint: Footprint, axis: int, cut: float, near: Sequence[Box], free: Box
) -> Iterator[_Mark]:
    """Yield the two marks of one cut, each as long as the paper and the other pieces allow."""

    def crosses(box: Box, spare: float) -> bool:
        low, high = _span(box, 1 - axis)
        return low - spare < cut < high + spare

    if not crosses(free, -_PEN.width / 2):
        return
    in_line = [_span(box, axis) for box in near if crosses(box, _PEN.width / 2)]
    for side, outward in enumerate((-1, 1)):
        edge = _span(footprint.extent, axis)[side]
        bleed = abs(edge - _span(footprint.trim, axis)[side])
        ahead = [
            (span[1 - side] - edge) * outward - _FROM_TRIM
            for span in in_line
            if (span[side] - edge) * outward > 1e-6
        ]
        paper = (_span(free, axis)[side] - edge) * outward - _PEN.width / 2
        start, end = max(_FROM_BLEED, _FROM_TRIM - bleed), min(FULL_ROOM, paper, *ahead)
        if end - start >= _SHORTEST:
            yield _Mark(axis, *map(_rounded, (cut, edge + outward * start, edge + outward * end)))


def _span(box: Box, axis: int) -> tuple[float, float]:
    return box[axis], box[axis] + box[axis + 2]


def _rounded(length: float) -> float:
    """Round a length, so that two which differ only by float error agree, even at 3.175."""
    return round(length + 1e-7, 4)
