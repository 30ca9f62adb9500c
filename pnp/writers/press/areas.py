"""The area of the page that an element may paint, as a shapely geometry."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from pnp.drawing.bounds import node_bounds
from pnp.drawing.geometry import Box, Matrix
from pnp.drawing.model import Group, Node, Shape, Text
from pnp.drawing.paths import Path, joined, polygon
from pnp.writers.press.elements import Element

_SPARE = 0.1
"""Millimetres all round, for a bitmap's soft edge and for curves that are taken as lines."""
_INTRICATE = 400
"""A shape with more segments, or a group with more children, is taken as its box."""


def area_of(element: Element) -> BaseGeometry:
    """Return an area that holds all of an element, and keeps close to its lines."""
    parts = shapely.union_all(list(_areas(element.node, element.matrix)))
    return parts.intersection(box_area(element.box))


def box_area(box: Box) -> shapely.Polygon:
    return shapely.box(box.x, box.y, box.right, box.bottom)


def bounds_of(area: BaseGeometry) -> Box:
    left, top, right, bottom = area.bounds
    return Box(left, top, right - left, bottom - top)


def outline_of(area: BaseGeometry) -> Path:
    """Return an area's edge, to be filled by the even-odd rule."""
    rings = shapely.get_rings(shapely.get_parts(area))
    return joined(polygon(ring.coords[:-1]) for ring in rings)


def _areas(node: Node, matrix: Matrix) -> Iterator[BaseGeometry]:
    if isinstance(node, Text):
        if points := list(node.outline().points()):
            yield _hull(Box.around(points), matrix)
    elif isinstance(node, Shape) and len(node.path.verbs) <= _INTRICATE:
        yield from _shape_areas(node, matrix)
    elif isinstance(node, Group) and not node.appearance and len(node.children) <= _INTRICATE:
        for child in node.children:
            yield from _areas(child, matrix @ node.transform)
    elif box := node_bounds(node):
        yield _hull(box, matrix)


def _shape_areas(shape: Shape, matrix: Matrix) -> Iterator[BaseGeometry]:
    for part in shape.path.transformed(matrix).parts():
        points = part.flattened(24)
        if shape.fill or shape.paint:
            yield _widened(shapely.MultiPoint(points).convex_hull, _SPARE)
        if stroke := shape.stroke:
            closing = points[:2] if part.verbs[-1] == "Z" else points[-1:]
            half = stroke.width * matrix.stretch / 2
            yield _widened(shapely.LineString(points + closing), half + _SPARE, stroke.mitre)


def _hull(box: Box, matrix: Matrix) -> BaseGeometry:
    corners = [matrix.apply(*corner) for corner in box.corners]
    return shapely.MultiPoint(corners).convex_hull.buffer(_SPARE / 2, join_style="mitre")


def _widened(area: BaseGeometry, by: float, mitre: float = 2) -> BaseGeometry:
    return area.buffer(by, cap_style="square", join_style="mitre", mitre_limit=max(2, mitre))
