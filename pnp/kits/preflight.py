"""Finds what would print wrong in a drawing, so that the build can stop and name it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from pnp.drawing.geometry import IDENTITY, Matrix, Point
from pnp.drawing.model import Flaw, Group, Image, Node, Text
from pnp.pieces.model import Contour, outline
from pnp.units import INCH, Size

LEAST_DPI = 150

_DESCENT = 0.2
"""Ems that letters such as g and y reach below the baseline."""

_Edge = tuple[float, float, float]
"""A line a·x + b·y + c = 0, where the left-hand side is the distance inside it."""


class Problem(NamedTuple):
    where: str
    message: str
    fatal: bool = True

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Zone(NamedTuple):
    """Where text is safe from the knife."""

    edges: Sequence[_Edge]
    margin: float


@lru_cache(maxsize=256)
def safe_zone(contour: Contour, size: Size, margin: float) -> Zone:
    corners = outline(contour, size).flattened(steps=4)
    sides = [
        (a, b)
        for a, b in pairwise([*corners, corners[0]])
        if hypot(a[0] - b[0], a[1] - b[1]) > 1e-6
    ]
    return Zone(tuple(_edge(a, b, (size.width / 2, size.height / 2)) for a, b in sides), margin)


class Inspector:
    """Remembers the groups that hold nothing to check, which most shared art does not."""

    def __init__(self) -> None:
        self._inert: set[Group] = set()

    def flaws(self, drawing: Group, zone: Zone | None) -> list[Flaw]:
        found: list[Flaw] = []
        self._walk(drawing, IDENTITY, zone, "", found)
        return found

    def _walk(
        self, group: Group, outer: Matrix, zone: Zone | None, source: str, found: list[Flaw]
    ) -> bool:
        """Adds a group's flaws to `found`, and says whether it held anything to check."""
        matrix = outer if group.transform is IDENTITY else outer @ group.transform
        source = group.source or source
        found += [flaw._replace(source=source) for flaw in group.flaws]
        if group.flaws:
            zone = None  # text that overflows is bound to stray, and one message is enough
        lively = bool(group.flaws)
        for child in group.children:
            if isinstance(child, Group):
                lively |= child not in self._inert and self._walk(
                    child, matrix, zone, source, found
                )
            elif isinstance(child, Text | Image):
                found += [Flaw(message, source=source) for message in _faults(child, matrix, zone)]
                lively = True
        if not lively:
            self._inert.add(group)
        return lively


def _faults(node: Node, matrix: Matrix, zone: Zone | None) -> Iterator[str]:
    if isinstance(node, Image):
        dpi = INCH / max(hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d), 1e-9)
        if round(dpi) < LEAST_DPI:
            yield (
                f"a picture of {node.width} × {node.height} pixels prints at {dpi:.0f} dpi, "
                f"and looks blurred under {LEAST_DPI}. Use a larger one, or an SVG."
            )
    elif isinstance(node, Text) and zone and _nearest(node, matrix, zone) < zone.margin - 0.05:
        where = f"within {zone.margin:g} mm of the cut" if zone.margin else "off the piece"
        yield f"'{node.string.strip()[:40]}' is outside the safe zone: it runs {where}."


def _nearest(text: Text, matrix: Matrix, zone: Zone) -> float:
    """How near the text comes to the cut."""
    descends = not set(text.string).isdisjoint("gjpqy")
    top, bottom = (
        text.y - text.font.cap_height * text.size,
        text.y + descends * _DESCENT * text.size,
    )
    right = text.x + text.width - text.tracking * text.size
    return min(
        [
            a * (text.x if a > 0 else right) + b * (top if b > 0 else bottom) + c
            for a, b, c in _seen_from(matrix, zone)
        ]
    )


@lru_cache(maxsize=256)
def _seen_from(matrix: Matrix, zone: Zone) -> list[_Edge]:
    """A zone's edges in a drawing's own coordinates. Distances stay millimetres."""
    xx, xy, yx, yy, x, y = matrix
    return [(a * xx + b * xy, a * yx + b * yy, a * x + b * y + c) for a, b, c in zone.edges]


def _edge(start: Point, end: Point, inside: Point) -> _Edge:
    a, b = start[1] - end[1], end[0] - start[0]
    c = -a * start[0] - b * start[1]
    length = hypot(a, b) * (1 if a * inside[0] + b * inside[1] + c > 0 else -1)
    return a / length, b / length, c / length
