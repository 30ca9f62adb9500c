"""Finds what would print wrong in a drawing, so that the build can stop and name it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from pnp.drawing.geometry import IDENTITY, Matrix, Point
from pnp.drawing.model import Filtered, Flaw, Group, Image, Text
from pnp.drawing.parts import parts_of
from pnp.drawing.text import with_printed_size
from pnp.pieces.model import Contour, outline
from pnp.units import INCH, Size

LEAST_DPI = 150

_COARSE_ADVICE = "Use a larger one, or an SVG."
_DESCENT = 0.2
"""Ems that letters such as g and y reach below the baseline."""
_DESCENDER = re.compile("[gjpqy]")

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
        """Add a group's flaws to `found`, and return whether it held anything to check."""
        matrix = outer if group.transform is IDENTITY else outer @ group.transform
        source = group.source or source
        if lively := bool(group.flaws):
            zoom = hypot(matrix.c, matrix.d)
            found += [with_printed_size(flaw, zoom)._replace(source=source) for flaw in group.flaws]
            if any(flaw.fatal for flaw in group.flaws):
                zone = None  # text that overflows is bound to stray, and one message is enough
        if group.mask or group.appearance:
            return self._walk_effects(group, outer, zone, source, found) or lively
        texts = []
        for child in group.children:
            if isinstance(child, Group):
                lively |= child not in self._inert and self._walk(
                    child, matrix, zone, source, found
                )
            elif isinstance(child, Text):
                texts.append(child)
            elif isinstance(child, Image):
                found += [Flaw(message, source=source) for message in _blurred(child, matrix)]
                lively = True
            elif child.pattern or (child.stroke and child.stroke.paint):
                for tile, place in parts_of(child):
                    lively |= self._walk(Group((tile,), place), matrix, None, source, found)
        if texts and zone:
            found += [Flaw(message, source=source) for message in _strays(texts, matrix, zone)]
        if not (lively or texts):
            self._inert.add(group)
        return lively or bool(texts)

    def _walk_effects(
        self, group: Group, outer: Matrix, zone: Zone | None, source: str, found: list[Flaw]
    ) -> bool:
        """Check a masked or filtered group. Its mask, and what it blurs, may be coarse pictures."""
        shown, inner, soft = group.appearance, list[Flaw](), list[Flaw]()
        blurred = isinstance(shown, Filtered) and shown.softness > 0
        body = Group(group.children, group.transform)
        lively = self._walk(body, outer, zone, source, soft if blurred else inner)
        pictures = [step.picture for step in shown.steps] if isinstance(shown, Filtered) else []
        others = Group(tuple(filter(None, [group.mask, *pictures])), group.transform)
        lively |= self._walk(others, outer, None, source, soft)
        found += [*inner, *(flaw for flaw in soft if not flaw.message.endswith(_COARSE_ADVICE))]
        return lively


def _blurred(image: Image, matrix: Matrix) -> Iterator[str]:
    dpi = INCH / max(hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d), 1e-9)
    if round(dpi) < LEAST_DPI:
        name = "" if isinstance(image.source, bytes) else f"{image.source.name}: "
        yield (
            f"{name}a picture of {image.width} × {image.height} pixels prints at {dpi:.0f} dpi, "
            f"and looks blurred under {LEAST_DPI}. {_COARSE_ADVICE}"
        )


def _strays(texts: Sequence[Text], matrix: Matrix, zone: Zone) -> Iterator[str]:
    edges, least = _seen_from(matrix, zone), zone.margin - 0.05
    for text in texts:
        left, right = text.x, text.x + text.width - text.tracking * text.size
        top = text.y - text.font.cap_height * text.size
        bottom = text.y + _DESCENT * text.size if _DESCENDER.search(text.string) else text.y
        for a, b, c in edges:
            if a * (left if a > 0 else right) + b * (top if b > 0 else bottom) + c < least:
                where = f"within {zone.margin:g} mm of the cut" if zone.margin else "off the piece"
                yield f"'{text.string.strip()[:40]}' is outside the safe zone: it runs {where}."
                break


@lru_cache(maxsize=256)
def _seen_from(matrix: Matrix, zone: Zone) -> list[_Edge]:
    """Return a zone's edges in a drawing's own coordinates. Distances stay millimetres."""
    xx, xy, yx, yy, x, y = matrix
    return [(a * xx + b * xy, a * yx + b * yy, a * x + b * y + c) for a, b, c in zone.edges]


def _edge(start: Point, end: Point, inside: Point) -> _Edge:
    a, b = start[1] - end[1], end[0] - start[0]
    c = -a * start[0] - b * start[1]
    length = hypot(a, b) * (1 if a * inside[0] + b * inside[1] + c > 0 else -1)
    return a / length, b / length, c / length
