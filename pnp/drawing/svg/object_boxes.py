"""Measures SVG's object bounding box, to which gradients, masks and filters are fitted."""

from collections.abc import Iterator
from math import sqrt

from pnp.drawing.bounds import node_bounds
from pnp.drawing.geometry import Box, box_around
from pnp.drawing.model import Group, Image, Node, Shape, Text
from pnp.drawing.paths import Path


class ObjectBoxes:
    """The tight boxes of nodes, without their strokes, markers, clips or filters."""

    def __init__(self) -> None:
        self._known: dict[Node, Box | None] = {}

    def fix(self, node: Node, box: Box | None) -> None:
        """Give a node a box other than that of what it draws."""
        self._known[node] = box

    def share(self, node: Node, copy: Node) -> None:
        """Give a copy of a node whatever box was fixed for the original."""
        if node in self._known:
            self._known[copy] = self._known[node]

    def of(self, node: Node) -> Box | None:
        if node not in self._known:
            self._known[node] = self._measured(node)
        return self._known[node]

    def _measured(self, node: Node) -> Box | None:
        if isinstance(node, Shape):
            return path_box(node.path)
        if isinstance(node, Image):
            return Box(0, 0, node.width, node.height)
        if isinstance(node, Text):
            above, below = node.font.ascent * node.size, abs(node.font.descent) * node.size
            return Box(node.x, node.y - above, node.width, above + below)
        inner = box_around(map(self.of, node.children))
        return inner and node.transform.bounds(inner)


def inked_box(node: Node) -> Box | None:
    """Return the box round a drawing and its strokes, with nothing to spare."""
    if isinstance(node, Shape):
        box = path_box(node.path)
        return box.grown(node.stroke.width / 2) if box and node.stroke else box
    if not isinstance(node, Group) or node.appearance:
        return node_bounds(node)
    box = box_around(map(inked_box, node.children))
    if box and node.clip:
        box = box.within(path_box(node.clip) or box)
    return box and node.transform.bounds(box)


def path_box(path: Path) -> Box | None:
    """Return the smallest box that holds a path."""
    xs: list[float] = []
    ys: list[float] = []
    for verb, numbers in path.segments():
        if verb == "C":
            xs += _extremes(xs[-1], *numbers[::2])
            ys += _extremes(ys[-1], *numbers[1::2])
        xs += numbers[-2:-1]
        ys += numbers[-1:]
    return Box.around([(min(xs), min(ys)), (max(xs), max(ys))]) if xs else None


def _extremes(p0: float, p1: float, p2: float, p3: float) -> Iterator[float]:
    """Yield the values at which one coordinate of a cubic curve turns back."""
    a, b, c = p3 - 3 * p2 + 3 * p1 - p0, p2 - 2 * p1 + p0, p1 - p0
    if abs(a) < 1e-9:
        roots = [-c / (2 * b)] if b else []
    else:
        square = b * b - a * c
        roots = [(sign * sqrt(square) - b) / a for sign in (1, -1)] if square >= 0 else []
    yield from (p0 + 3 * c * t + 3 * b * t**2 + a * t**3 for t in roots if 0 < t < 1)
