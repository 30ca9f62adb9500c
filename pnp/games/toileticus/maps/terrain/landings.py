"""Chooses the stretches of shore where ships can land."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString

from pnp.games.toileticus.maps.model import OLYMPUS, Land, Landing, Map
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.profile import allowance
from pnp.games.toileticus.maps.waters import Waters
from pnp.maps.plane import (
    Integers,
    Positions,
    distances_along,
    line_through,
    point_at,
    polygons_in,
    position,
    positions,
    simplified,
    unit,
)

HEADLAND = 9.0
"""The least mountain, in mm, between one landing and the next."""
SHORE_PER_LANDING = 130.0
MOST_LANDINGS = 3
"""On one Land."""

Coast = list[Positions]
"""A Land's shore: runs of vertices, each with the sea on its right."""


def coasts(game_map: Map) -> list[Coast]:
    """Return the shore that belongs to each Land, within the chart's border and on the open sea."""
    return _coasts(replace(game_map, landings=()))


@lru_cache(maxsize=1)  # asked for before the landings are placed, and again for their repair
def _coasts(game_map: Map) -> list[Coast]:
    fences = shapely.MultiLineString(game_map.borders).buffer(HEADLAND / 3, quad_segs=1)
    inside = game_map.board.buffer(-2 * layout().border) - _closed_waters(game_map)
    found: dict[str, Coast] = {}
    for ground in game_map.ground:
        tenants = [land for land in game_map.lands if ground.intersects(land.spot)]
        if not tenants:
            continue
        provinces = polygons_in(ground - fences) if len(tenants) > 1 else [ground]
        rings = shapely.get_rings(shapely.orient_polygons(ground.segmentize(2)))
        for land in tenants:
            province = min(provinces, key=land.spot.distance)
            rivals = [position(t.spot) for t in tenants if province.intersects(t.spot)]
            own = (
                province.buffer(0.1, quad_segs=1) if len(tenants) > 1 else game_map.board
            ) & inside
            found[land.id] = [
                run for ring in rings for run in _runs(positions(ring), own, land, rivals)
            ]
    return [found[land.id] for land in game_map.lands]


def _closed_waters(game_map: Map) -> shapely.Geometry:
    """Return the waters, with their shores, whose mouths are too narrow for a route."""
    ground = [simplified(mass, 0.5) for mass in game_map.ground]
    water = game_map.board - shapely.disjoint_subset_union_all(ground)
    open_sea, *pools = polygons_in(water.buffer(-game_map.clearance, quad_segs=2)) or [
        game_map.board
    ]
    shores = shapely.MultiPolygon(pools).buffer(3 * game_map.clearance, quad_segs=2)
    if not pools:
        return shores
    return shores - open_sea.buffer(game_map.clearance + 1.5, quad_segs=2)


def _runs(ring: Positions, own: shapely.Geometry, land: Land, rivals: list[complex]) -> Coast:
    """Return the parts of a ring inside `own` that are nearer to this Land than to its rivals."""
    shapely.prepare(own)
    nearest = np.abs(ring[:, None] - np.array([position(land.spot), *rivals])).argmin(axis=1)
    mine = shapely.contains_xy(own, ring.real, ring.imag) & (nearest == 0)
    if mine.all():
        # Go round half as far again, so that a landing can lie across the ring's join.
        return [np.concatenate([ring, ring[1 : len(ring) // 2]])]
    first_gap = int(np.argmin(mine))
    ring, mine = np.roll(ring[:-1], -first_gap), np.roll(mine[:-1], -first_gap)
    runs = np.split(ring, np.flatnonzero(np.diff(mine)) + 1)[1::2]
    return [run for run in runs if len(run) > 1]


def with_landings(game_map: Map, waters: Waters, rng: Generator) -> Map:
    """Return the map with two or three landings on each Land, as far as there is room."""
    for land, coast in zip(game_map.lands, coasts(game_map), strict=True):
        length = sum(_once_round(run) for run in coast)
        for _ in range(int(np.clip(round(length / SHORE_PER_LANDING), 2, MOST_LANDINGS))):
            if landing := new_landing(game_map, waters, land, coast, rng):
                game_map = replace(game_map, landings=(*game_map.landings, landing))
    return game_map


def _once_round(run: Positions) -> float:
    """Return the length of a run, without the part of an island's shore that it goes over twice."""
    return float(distances_along(np.array(list(dict.fromkeys(run.tolist()))))[-1])


def new_landing(
    game_map: Map,
    waters: Waters,
    land: Land,
    coast: Coast,
    rng: Generator,
    facing: complex | None = None,
) -> Landing | None:
    """Return a landing on a free stretch that is open to the sea, if possible towards `facing`."""
    length = rng.uniform(*layout().landing_length) * layout().scale(game_map.size) ** 0.5
    length *= allowance(game_map.profile, "landings")
    stretches = [_stretches(coast, size) for size in (length, 0.7 * length)]
    starts, stops = np.concatenate(stretches, axis=1)
    if not len(starts):
        return None
    shore = np.concatenate(coast)
    first, middle, last = shore[[starts, (starts + stops) // 2, stops - 1]]
    seaward, breadth = -1j * unit(last - first), np.abs(last - first)
    inshore, offshore = (waters.room_at(middle + out * seaward) for out in (10, 20))
    # Merit is in millimetres: broad, with open water before it, and not far from the Item's spot.
    merit = breadth + inshore + np.minimum(offshore, 14) + rng.normal(0, 2.5, len(starts))
    merit -= 0.1 * np.abs(middle - position(land.spot))
    if facing is not None:
        merit += 18 * (seaward * unit(facing - middle).conj()).real - 0.1 * np.abs(facing - middle)
    else:
        for other in game_map.landings_of(land.id):
            merit += 0.35 * np.abs(middle - position(other.line.centroid)).clip(0, 60)
    # A landing must be long enough from end to end, and not only round its own crannies.
    fit = (breadth >= layout().shortest_landing) & (inshore > game_map.clearance + 2)
    order = np.argsort(-merit)
    line = _first_free(game_map, (shore[starts[n] : stops[n]] for n in order[fit[order]]))
    if line is None:
        return None
    village = land.id == OLYMPUS or land.id in game_map.villages
    return Landing(land.id, "village" if village else "beach", line)


def _first_free(game_map: Map, stretches: Iterable[Positions]) -> LineString | None:
    """Return the first stretch that leaves a headland between itself and every landing."""
    taken = shapely.MultiLineString([landing.line for landing in game_map.landings])
    shapely.prepare(taken)
    for stretch in stretches:
        if not shapely.dwithin(taken, point_at(stretch[len(stretch) // 2]), 2 * HEADLAND):
            line = line_through(stretch)
            if not shapely.dwithin(taken, line, HEADLAND):
                return line
    return None


def _stretches(coast: Coast, length: float) -> Integers:
    """Return where overlapping stretches of this length start and stop, in the runs end to end."""
    bounds, before = [np.empty((2, 0), int)], 0
    for run in coast:
        along = distances_along(run)
        starts = np.arange(0, along[-1] - length, 4.0)
        stops = np.minimum(along.searchsorted(starts + length) + 1, len(run))
        bounds.append(before + np.array([along.searchsorted(starts), stops]))
        before += len(run)
    return np.concatenate(bounds, axis=1)


def with_villages(game_map: Map, villages: set[str]) -> Map:
    """Return the map with villages on these Lands and Olympus, and beaches on the rest."""
    settled = {OLYMPUS, *villages}
    landings = [
        replace(landing, shore="village" if landing.land in settled else "beach")
        for landing in game_map.landings
    ]
    return replace(game_map, landings=tuple(landings))
