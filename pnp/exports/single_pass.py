"""Rewrites outlines so that a blade or a laser goes along no line twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.drawing.geometry import Point
from pnp.drawing.paths import Path, Segment, polyline

_TOUCH = 0.002
"""Millimetres within which two ends are one."""


class _AxisLine(NamedTuple):
    """An endless level or upright line. Pieces lie in boxes, so they can share no other kind."""

    upright: bool
    place: float


class _Span(NamedTuple):
    """The part of an axis line that is an edge of the outline numbered `owner`."""

    start: float
    end: float
    owner: int


def single_pass(outlines: Sequence[Path]) -> list[Path]:
    """Return cuts that follow each edge of the outlines once.

    An outline that shares no edge stays closed. The edges of the rest join into long cuts.
    """
    lines: dict[_AxisLine, list[_Span]] = defaultdict(list)
    bends: dict[int, list[Path]] = defaultdict(list)
    for owner, outline in enumerate(outlines):
        for start, segment in _edges(outline):
            if straight := _straight(start, segment, owner):
                lines[straight[0]].append(straight[1])
            else:
                bends[owner].append(Path.of((("M", start), segment)))
    sharing = {owner for spans in lines.values() for owner in _overlapping(spans)}
    paths = [outline for owner, outline in enumerate(outlines) if owner not in sharing]
    paths += [bend for owner in sorted(sharing) for bend in bends[owner]]
    for (upright, place), spans in sorted(lines.items()):
        for ends in _merged([span for span in spans if span.owner in sharing]):
            paths.append(polyline((place, end) if upright else (end, place) for end in ends))
    return paths


def _edges(outline: Path) -> Iterator[tuple[Point, Segment]]:
    """Yield each line and curve, with the point at which it starts."""
    first = pen = (0.0, 0.0)
    for verb, numbers in outline.segments():
        end = first if verb == "Z" else (numbers[-2], numbers[-1])
        if verb == "M":
            first = end
        else:
            yield pen, ("L", end) if verb == "Z" else (verb, numbers)
        pen = end


def _straight(start: Point, segment: Segment, owner: int) -> tuple[_AxisLine, _Span] | None:
    verb, end = segment
    for across, along in ((0, 1), (1, 0)):
        if verb == "L" and abs(start[across] - end[across]) < _TOUCH:
            low, high = sorted((start[along], end[along]))
            # Rounded twice, or the noise in a number such as 9.7525 would decide which way it goes.
            return _AxisLine(across == 0, round(round(end[across], 7), 3)), _Span(low, high, owner)
    return None


def _overlapping(spans: list[_Span]) -> Iterator[int]:
    furthest: _Span | None = None
    for span in sorted(spans):
        if furthest and min(furthest.end, span.end) - span.start > _TOUCH:
            yield from (furthest.owner, span.owner)
        if not furthest or span.end > furthest.end:
            furthest = span


def _merged(spans: list[_Span]) -> list[list[float]]:
    runs: list[list[float]] = []
    for start, end, _ in sorted(spans):
        if runs and start <= runs[-1][1] + _TOUCH:
            runs[-1][1] = max(runs[-1][1], end)
        elif end - start > _TOUCH:
            runs.append([start, end])
    return runs
