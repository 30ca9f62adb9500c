"""Sets a line of text along a path."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import atan2, degrees, dist, inf

from pnp.drawing.geometry import Matrix, Point, rotate, translate
from pnp.drawing.model import Flaw, Group
from pnp.drawing.paths import Path
from pnp.drawing.spans import Span, TextStyle
from pnp.drawing.text import ALIGN_SHARE, excerpt
from pnp.drawing.typesetting.lines import wrap
from pnp.drawing.typesetting.paragraphs import measure
from pnp.drawing.typesetting.placing import Layers, letters_of, place_turned, runs_of

_STEPS = 64


class Curve:
    """A path as short straight lines, measured along its length."""

    def __init__(self, path: Path, backwards: bool = False) -> None:
        sides: list[tuple[Point, Point]] = []
        for part in path.parts():
            points = part.flattened(_STEPS)
            sides += pairwise(points + points[:1] if part.verbs[-1] == "Z" else points)
        sides = [side for side in sides if dist(*side) > 1e-9]
        if not sides:
            raise ValueError("its path has no length")
        self._sides = [(end, start) for start, end in reversed(sides)] if backwards else sides
        self._starts = list(accumulate((dist(*side) for side in self._sides), initial=0.0))
        self.length = self._starts.pop()
        self.closed = dist(sides[0][0], sides[-1][1]) < 1e-4 * self.length

    def point(self, along: float) -> Point:
        along = along % self.length if self.closed else along
        n = max(0, bisect_right(self._starts, along) - 1)
        start, end = self._sides[n]
        share = (along - self._starts[n]) / dist(start, end)
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    def frame(self, along: float) -> Matrix:
        """Return the transform whose origin is on the curve and whose x runs along it."""
        reach = self.length / 500  # so that it turns smoothly from one side to the next
        (x0, y0), (x1, y1) = self.point(along - reach), self.point(along + reach)
        return translate(*self.point(along)) @ rotate(degrees(atan2(y1 - y0, x1 - x0)))


def text_on_curve(
    spans: Sequence[Span], curve: Curve, at: float, style: TextStyle, smallest: float
) -> Group:
    """Return text aligned at a distance along a curve, shrunk down to `smallest` to stay on it."""
    measured = measure(spans, style)
    lines, flaws = wrap(measured.paragraphs, inf), measured.flaws
    runs = [run for line in lines for run in runs_of(line)]
    width, share = sum(run.width for run in runs) - style.tracking, ALIGN_SHARE[style.align]
    sides = [(at, share), (curve.length - at, 1 - share)]
    room = curve.length if curve.closed else min(side / part for side, part in sides if part)
    size = min(style.size, room / width) if width > 0 else style.size
    if size < min(smallest, style.size):
        size = min(smallest, style.size)
        flaws += (Flaw(f"'{excerpt(lines)}' is longer than its path. Shorten it."),)
    along, layers = at - width * size * share, Layers([], [])
    for letter in (letter for run in runs for letter in letters_of(run)):
        own, half = letter.pen.style, letter.width * size / 2
        start = translate(-half, -own.rise * own.size * size) @ rotate(own.turn)
        place_turned(letter, curve.frame(along + half) @ start, size, layers)
        along += 2 * half
    return Group(layers.nodes(), flaws=flaws)
