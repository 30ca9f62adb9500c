"""Darkens the pale marks that stand on dark fills, which low ink is about to turn white."""

from collections import deque
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pnp.drawing.colours import Colour, colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import Group, Image, Node, Shape
from pnp.units import Size

_DARK = colour("#333333")
_CONTRAST = 0.25
"""How much lighter than its backdrop a mark must be, to be missed when it goes."""
_LARGEST = 0.5
"""The largest mark, as a share of the face. Anything larger is the ground inside a border."""
_REMEMBERED = 200
"""How many fills are searched for a mark's backdrop. The limit keeps large maps quick."""


class _Backdrop(NamedTuple):
    box: Box
    lightness: float
    hole: Box | None = None

    def is_behind(self, mark: Box) -> bool:
        return self.box.holds(mark) and not (self.hole and self.hole.holds(mark))


_Backdrops = deque[_Backdrop]
"""What has been painted, last first."""


class PaleMarks:
    """Darkens faces' pale marks. A shared node on the same kind of backdrop stays shared."""

    def __init__(self) -> None:
        self._shapes: dict[Shape, Shape] = {}
        self._groups: dict[tuple[Group, tuple[Node, ...]], Group] = {}

    def darkened(self, face: Group, size: Size) -> Group:
        """Return a face with its pale marks made dark."""
        largest = _LARGEST * size.width * size.height
        return self._group(face, IDENTITY, deque(maxlen=_REMEMBERED), largest)

    def _group(self, group: Group, outer: Matrix, behind: _Backdrops, largest: float) -> Group:
        matrix = outer if group.transform is IDENTITY else outer @ group.transform
        children = []
        for child in group.children:
            if isinstance(child, Group):
                child = self._group(child, matrix, behind, largest)
            elif isinstance(child, Shape) and child.path:
                child = self._shape(child, matrix, behind, largest)
            elif isinstance(child, Image):
                behind.appendleft(_Backdrop(matrix.bounds(Box(0, 0, child.width, child.height)), 0))
            children.append(child)
        if tuple(children) == group.children:
            return group
        if (key := (group, tuple(children))) not in self._groups:
            self._groups[key] = replace(group, children=key[1])
        return self._groups[key]

    def _shape(self, shape: Shape, matrix: Matrix, behind: _Backdrops, largest: float) -> Shape:
        fill, stroke = shape.fill, shape.stroke
        paints = [paint for paint in (fill, stroke and stroke.colour) if paint and _solid(paint)]
        pale = bool(paints) and all(map(_vanishes, paints))
        if not (pale or (fill and _solid(fill))):
            return shape
        box, lost = matrix.bounds(_extent(shape)), False
        if pale and box.width * box.height < largest:
            backdrop = next((each.lightness for each in behind if each.is_behind(box)), 1)
            lost = max(paint.lightness for paint in paints) - backdrop > _CONTRAST
        if fill and _solid(fill):  # a vital fill stays dark, so nothing on it is lost
            lightness = 1 if fill.role == "vital" else fill.lightness
            behind.appendleft(
                _Backdrop(box, lightness, (hole := _hole(shape)) and matrix.bounds(hole))
            )
        if not lost:
            return shape
        if shape not in self._shapes:
            pen = None if fill and _solid(fill) else stroke and stroke._replace(colour=_DARK)
            self._shapes[shape] = Shape(shape.path, None if pen else _DARK, pen, shape.even_odd)
        return self._shapes[shape]


def _solid(paint: Colour) -> bool:
    return paint.opacity >= 0.6


def _vanishes(paint: Colour) -> bool:
    return paint.lightness > 0.8 and (paint.role == "ground" or paint.lightness > 0.9)


@lru_cache(maxsize=4096)
def _extent(shape: Shape) -> Box:
    return shape.path.extent()


@lru_cache(maxsize=4096)
def _hole(shape: Shape) -> Box | None:
    """Return the opening of a shape that is a frame."""
    if not shape.even_odd or len(parts := shape.path.parts()) != 2:
        return None
    inner, outer = sorted((part.extent() for part in parts), key=lambda box: box.width)
    return inner if outer.holds(inner) else None
