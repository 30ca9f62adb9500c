"""Outlines made of straight lines and cubic curves, and the common ways to make them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise

from msgspec import Struct

from pnp.drawing.geometry import Box, Matrix, Point

Segment = tuple[str, tuple[float, ...]]
"""A move, line, curve or close: its letter and its absolute coordinates, as in SVG."""

_COUNTS = {"M": 2, "L": 2, "C": 6, "Z": 0}
_KAPPA = 0.5522847498
"""How far along the tangents the handles of a quarter circle lie."""


class Path(Struct, frozen=True, weakref=True, cache_hash=True):
    verbs: str = ""
    """A letter for each segment."""
    numbers: tuple[float, ...] = ()
    """The x and the y of each of its `points` in turn."""

    @classmethod
    def of(cls, segments: Sequence[Segment]) -> "Path":
        numbers = chain.from_iterable([own for _, own in segments])
        return cls("".join([verb for verb, _ in segments]), tuple(numbers))

    def __bool__(self) -> bool:
        return bool(self.verbs)

    def segments(self) -> list[Segment]:
        places = pairwise(accumulate(map(_COUNTS.__getitem__, self.verbs), initial=0))
        pairs = zip(self.verbs, places, strict=True)
        return [(verb, self.numbers[start:end]) for verb, (start, end) in pairs]

    def points(self) -> Iterator[Point]:
        """Return every end point and control point. The outline lies within their convex hull."""
        return zip(self.numbers[::2], self.numbers[1::2], strict=True)

    def extent(self) -> Box:
        """Return the box round its `points`, of which it must have some."""
        return Box.spanning(self.numbers[::2], self.numbers[1::2])

    def parts(self) -> list["Path"]:
        """Return the subpaths, each of which starts with a move."""
        parts, end = [], 0
        for verbs in self.verbs.split("M")[1:]:
            start, end = end, end + 2 + 2 * verbs.count("L") + 6 * verbs.count("C")
            parts.append(Path("M" + verbs, self.numbers[start:end]))
        return parts

    def flattened(self, steps: int = 8) -> list[Point]:
        """Return points along the outline, with each curve cut into `steps` straight lines."""
        points: list[Point] = []
        for verb, numbers in self.segments():
            if verb == "C":
                controls = (*points[-1], *numbers)
                points += [_along(controls, (step + 1) / steps) for step in range(steps)]
            elif numbers:
                points.append((numbers[0], numbers[1]))
        return points

    def transformed(self, matrix: Matrix) -> "Path":
        a, b, c, d, e, f = matrix
        moved = [n for x, y in self.points() for n in (a * x + c * y + e, b * x + d * y + f)]
        return Path(self.verbs, tuple(moved))


def joined(paths: Iterable[Path]) -> Path:
    parts = list(paths)
    numbers = chain.from_iterable([part.numbers for part in parts])
    return Path("".join([part.verbs for part in parts]), tuple(numbers))


def polyline(points: Iterable[Point]) -> Path:
    numbers = tuple(chain.from_iterable(points))
    return Path("M".ljust(len(numbers) // 2, "L"), numbers) if numbers else Path()


def polygon(points: Iterable[Point]) -> Path:
    line = polyline(points)
    return Path(line.verbs + "Z", line.numbers) if line else line


@lru_cache(maxsize=256)
def rectangle(box: Box, rx: float = 0, ry: float | None = None) -> Path:
    """Return a rectangle whose corners are rounded by the radii `rx` and `ry`."""
    rx, ry = min(rx, box.width / 2), min(rx if ry is None else ry, box.height / 2)
    if rx <= 0 or ry <= 0:
        return polygon(box.corners)
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    hx, hy = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return Path.of(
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
    return Path.of([segment for segment in rounded.segments() if segment[0] != "L"])


def circle(x: float, y: float, radius: float) -> Path:
    return ellipse(Box(x, y, 0, 0).grown(radius))


def quadratic(start: Point, handle: Point, end: Point) -> Segment:
    """Return the cubic curve that is the same as a quadratic one."""
    handles = [(point[axis] + 2 * handle[axis]) / 3 for point in (start, end) for axis in (0, 1)]
    return "C", (*handles, *end)


def _along(controls: tuple[float, ...], t: float) -> Point:
    x0, y0, x1, y1, x2, y2, x3, y3 = controls
    a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3
