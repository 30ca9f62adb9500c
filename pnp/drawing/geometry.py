"""Boxes and affine transforms, with x to the right and y down."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pnp.units import Size

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def of(cls, size: Size) -> "Box":
        return cls(0, 0, *size)

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls.spanning(xs, ys)

    @classmethod
    def spanning(cls, xs: Sequence[float], ys: Sequence[float]) -> "Box":
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left, max(ys) - top)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def within(self, other: "Box") -> "Box | None":
        """Return the intersection of two boxes, or None."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, right - x, bottom - y) if x <= right and y <= bottom else None

    def holds(self, other: "Box", slack: float = 1e-6) -> bool:
        """Return whether this box contains another."""
        return (
            other.x >= self.x - slack
            and other.y >= self.y - slack
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )

    def overlaps(self, other: "Box", slack: float = 1e-6) -> bool:
        """Return whether two boxes share any area. Boxes that only touch do not."""
        return (
            other.x < self.right - slack
            and self.x < other.right - slack
            and other.y < self.bottom - slack
            and self.y < other.bottom - slack
        )


class Matrix(NamedTuple):
    """An affine transform, as in SVG and PDF: x' = a·x + c·y + e and y' = b·x + d·y + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def __matmul__(self, first: "Matrix") -> "Matrix":
        """Return the transform that applies `first` and then this, as SVG lists them."""
        a, b, c, d, e, f = self
        g, h, i, j, x, y = first
        return Matrix(
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * x + c * y + e,
            b * x + d * y + f,
        )

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    @property
    def stretch(self) -> float:
        """The larger of its scale factors along x and y."""
        return max(math.hypot(self.a, self.b), math.hypot(self.c, self.d))

    def inverse(self) -> "Matrix | None":
        """Return the matrix that undoes this one. There is none if it flattens the plane."""
        a, b, c, d, e, f = self
        if abs(area := a * d - b * c) < 1e-24:
            return None
        return Matrix(*(n / area for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def bounds(self, box: Box) -> Box:
        """Return the upright box around a transformed box."""
        if self is IDENTITY:
            return box
        a, b, c, d, e, f = self
        x, y, width, height = box
        right, bottom = x + width, y + height
        left, top = a * (x if a > 0 else right), b * (x if b > 0 else right)
        left, top = left + c * (y if c > 0 else bottom), top + d * (y if d > 0 else bottom)
        across, down = abs(a) * width + abs(c) * height, abs(b) * width + abs(d) * height
        return Box(left + e, top + f, across, down)


IDENTITY = Matrix()


def translate(x: float, y: float) -> Matrix:
    return Matrix(1, 0, 0, 1, x, y)


def scale(x: float, y: float | None = None) -> Matrix:
    return Matrix(a=x, d=x if y is None else y)


def rotate(degrees: float) -> Matrix:
    """Return a clockwise rotation. It is rounded, so that quarter turns are exact."""
    angle = math.radians(degrees)
    cos, sin = round(math.cos(angle), 12), round(math.sin(angle), 12)
    return Matrix(cos, sin, -sin, cos)


def unit_square_to(box: Box) -> Matrix:
    return Matrix(box.width, 0, 0, box.height, box.x, box.y)


def box_around(boxes: Iterable[Box | None]) -> Box | None:
    """Return the box that holds all those given, if there are any."""
    xs: list[float] = []
    ys: list[float] = []
    for x, y, width, height in filter(None, boxes):
        xs += x, x + width
        ys += y, y + height
    return Box.spanning(xs, ys) if xs else None


def turn_into(box: Box, size: Size, degrees: float) -> Matrix:
    """Return the transform that turns something of `size` and centres it in `box`."""
    return translate(*box.centre) @ rotate(degrees) @ translate(-size.width / 2, -size.height / 2)


def fit_into(box: Box, view: Box, *, cover: bool = False, anchor: Point = (0.5, 0.5)) -> Matrix:
    """Return the transform that scales `view` evenly to fit `box`, or with `cover` to fill it."""
    factor = (max if cover else min)(box.width / view.width, box.height / view.height)
    x = box.x + (box.width - view.width * factor) * anchor[0] - view.x * factor
    y = box.y + (box.height - view.height * factor) * anchor[1] - view.y * factor
    return Matrix(factor, 0, 0, factor, x, y)
