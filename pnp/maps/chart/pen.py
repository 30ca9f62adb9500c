"""From arrays of positions and Shapely's shapes to paths, rounded to keep the files small."""

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box, Matrix
from pnp.drawing.model import Group, Node
from pnp.drawing.paths import Path, Segment, joined
from pnp.maps.plane import Floats, Positions, positions, unit

PLACES = 2


def trace(points: Positions | list[complex], *, closed: bool = False) -> Path:
    xs, ys = (np.round(part, PLACES).tolist() for part in (np.real(points), np.imag(points)))
    segments: list[Segment] = [("L", point) for point in zip(xs, ys, strict=True)]
    if not segments:
        return Path()
    segments[0] = ("M", segments[0][1])
    return Path((*segments, ("Z", ())) if closed else tuple(segments))


def strokes(*stations: Positions) -> Path:
    """Many short lines at once: the nth runs through the nth position of each array."""
    points = np.column_stack(stations).ravel().round(PLACES)
    verbs = ["M", *["L"] * (len(stations) - 1)] * len(stations[0])
    pairs = zip(points.real.tolist(), points.imag.tolist(), strict=True)
    return Path(tuple(zip(verbs, pairs, strict=True)))  # type: ignore[arg-type]


def outline(shape: BaseGeometry | Iterable[BaseGeometry]) -> Path:
    """Every line and ring of a shape. Holes wind the other way, so any fill rule leaves them."""
    shapes = [shape] if isinstance(shape, BaseGeometry) else list(shape)
    parts = shapely.get_parts(shapely.get_parts(np.array(shapes, dtype=object)))
    rings = shapely.get_rings(shapely.orient_polygons(parts))
    lines = parts[shapely.get_dimensions(parts) == 1]
    return joined(
        [trace(positions(ring)[:-1], closed=True) for ring in rings]
        + [trace(positions(line)) for line in lines]
    )


def stamp(glyph: Node, where: complex, size: float = 1, heading: complex = 1) -> Group:
    """A glyph with its origin at `where`. However often it is stamped, it is stored once."""
    turn = size * heading
    a, b, x, y = (round(float(n), PLACES) for n in (turn.real, turn.imag, where.real, where.imag))
    return Group((glyph,), Matrix(a, b, -b, a, x, y))


def smoothed(points: Positions, passes: int) -> Positions:
    """A line with its corners rounded off and its ends left where they are."""
    points = points.copy()
    for _ in range(passes):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points


def tangents(points: Positions) -> Positions:
    return unit(np.gradient(points))


def ribbon(points: Positions, widths: Floats) -> Positions:
    """The outline of a brush stroke that swells and thins."""
    aside = 0.5j * widths * tangents(points)
    return np.concatenate([points + aside, (points - aside)[::-1]])


def area_of(box: Box) -> shapely.Polygon:
    return shapely.box(box.x, box.y, box.right, box.bottom)
