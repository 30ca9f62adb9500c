"""Adds bleed to art that stops exactly at the trim."""

import re
from dataclasses import replace
from itertools import pairwise

from pnp.drawing.bounds import node_bounds
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import Filtered, Group, Image, Node, Shape, Text
from pnp.drawing.paths import Path, rectangle

_FOUR_SIDES = re.compile("ML{3,4}Z?")
_NEAR = 0.002
"""How near an edge counts as on it, as a share of the piece's size."""


class BleedExtender:
    """Extends plain rectangles and mirrors a picture that fills the face. Shared nodes stay so."""

    def __init__(self) -> None:
        self._done: dict[tuple[Node, Box], Node] = {}

    def node(self, node: Node, trim: Box) -> Node:
        if not isinstance(node, (Group, Shape)) or _stays_as_it_is(node, trim):
            return node
        if (bled := self._done.get((node, trim))) is None:
            bled = _extended(node, trim) if isinstance(node, Shape) else self.group(node, trim)
            self._done[node, trim] = bled
        return bled

    def group(self, group: Group, trim: Box) -> Group:
        if _is_picture(group):
            return _mirrored(group, trim, group) if _fills(node_bounds(group), trim) else group
        a, b, c, d, x, y = group.transform
        if b or c or a <= 0 or d <= 0:
            return group
        inner = trim
        if group.transform != IDENTITY:
            inner = Box((trim.x - x) / a, (trim.y - y) / d, trim.width / a, trim.height / d)
        # Figma clips a drawing to its frame, which would leave the bleed white.
        shown, clip = group.appearance, group.clip
        if clip and _fills(_as_rectangle(clip), inner):
            clip = None
        elif clip and not shown:
            return group
        if isinstance(shown, Filtered):
            if _fills(shown.region, inner):
                return _mirrored(replace(group, children=()), trim, group)
            if (source := self.node(shown.source, inner)) is not shown.source:
                shown = replace(shown, source=source)
        children = tuple([self.node(child, inner) for child in group.children])
        mask = group.mask and self.group(group.mask, inner)
        bled = children, clip, mask, shown
        if bled == (group.children, group.clip, group.mask, group.appearance):
            return group
        return replace(group, children=children, clip=clip, mask=mask, appearance=shown)


def _extended(shape: Shape, trim: Box) -> Shape:
    if not (box := _as_rectangle(shape.path)):
        return shape
    far = max(trim.size)
    left, top, right, bottom = (far * flush for flush in _flush(box, trim))
    wider = Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
    return shape if wider == box else replace(shape, path=rectangle(wider))


def _as_rectangle(path: Path) -> Box | None:
    if not _FOUR_SIDES.fullmatch(path.verbs):
        return None
    points = list(path.points())
    upright = all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise([*points, points[0]]))
    xs, ys = zip(*points, strict=True)
    cornered = (len(set(points)), len(set(xs)), len(set(ys))) == (4, 2, 2)
    return Box.around(points) if upright and cornered else None


def _flush(box: Box, trim: Box) -> list[bool]:
    """Return whether a box's left, top, right and bottom lie on the trim's."""
    gaps = box.x - trim.x, box.y - trim.y, box.right - trim.right, box.bottom - trim.bottom
    near = _NEAR * max(trim.width, trim.height)
    return [abs(gap) < near for gap in gaps]


def _fills(box: Box | None, trim: Box) -> bool:
    return box is not None and all(_flush(box, trim))


def _stays_as_it_is(node: Group | Shape, trim: Box) -> bool:
    """Return True for what plainly needs no bleed: a curve, text, or an icon far from the edge."""
    if isinstance(node, Shape):
        return bool(node.stroke) or not _FOUR_SIDES.fullmatch(node.path.verbs)
    if isinstance(node.bounds, Box):  # as they are known for any picture
        return trim.holds(node.bounds, -_NEAR * max(trim.width, trim.height))
    return {*map(type, node.children)} <= {Text}


def _is_picture(node: Node) -> bool:
    while isinstance(node, Group) and len(node.children) == 1:
        node = node.children[0]
    return isinstance(node, Image)


def _mirrored(picture: Group, trim: Box, middle: Group) -> Group:
    """Return `middle`, ringed by eight mirror images of a picture."""
    across = [(-1, 2 * trim.x), (-1, 2 * trim.right), (1, 0)]
    down = [(-1, 2 * trim.y), (-1, 2 * trim.bottom), (1, 0)]
    *ring, _ = (Group((picture,), Matrix(a, 0, 0, d, x, y)) for a, x in across for d, y in down)
    return Group((*ring, Group((middle,))))
