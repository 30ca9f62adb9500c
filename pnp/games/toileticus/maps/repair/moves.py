"""The changes that repair may make. The ground itself is never touched."""

from dataclasses import replace
from itertools import chain, combinations
from math import comb

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.fairness.reading import Reading
from pnp.games.toileticus.maps.fairness.tours import random_placements
from pnp.games.toileticus.maps.model import OLYMPUS, Landing, Map
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.repair.draft import Draft
from pnp.games.toileticus.maps.repair.scope import Scope
from pnp.games.toileticus.maps.terrain.landings import MOST_LANDINGS, new_landing, with_villages
from pnp.maps.plane import (
    Floats,
    Positions,
    line_through,
    point_at,
    points_at,
    position,
    resampled,
    scattered,
)
from pnp.maps.terrain.reefs import AWASH, place_reef

VILLAGE_CHOICES = 7_000
"""All choices of villages are compared if there are no more than this, and else so many of them."""


def with_olympus_at(game_map: Map, land: int) -> Map:
    """Return the map with Olympus and another Land exchanging their names."""
    old, new = game_map.lands[game_map.home], game_map.lands[land]
    lands = list(game_map.lands)
    lands[game_map.home], lands[land] = replace(new, spot=old.spot), replace(old, spot=new.spot)
    swap = {other.id: other.id for other in lands} | {OLYMPUS: new.id, new.id: OLYMPUS}
    moved = replace(
        game_map,
        lands=tuple(lands),
        landings=tuple(replace(x, land=swap[x.land]) for x in game_map.landings),
        routes=tuple(replace(r, start=swap[r.start], end=swap[r.end]) for r in game_map.routes),
    )
    return with_villages(moved, set(game_map.villages))


def best_villages(game_map: Map, chance: Floats, count: int, rng: Generator) -> Map:
    """Return the map with the villages that leave the worst-served Land best off."""
    abroad = np.delete(np.arange(len(game_map.lands)), game_map.home)
    if comb(len(abroad), count) <= VILLAGE_CHOICES:
        choices = np.fromiter(chain(*combinations(abroad.tolist(), count)), int)
        choices = choices.reshape(comb(len(abroad), count), count)
    else:
        choices = random_placements(len(game_map.lands), game_map.home, count, VILLAGE_CHOICES, rng)
    # By [village, Land]: the chance of getting there, which is 1 for the village itself.
    towards = np.maximum(chance, np.eye(len(chance), dtype=np.float32)).T
    served = np.maximum(towards[choices.T].max(axis=0), towards[game_map.home])
    best = choices[np.argmax(served.min(axis=1) + 0.2 * served.mean(axis=1))]
    return with_villages(game_map, {game_map.lands[land].id for land in best})


def propose(draft: Draft, reading: Reading, scope: Scope, rng: Generator) -> Map | None:
    """Return a change that should help a gate, or None if the one tried found no room."""
    trips = [*reading.easier, *reading.harder]
    if not trips:
        return None
    choice = int(rng.integers(len(trips)))
    start, end = trips[choice]
    route = draft.simulator.routes[start, end]
    by_reef = rng.random() < 0.5
    if choice >= len(reading.easier):
        if by_reef:
            return _with_reef_beside(draft.game_map, route, scope, rng)
        return _landing_turned_away(draft, end, route, scope, rng)
    if by_reef:
        # A reef is in the way of the route, or of the straight line that the route goes round.
        ways = line_through([*route, route[0]])
        in_the_way = ways if reading.where is None else point_at(reading.where)
        return without_reef_near(draft.game_map, in_the_way, scope, rng)
    # Either end may get the new landing. A strait is best avoided by leaving another way.
    if rng.random() < (0.7 if reading.where is not None else 0.35):
        start, end = end, start
    return landing_facing(draft, end, position(draft.game_map.lands[start].spot), scope, rng)


