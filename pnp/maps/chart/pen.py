"""From arrays of positions and Shapely's shapes to paths, rounded to keep the files small."""

from collections.abc import Iterable

import contourpy
import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box, Matrix
from pnp.drawing.model import Group, Node
from pnp.drawing.paths import Path
from pnp.maps.plane import Flags, Floats, Positions, tangents

PLACES = 2
_FINE = 10**PLACES


def trace(points: Positions | list[complex], *, closed: bool = False) -> Path:
    if len(points) == 0:
        return Path()
    return Path(_verbs(len(points)) + "Z" * closed, _numbers(np.asarray(points, dtype=complex)))


def strokes(*stations: Positions) -> Path:
    """Return many short lines at once: the nth runs through the nth position of each array."""
    verbs = _verbs(len(stations)) * len(stations[0])
    return Path(verbs, _numbers(np.column_stack(stations).ravel()))


def _verbs(points: int) -> str:
    return "M".ljust(points, "L")


def _numbers(points: Positions) -> tuple[float, ...]:
    rounded = np.rint(_FINE * np.ascontiguousarray(points, complex).view(float)) / _FINE
    return tuple(rounded.tolist())


def outline(shape: BaseGeometry | Iterable[BaseGeometry], places: int = PLACES) -> Path:
    """Return every line and ring of a shape.

    Holes wind the other way, so any fill rule leaves them.
    """
    shapes = [shape] if isinstance(shape, BaseGeometry) else list(shape)
    parts = shapely.get_parts(shapely.get_parts(np.array(shapes, dtype=object)))
    rings = shapely.get_rings(shapely.orient_polygons(parts))
    lines = parts[shapely.get_dimensions(parts) == 1]
    closed = shapely.get_num_coordinates(rings)
    verbs = [_verbs(count - 1) + "Z" for count in closed.tolist()]
    verbs += map(_verbs, filter(None, shapely.get_num_coordinates(lines).tolist()))
    points = shapely.get_coordinates(np.append(rings, lines)).round(places).view(complex).ravel()
    return Path("".join(verbs), _numbers(np.delete(points, closed.cumsum() - 1)))


def stamp(glyph: Node, where: complex, size: float = 1, heading: complex = 1) -> Group:
    """Return a glyph with its origin at `where`. However often it is stamped, it is stored once."""
    turn, x, y = complex(size * heading), float(where.real), float(where.imag)
    a, b = round(turn.real * _FINE) / _FINE, round(turn.imag * _FINE) / _FINE
    return Group((glyph,), Matrix(a, b, -b, a, round(x * _FINE) / _FINE, round(y * _FINE) / _FINE))


def back_to_front(stamps: Iterable[Group]) -> Group:
    """Return stamped things from the back to the front, so that the nearer hide the farther."""
    return Group(tuple(sorted(stamps, key=lambda thing: thing.transform.f)))


def smoothed(points: Positions, passes: int) -> Positions:
    """Return a line with its corners rounded off and its ends left where they are."""
    points = points.copy()
    for _ in range(passes):
        sums = points[:-1] + points[1:]
        points[1:-1] = (sums[:-1] + sums[1:]) * 0.25
    return points


def ribbon(points: Positions, widths: Floats) -> Positions:
    """Return the outline of a brush stroke that swells and thins."""
    aside = 0.5j * widths * tangents(points)
    return np.concatenate([points + aside, (points - aside)[::-1]])


def area_of(box: Box) -> shapely.Polygon:
    return shapely.box(box.x, box.y, box.right, box.bottom)


def above(field: Floats, level: float, step: int = 1) -> Path:
    """Return the outline of where a field stands above a level. Fill it by the even-odd rule.

    A smooth field need only be looked at every `step` pixels.
    """
    padded = np.pad(field[::step, ::step], 1, constant_values=level - 1)
    contours = contourpy.contour_generator(z=padded).lines(level)
    rings = [shapely.linestrings(step * (np.asarray(xy) - 1) + 0.5) for xy in contours]
    kept = np.array([ring for ring in rings if shapely.length(ring) > 12], dtype=object)
    return outline(shapely.simplify(kept, 0.2, preserve_topology=False), places=1)


def level_lines(within: Flags, top: float, pitch: float, ragged: float, rng: Generator) -> Path:
    """Return level lines across the marked pixels, with their ends moved by up to `ragged`."""
    ys = np.arange(top + 0.5, len(within), pitch)
    edges = np.diff(np.pad(within[ys.astype(int)], ((0, 0), (1, 1))).astype(np.int8))
    (rows, lefts), (_, rights) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    starts, ends = (
        (xs + rng.uniform(-ragged, ragged, len(xs))).round(1) + 1j * ys[rows]
        for xs in (lefts, rights)
    )
    return strokes(starts.astype(complex), ends.astype(complex))
