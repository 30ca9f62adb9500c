"""Outlines made of straight lines and cubic curves, and the common ways to make them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Literal

from msgspec import Struct

from pnp.drawing.geometry import Box, Matrix, Point

Verb = Literal["M", "L", "C", "Z"]
Segment = tuple[Verb, tuple[float, ...]]
"""A move, line, curve or close, with its absolute coordinates as in SVG."""

_KAPPA = 0.5522847498
"""How far along the tangents the handles of a quarter circle lie."""


class Path(Struct, frozen=True, weakref=True):
    segments: tuple[Segment, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.segments)

    def numbers(self) -> list[float]:
        """Return the x and the y of each of its `points` in turn."""
        numbers: list[float] = []
        for _, own in self.segments:
            numbers += own
        return numbers

    def points(self) -> Iterator[Point]:
        """Return every end point and control point. The outline lies within their convex hull."""
        return _pairs(self.numbers())

    def extent(self) -> Box:
        """Return the box round its `points`, of which it must have some."""
        numbers = self.numbers()
        return Box.spanning(numbers[::2], numbers[1::2])

    def parts(self) -> list["Path"]:
        """Return the subpaths, each of which starts with a move."""
        starts = [n for n, (verb, _) in enumerate(self.segments) if verb == "M"]
        return [Path(self.segments[a:b]) for a, b in pairwise([*starts, len(self.segments)])]

    def flattened(self, steps: int = 8) -> list[Point]:
        """Return points along the outline, with each curve cut into `steps` straight lines."""
        points: list[Point] = []
        for verb, numbers in self.segments:
            if verb == "C":
                controls = (*points[-1], *numbers)
                points += [_along(controls, (step + 1) / steps) for step in range(steps)]
            elif numbers:
                points.append((numbers[0], numbers[1]))
        return points

    def transformed(self, matrix: Matrix) -> "Path":
        a, b, c, d, e, f = matrix
        moved = iter([n for x, y in self.points() for n in (a * x + c * y + e, b * x + d * y + f)])
        return Path(tuple([(verb, tuple(islice(moved, len(own)))) for verb, own in self.segments]))


def joined(paths: Iterable[Path]) -> Path:
    return Path(tuple(chain.from_iterable(path.segments for path in paths)))


def polyline(points: Iterable[Point]) -> Path:
    return Path(tuple(("L" if n else "M", (x, y)) for n, (x, y) in enumerate(points)))


def polygon(points: Iterable[Point]) -> Path:
    line = polyline(points)
    return Path((*line.segments, ("Z", ()))) if line else line


@lru_cache(maxsize=256)
def rectangle(box: Box, rx: float = 0, ry: float | None = None) -> Path:
    """Return a rectangle whose corners are rounded by the radii `rx` and `ry`."""
    rx, ry = min(rx, box.width / 2), min(rx if ry is None else ry, box.height / 2)
    if rx <= 0 or ry <= 0:
        return polygon(box.corners)
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    hx, hy = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return Path(
        (
            ("M", (right - rx, top)),
            ("C", (right - hx, top, right, top + hy, right, top + ry)),
            ("L", (right, bottom - ry)),
            ("C", (right, bottom - hy, right - hx, bottom, right - rx, bottom)),
            ("L", (left + rx, bottom)),
            ("C", (left + hx, bottom, left, bottom - hy, left, bottom - ry)),
            ("L", (left, top + ry)),
            ("C", (left, top + hy, left + hx, top, left + rx, top)),
            ("Z", ()),
        )
    )


def ellipse(box: Box) -> Path:
    rounded = rectangle(box, box.width / 2, box.height / 2)
    return Path(tuple(segment for segment in rounded.segments if segment[0] != "L"))


def circle(x: float, y: float, radius: float) -> Path:
    return ellipse(Box(x, y, 0, 0).grown(radius))


def quadratic(start: Point, handle: Point, end: Point) -> Segment:
    """Return the cubic curve that is the same as a quadratic one."""
    handles = [(point[axis] + 2 * handle[axis]) / 3 for point in (start, end) for axis in (0, 1)]
    return "C", (*handles, *end)


def _pairs(numbers: Sequence[float]) -> Iterator[Point]:
    return zip(numbers[::2], numbers[1::2], strict=True)


def _along(controls: tuple[float, ...], t: float) -> Point:
    x0, y0, x1, y1, x2, y2, x3, y3 = controls
    a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3
