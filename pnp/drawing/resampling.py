"""Gives each picture file in some drawings the pixels that it needs at its printed size."""

from collections.abc import Callable, Iterable
from math import ceil, floor, hypot
from typing import NamedTuple, cast

from pnp.drawing.bitmaps.model import Bitmap
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import Flaw, Group, Image, Node
from pnp.drawing.parts import drawings_in, parts_of, with_parts
from pnp.errors import InputError
from pnp.units import INCH

DEFAULT_DPI = 300

_FAR_FINER = 1.5
"""A picture with fewer than this many times the pixels that it needs, each way, is left alone."""
_SPARE = 2
"""Pixels kept beyond a clip, for viewers that smooth."""


class _Need(NamedTuple):
    across: float
    down: float
    """The most millimetres that one of the picture's pixels is printed at."""
    seen: Box
    """The part of it that no clip hides."""


class Resampler:
    """Makes one copy of each picture, for the largest of its uses. Shared nodes stay shared.

    The drawings are in millimetres. A `dpi` of 0 keeps every pixel.
    """

    def __init__(self, drawings: Iterable[Group], dpi: float) -> None:
        self._dpi = dpi
        self._holding: dict[Node, bool] = {}
        self._needs: dict[Bitmap, _Need] = {}
        self._copies: dict[Bitmap, Node] = {}
        self._done: dict[Node, Node] = {}
        self.flaws: list[Flaw] = []
        """A flaw for each picture that turned out to be damaged."""
        for drawing in dict.fromkeys(drawings):
            self._measure(drawing, IDENTITY, None)
        self.has_files = bool(self._needs)

    def prepare(self, progress: Callable[[str], None]) -> None:
        """Make every copy now, one at a time, and say how far it has got."""
        for done, bitmap in enumerate(self._needs):
            progress(f"Preparing pictures ({done + 1} of {len(self._needs)})")
            self._copy(bitmap)

    def resampled(self, group: Group) -> Group:
        """Return one of the drawings, with its pictures ready to print."""
        return cast(Group, self._node(group))

    def _node(self, node: Node) -> Node:
        if not self._holds_files(node):
            return node
        if node not in self._done:
            bitmap = _file_of(node)
            self._done[node] = self._copy(bitmap) if bitmap else with_parts(node, self._node)
        return self._done[node]

    def _holds_files(self, node: Node) -> bool:
        if not (parts := drawings_in(node)):
            return bool(_file_of(node))
        if (holds := self._holding.get(node)) is None:
            holds = self._holding[node] = any(map(self._holds_files, parts))
        return holds

    def _measure(self, node: Node, outer: Matrix, window: Box | None) -> None:
        """Record the resolution and the visible part that each picture under a node needs.

        `window` is what the clips leave visible, in the parent's coordinates.
        """
        if not self._holds_files(node):
            return
        if bitmap := _file_of(node):
            seen = _common(Box(0, 0, bitmap.width, bitmap.height), window)
            need = _Need(hypot(outer.a, outer.b), hypot(outer.c, outer.d), seen)
            self._needs[bitmap] = _both(need, self._needs.get(bitmap, need))
        elif not isinstance(node, Group) or node.appearance:
            window = None  # a pattern or a filter may bring any part into view
        else:
            window = window and _before(node.transform, window)
            if node.clip:
                window = _common(node.clip.extent(), window)
        for part, place in parts_of(node):
            self._measure(part, outer @ place, window)

    def _copy(self, bitmap: Bitmap) -> Node:
        if bitmap not in self._copies:
            try:
                self._copies[bitmap] = _copy(bitmap, self._needs[bitmap], self._dpi)
            except InputError as error:
                self.flaws.append(Flaw(str(error)))
                self._copies[bitmap] = Group(flaws=(self.flaws[-1],))
        return self._copies[bitmap]


def _file_of(node: Node) -> Bitmap | None:
    return node.source if isinstance(node, Image) and isinstance(node.source, Bitmap) else None


def _copy(bitmap: Bitmap, need: _Need, dpi: float) -> Node:
    from pnp.drawing.bitmaps.copies import Reduction, format_of, printable_copy

    shares = [min(1, length * dpi / INCH) for length in (need.across, need.down)]
    if not dpi or shares[0] * shares[1] * _FAR_FINER**2 > 1:
        return Image(printable_copy(bitmap), bitmap.format, bitmap.width, bitmap.height)
    width, left, right = _span(bitmap.width, shares[0], need.seen.x, need.seen.right)
    height, top, bottom = _span(bitmap.height, shares[1], need.seen.y, need.seen.bottom)
    data = printable_copy(bitmap, Reduction((width, height), (left, top, right, bottom)))
    # It keeps the original's units, so that preflight goes on speaking of the original.
    x, y = bitmap.width / width, bitmap.height / height
    part = Box(left * x, top * y, (right - left) * x, (bottom - top) * y)
    image = Image(data, format_of(data), round(part.width), round(part.height))
    place = Matrix(part.width / image.width, 0, 0, part.height / image.height, part.x, part.y)
    return Group((image,), place)


def _span(pixels: int, share: float, start: float, end: float) -> tuple[int, int, int]:
    """Return a side's new length in pixels, and the start and end of the part that is kept."""
    length = max(1, ceil(pixels * share - 0.01))
    first = min(length - 1, max(0, floor(start * length / pixels) - _SPARE))
    return length, first, max(first + 1, min(length, ceil(end * length / pixels) + _SPARE))


def _both(one: _Need, other: _Need) -> _Need:
    seen = Box.around([*one.seen.corners, *other.seen.corners])
    return _Need(max(one.across, other.across), max(one.down, other.down), seen)


def _common(box: Box, other: Box | None) -> Box:
    if other is None:
        return box
    x, y = max(box.x, other.x), max(box.y, other.y)
    right, bottom = min(box.right, other.right), min(box.bottom, other.bottom)
    return Box(x, y, max(0, right - x), max(0, bottom - y))


def _before(transform: Matrix, box: Box) -> Box | None:
    """Return the bounding box of what a transform maps into `box`."""
    inverse = transform.inverse()
    return inverse.bounds(box) if inverse else None
