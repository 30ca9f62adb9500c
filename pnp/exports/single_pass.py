"""Rewrites outlines so that a blade or a laser goes along no line twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.drawing.geometry import Point
from pnp.drawing.paths import Path, Segment, polyline

_TOUCH = 0.002
"""Millimetres within which two ends are one."""


class _Rule(NamedTuple):
    """An endless level or upright line. Pieces lie in boxes, so they can share no other kind."""

    upright: bool
    place: float


class _Stretch(NamedTuple):
    start: float
    end: float
    owner: int


def single_pass(outlines: Sequence[Path]) -> list[Path]:
    """An outline that shares no edge stays closed. The edges of the rest join into long cuts."""
    rules: dict[_Rule, list[_Stretch]] = defaultdict(list)
    bends: dict[int, list[Path]] = defaultdict(list)
    for owner, outline in enumerate(outlines):
        for start, segment in _edges(outline):
            if straight := _straight(start, segment, owner):
                rules[straight[0]].append(straight[1])
            else:
                bends[owner].append(Path((("M", start), segment)))
    sharing = {owner for stretches in rules.values() for owner in _overlapping(stretches)}
    paths = [outline for owner, outline in enumerate(outlines) if owner not in sharing]
    paths += [bend for owner in sorted(sharing) for bend in bends[owner]]
    for (upright, place), stretches in sorted(rules.items()):
        for ends in _merged([stretch for stretch in stretches if stretch.owner in sharing]):
            paths.append(polyline((place, end) if upright else (end, place) for end in ends))
    return paths


def _edges(outline: Path) -> Iterator[tuple[Point, Segment]]:
    """Each line and curve, with the point at which it starts."""
    first = pen = (0.0, 0.0)
    for verb, numbers in outline.segments:
        end = first if verb == "Z" else (numbers[-2], numbers[-1])
        if verb == "M":
            first = end
        else:
            yield pen, ("L", end) if verb == "Z" else (verb, numbers)
        pen = end


def _straight(start: Point, segment: Segment, owner: int) -> tuple[_Rule, _Stretch] | None:
    verb, end = segment
    for across, along in ((0, 1), (1, 0)):
        if verb == "L" and abs(start[across] - end[across]) < _TOUCH:
            low, high = sorted((start[along], end[along]))
            # Rounded twice, or the noise in a number such as 9.7525 would decide which way it goes.
            return _Rule(across == 0, round(round(end[across], 7), 3)), _Stretch(low, high, owner)
    return None


def _overlapping(stretches: list[_Stretch]) -> Iterator[int]:
    furthest: _Stretch | None = None
    for stretch in sorted(stretches):
        if furthest and min(furthest.end, stretch.end) - stretch.start > _TOUCH:
            yield from (furthest.owner, stretch.owner)
        if not furthest or stretch.end > furthest.end:
            furthest = stretch


def _merged(stretches: list[_Stretch]) -> list[list[float]]:
    runs: list[list[float]] = []
    for start, end, _ in sorted(stretches):
        if runs and start <= runs[-1][1] + _TOUCH:
            runs[-1][1] = max(runs[-1][1], end)
        elif end - start > _TOUCH:
            runs.append([start, end])
    return runs
