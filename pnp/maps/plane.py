"""Positions on the board as complex numbers, x + yj, and conversions to and from Shapely.

A heading is then a number of length 1, and turning is multiplying.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, cast

import numpy as np
import shapely
from numpy.random import Generator
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Point, Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from pnp.units import Size

Positions = NDArray[np.complexfloating[Any, Any]]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def positions(shape: BaseGeometry | Iterable[BaseGeometry]) -> Positions:
    """Return the vertices of one shape or of several."""
    xy = shapely.get_coordinates(shape if isinstance(shape, BaseGeometry) else list(shape))
    return xy.view(complex).ravel()


def positions_of_each(shapes: Sequence[BaseGeometry] | NDArray[np.object_]) -> list[Positions]:
    """Return the vertices of each shape. It is quicker than asking for one shape's at a time."""
    shapes = np.array(shapes, dtype=object)
    vertices, ends = positions(shapes), shapely.get_num_coordinates(shapes).cumsum().tolist()
    return [vertices[start:end] for start, end in pairwise([0, *ends])]


def position(point: Point) -> complex:
    return complex(point.x, point.y)


def point_at(where: complex) -> Point:
    return Point(where.real, where.imag)


def points_at(where: Positions) -> NDArray[np.object_]:
    return np.asarray(shapely.points(where.real, where.imag))


def line_through(vertices: Positions | list[complex]) -> LineString:
    return cast(LineString, shapely.linestrings(np.array(vertices, complex)[:, None].view(float)))


def distances_along(vertices: Positions) -> Floats:
    """Return the distance along a line of each of its vertices."""
    return np.concatenate([[0.0], np.abs(vertices[1:] - vertices[:-1]).cumsum()])


def resampled(vertices: Positions, spacing: float) -> Positions:
    """Return evenly spaced positions along a line, both ends included, at most `spacing` apart."""
    along = distances_along(vertices)
    steps = max(1, ceil(along[-1] / spacing))
    stations = np.arange(steps + 1) * (along[-1] / steps)
    stations[-1] = along[-1]
    return np.asarray(np.interp(stations, along, vertices))


def distances_to(lines: BaseGeometry, where: Positions) -> Floats:
    """Return the distance from each position to some lines, or NaN if there are none."""
    shapely.prepare(lines)  # `shortest_line` then uses an index, which `distance` never does
    return np.asarray(shapely.length(shapely.shortest_line(lines, points_at(where))))


def distances_to_ground(ground: Sequence[BaseGeometry], where: Positions) -> Floats:
    """Return the distance from each position to lines, and to polygons that do not overlap."""
    shapes = np.array(ground, dtype=object)
    is_area = shapely.get_dimensions(shapes) == 2
    areas = shapely.multipolygons(shapes[is_area]) or MultiPolygon()
    shores = shapely.multilinestrings([*shapes[~is_area], *shapely.get_rings(shapes[is_area])])
    return np.where(
        shapely.contains_xy(areas, where.real, where.imag), 0, distances_to(shores, where)
    )


def dotted(shape: BaseGeometry, spacing: float) -> Positions:
    """Return positions along a shape's lines, at most `spacing` apart."""
    return positions(shape.segmentize(spacing))


def distances_to_dots(dots: Positions, where: Positions, reach: float) -> Floats:
    """Return the distance from each position to the nearest dot, up to `reach`."""
    for axis in (np.real, np.imag) if len(where) else ():
        low, high = axis(where).min() - reach, axis(where).max() + reach
        dots = dots[(axis(dots) > low) & (axis(dots) < high)]
    offsets = dots.astype(np.complex64)[:, None] - where.astype(np.complex64)
    return np.asarray(np.abs(offsets).min(axis=0, initial=reach), float)


def lightened(shape: BaseGeometry, tolerance: float) -> BaseGeometry:
    """Return a shape with fewer vertices. It is quicker than `simplify`, but lines may cross."""
    return shape.simplify(tolerance, preserve_topology=False)


def simplified(polygon: Polygon, tolerance: float) -> Polygon:
    """Return a valid polygon with fewer vertices, in half the time that `simplify` takes.

    Its care that lines never cross is slow, so a long outline gets it only if it needs it.
    """
    rings = shapely.get_rings(polygon)
    if len(rings) == 1 and len(shell := shapely.get_coordinates(rings)) > 30:
        ring = lightened(rings[0], tolerance)
        if len(xy := shapely.get_coordinates(ring)) > 5 and ring.is_simple:
            # A ring that has lost its first vertex starts at the one before, as in `simplify`.
            xy = xy if (xy[0] == shell[0]).all() else np.roll(xy[:-1], 1, axis=0)
            return cast(Polygon, shapely.polygons(xy))
    return cast(Polygon, polygon.simplify(tolerance))


def scattered(size: Size, count: int, rng: Generator) -> Positions:
    """Return random places on a board."""
    return rng.uniform(0, size.width, count) + 1j * rng.uniform(0, size.height, count)


def unit(vectors: Positions) -> Positions:
    return np.asarray(vectors / np.maximum(np.abs(vectors), 1e-9))


def tangents(points: Positions) -> Positions:
    """Return the heading of a line at each of its vertices."""
    steps = np.empty_like(points)
    steps[1:-1] = points[2:] - points[:-2]
    steps[0], steps[-1] = points[1] - points[0], points[-1] - points[-2]
    return unit(steps)


def placed(shape: MultiPolygon, where: complex, heading: complex) -> MultiPolygon:
    """Move a shape from the origin to `where`, turned and scaled by a heading."""
    cos, sin = heading.real, heading.imag
    return affine_transform(shape, [cos, -sin, sin, cos, where.real, where.imag])


def polygons_in(shape: BaseGeometry) -> list[Polygon]:
    """Return the polygons that a shape consists of, the largest first."""
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, Polygon)]
    return sorted((part for part in parts if not part.is_empty), key=lambda part: -part.area)


def without_holes(polygon: Polygon, largest: float) -> Polygon:
    """Return a polygon with its holes filled, up to an area of `largest`."""
    return Polygon(polygon.exterior, [r for r in polygon.interiors if Polygon(r).area > largest])


def lines_in(shape: BaseGeometry) -> list[LineString]:
    """Return the lines that a shape consists of, joined end to end where they meet."""
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, LineString)]
    joined = shapely.line_merge(shapely.MultiLineString([p for p in parts if not p.is_empty]))
    return list(shapely.get_parts(joined))


def xy_text(where: complex) -> str:
    """Return a position for a message, such as `(12, 40)`."""
    return f"({where.real:.0f}, {where.imag:.0f})"