def without_reef_near(
    game_map: Map, place: BaseGeometry, scope: Scope, rng: Generator
) -> Map | None:
    """Return the map without a near reef, which is moved if the map cannot spare it."""
    if not game_map.reefs:
        return None
    distances = shapely.distance(place, game_map.reefs)
    doomed = int(np.argmin(distances + rng.exponential(8, len(distances))))
    if distances[doomed] > 30:
        return None
    game_map = _without_reef(game_map, doomed)
    if len(game_map.reefs) in scope.reefs:
        return game_map
    sites = scattered(game_map.size, 60, rng)
    traffic = shapely.MultiLineString(
        [r.line for r in game_map.routes if OLYMPUS in (r.start, r.end)]
    )
    quiet = shapely.distance(traffic, points_at(sites))
    return _with_reef(game_map, sites[np.argsort(-quiet)], rng)


def _with_reef_beside(game_map: Map, route: Positions, scope: Scope, rng: Generator) -> Map | None:
    """Return a reef on the later part of a route, which fewer other routes share."""
    if len(game_map.reefs) + 1 not in scope.reefs:
        if not game_map.reefs:
            return None
        game_map = _without_reef(game_map, int(rng.integers(len(game_map.reefs))))
    stations = resampled(route, 4)
    sites = rng.choice(stations[len(stations) // 2 :], 24)
    return _with_reef(game_map, sites + rng.normal(0, 7, 48).view(complex), rng)


def _with_reef(game_map: Map, sites: Positions, rng: Generator) -> Map | None:
    """Return a reef at the first of the sites where it blocks no landing and touches nothing."""
    approaches = [landing.line.simplify(1).buffer(9, quad_segs=2) for landing in game_map.landings]
    frame = game_map.board.exterior.buffer(layout().border)
    taken = [*game_map.ground, *game_map.reefs, frame, *approaches]
    reef = place_reef(sites, shapely.GeometryCollection(taken), 2 * AWASH, game_map.size, rng)
    return replace(game_map, reefs=(*game_map.reefs, reef)) if reef else None


def _without_reef(game_map: Map, reef: int) -> Map:
    return replace(game_map, reefs=(*game_map.reefs[:reef], *game_map.reefs[reef + 1 :]))


def landing_facing(
    draft: Draft, land: int, towards: complex, scope: Scope, rng: Generator
) -> Map | None:
    """Return a new landing that faces a place, instead of an old one if the Land has enough."""
    game_map = draft.game_map
    own = game_map.landings_of(game_map.lands[land].id)
    if len(own) >= MOST_LANDINGS or (own and rng.random() < 0.5):
        game_map = _without_landing(game_map, own[int(rng.integers(len(own)))])
    return _with_landing(draft, game_map, land, towards, scope, rng)


def _landing_turned_away(
    draft: Draft, land: int, route: Positions, scope: Scope, rng: Generator
) -> Map | None:
    """Return the landing where a route ends, given up for one on the far side of its Land."""
    own = draft.game_map.landings_of(draft.game_map.lands[land].id)
    game_map = _without_landing(
        draft.game_map, min(own, key=lambda x: x.line.distance(point_at(route[-1])))
    )
    beyond = complex(2 * route[-1] - route[0])
    return _with_landing(draft, game_map, land, beyond, scope, rng) or (
        game_map if len(own) > 1 else None
    )


def _with_landing(
    draft: Draft, game_map: Map, land: int, towards: complex, scope: Scope, rng: Generator
) -> Map | None:
    owner = game_map.lands[land]
    landing = new_landing(game_map, draft.simulator.waters, owner, scope.coasts[land], rng, towards)
    if landing is None:
        return None
    if owner.id in draft.game_map.villages:
        landing = replace(landing, shore="village")
    return replace(game_map, landings=(*game_map.landings, landing))


def _without_landing(game_map: Map, landing: Landing) -> Map:
    return replace(
        game_map, landings=tuple(other for other in game_map.landings if other is not landing)
    )
