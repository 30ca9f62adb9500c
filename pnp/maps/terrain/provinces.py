"""Divides the mainland into Lands, each behind its own stretch of coast."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.maps.plane import Positions, line_through, lines_in, polygons_in, positions, resampled
from pnp.maps.presets import layout
from pnp.maps.terrain.spots import spot_on
from pnp.units import Size

HINTERLAND = 42.0
"""How far from its coast a Land's spot may reach, in mm."""


def divide_mainland(
    masses: Sequence[Polygon], count: int, size: Size, unfit: BaseGeometry, rng: Generator
) -> tuple[list[Point], list[LineString]]:
    """The spots of up to `count` Lands, and the borders between them."""
    inside = shapely.box(0, 0, *size).buffer(-layout().border)
    coasts = [_coast(mass, inside) for mass in masses]
    lengths = np.array([len(coast) for coast in coasts])
    shares = np.zeros(len(masses), dtype=int)
    for _ in range(count):
        shares[np.argmax(lengths / (shares + 0.7))] += 1
    spots: list[Point] = []
    borders: list[LineString] = []
    for mass, coast, share in zip(masses, coasts, shares, strict=True):
        if share:
            found, lines = _divide(mass, coast, share, unfit, rng)
            spots += found
            borders += lines
    return spots, borders


def _coast(mass: Polygon, inside: Polygon) -> Positions:
    """Stations along the shore of a mass, in order."""
    stretches = lines_in(mass.exterior.simplify(2) & inside)
    stations = [resampled(positions(stretch), 7)[1:] for stretch in stretches]
    return np.concatenate([np.empty(0, complex), *stations])


def _divide(
    mass: Polygon, coast: Positions, count: int, unfit: BaseGeometry, rng: Generator
) -> tuple[list[Point], list[LineString]]:
    """Give each inland point to the nearest stretch of coast, as a watershed would."""
    stations = shapely.multipoints(np.column_stack([coast.real, coast.imag]))
    cells = shapely.get_parts(
        shapely.voronoi_polygons(stations, extend_to=mass.buffer(20).envelope, ordered=True)
    )
    cuts = (np.arange(1, count) + rng.uniform(-0.15, 0.15, count - 1)) * len(coast) / count
    regions = [shapely.union_all(group) for group in np.split(cells, cuts.astype(int))]
    shared = [a.boundary & b.boundary for i, a in enumerate(regions) for b in regions[:i]]
    near_mass = mass.simplify(1).buffer(6, quad_segs=2)
    watersheds = [line for edge in shared for line in lines_in(edge & near_mass)]
    borders = [
        border
        for line in watersheds
        for border in lines_in(_wandering(line, rng) & mass)
        if border.length > 3
    ]
    seaboard = stations.buffer(HINTERLAND, quad_segs=3)
    fences = shapely.MultiLineString(borders).buffer(0.5, quad_segs=1)
    provinces = polygons_in(mass - fences)[:count]
    found = [spot_on(province & seaboard, unfit) for province in provinces]
    if any(radius < layout().spot_radius for _, radius in found) or len(found) < count:
        return _divide(mass, coast, count - 1, unfit, rng) if count > 1 else ([], [])
    return [spot for spot, _ in found], borders


def _wandering(line: LineString, rng: Generator) -> LineString:
    """The line with its corners rounded and a gentle meander, its ends left where they are."""
    points = resampled(positions(line), 2.0)
    points[1:-1] += rng.normal(0, 2.2, (len(points) - 2, 2)) @ np.array([1, 1j])
    for _ in range(6):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return line_through(points)
