"""Divides the mainland into Lands, each with its own stretch of coast."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.presets import layout
from pnp.maps.plane import (
    Positions,
    distances_to,
    lightened,
    line_through,
    lines_in,
    point_at,
    polygons_in,
    positions,
    resampled,
    simplified,
)
from pnp.units import Size

NEIGHBOURS = 50.0
"""The least distance, in mm, between two spots on one mass of ground."""


def divide_mainland(
    masses: Sequence[Polygon], count: int, size: Size, unfit: BaseGeometry, rng: Generator
) -> tuple[list[Point], list[LineString]]:
    """Return the spots of up to `count` Lands, and the borders between them."""
    inside = shapely.box(0, 0, *size).buffer(-2 * layout().border)
    outlines = [simplified(mass, 1.5) for mass in masses]
    coasts = [_stations(outline.boundary & inside) for outline in outlines]
    lengths = np.array([len(coast) for coast in coasts])
    shares = np.zeros(len(masses), dtype=int)
    for _ in range(count):
        shares[np.argmax(lengths / (shares + 0.7))] += 1
    spots: list[Point] = []
    borders: list[LineString] = []
    for mass, coast, share in zip(masses, coasts, shares, strict=True):
        found = _settle(mass, np.array_split(coast, share), unfit, rng) if share else []
        spots += found
        borders += _borders(mass, found, rng) if len(found) > 1 else []
    return spots, borders


def _stations(shore: BaseGeometry) -> Positions:
    stations = [resampled(positions(stretch), 7) for stretch in lines_in(shore)]
    return np.concatenate([np.empty(0, complex), *stations])


def _settle(
    mass: Polygon, stretches: list[Positions], unfit: BaseGeometry, rng: Generator
) -> list[Point]:
    """Return a spot behind each stretch of coast that has room, if possible for a temple."""
    left, bottom, right, top = mass.bounds
    sites = np.arange(int(left), right, 4) + 1j * np.arange(int(bottom), top, 4)[:, None]
    usable = mass - unfit
    shapely.prepare(usable)
    sites = sites[shapely.contains_xy(usable, sites.real, sites.imag)]
    coast = np.concatenate(stretches)
    sites = sites[np.abs(sites[:, None] - coast).min(axis=1) < 32]
    slack = 0.5
    room = distances_to(lightened(usable.boundary, slack), sites)
    cramped = 3 * np.maximum(0, layout().olympus_radius + 2 - room) + rng.normal(0, 1, len(sites))
    cramped[room < layout().spot_radius + slack] = np.inf
    spots = []
    for stretch in stretches:
        remoteness = cramped + np.abs(sites[:, None] - stretch).mean(axis=1)
        if np.isfinite(remoteness).any():
            spots.append(sites[remoteness.argmin()])
            cramped[np.abs(sites - spots[-1]) < NEIGHBOURS] = np.inf
    return [point_at(spot) for spot in spots]


def _borders(mass: Polygon, spots: list[Point], rng: Generator) -> list[LineString]:
    """Return lines halfway between the spots, unless one would cut off a cape."""
    outline = simplified(mass, 0.5).buffer(2.5, quad_segs=2)
    cells = shapely.voronoi_polygons(shapely.MultiPoint(spots), extend_to=outline, ordered=True)
    pieces = [piece for cell in shapely.get_parts(cells) for piece in polygons_in(cell & outline)]
    edges = {
        (i, j): pieces[i].boundary & pieces[j].buffer(0.001, quad_segs=1)
        for i, j in shapely.STRtree(pieces).query(pieces, "dwithin", 0.001).T
        if i < j
    }
    owners = _owners(pieces, spots, sorted(edges, key=lambda pair: -edges[pair].length))
    lines = [line for (i, j), e in edges.items() if owners[i] != owners[j] for line in lines_in(e)]
    wandering = [_wandering(line, rng) & mass for line in lines if line.length > 1]
    return [line for border in wandering for line in lines_in(border) if line.length > 0.5]


def _owners(
    pieces: list[Polygon], spots: list[Point], neighbours: list[tuple[int, int]]
) -> dict[int, int]:
    """Return the spot that each piece goes with.

    One that holds none follows its first owned neighbour.
    """
    owners = {
        i: n for i, p in enumerate(pieces) for n, spot in enumerate(spots) if p.contains(spot)
    }
    for _ in pieces:
        for i, j in neighbours:
            if (i in owners) != (j in owners):
                owners[i] = owners[j] = owners[i if i in owners else j]
    return owners


def _wandering(line: LineString, rng: Generator) -> LineString:
    """Return the line with a meander, its ends left where they are."""
    points = resampled(positions(line), 2.0)
    for roughness, smoothing in ((5.5, 30), (1.2, 2)):
        points[1:-1] += roughness * rng.standard_normal(2 * (len(points) - 2)).view(complex)
        for _ in range(smoothing):
            points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return line_through(points)
