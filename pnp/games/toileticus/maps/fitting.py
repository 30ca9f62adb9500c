"""Supplies what a map file may leave out: routes, timers and an old map's set-up."""

from dataclasses import replace

import numpy as np

from pnp.games.toileticus.maps.fairness.early_gates import even_setup
from pnp.games.toileticus.maps.fairness.evidence import gather_evidence
from pnp.games.toileticus.maps.model import OLYMPUS, Map
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.routes.harbours import find_harbours
from pnp.games.toileticus.maps.routes.planner import plan_routes
from pnp.games.toileticus.maps.routes.sailable import sailing_faults
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.voyages.simulator import Simulator
from pnp.games.toileticus.maps.waters import rasterise_waters

FINE_SPACING = 12
"""Waypoints this many mm apart find the winding channels that the usual ones miss."""
SETUP_VOYAGES = 100
"""On every trip, to choose a set-up by."""


def complete_map(game_map: Map, game: MapRules) -> Map:
    """Return the map with all that it lacks. What it already has is kept, for `judge` to verify."""
    game_map = with_timers(with_routes(game_map), game)
    if has_setup(game_map, game):
        return game_map
    game_map = replace(game_map, setup=())
    if (
        not game_map.has_early_gates
        or len(game_map.lands) <= game.items
        or sailing_faults(game_map)
    ):
        return game_map
    rng = np.random.default_rng(0)
    simulator = Simulator(game_map)
    log = simulator.sail_every_route(SETUP_VOYAGES, rng)
    return replace(
        game_map, setup=even_setup(gather_evidence(simulator, game, log, rng, draws=1), rng)
    )


def with_routes(game_map: Map) -> Map:
    """Return the map with a route for every further pair of Lands for which one can be found."""
    pairs = len(game_map.lands) * (len(game_map.lands) - 1) // 2
    if len(game_map.routes) == pairs:
        return game_map
    waters = rasterise_waters(game_map)
    harbours = find_harbours(game_map, waters, [landing.line for landing in game_map.landings])
    routes = {frozenset((route.start, route.end)): route for route in game_map.routes}
    for spacing in (None, round(FINE_SPACING * max(1, layout().scale(game_map.size)))):
        if len(routes) < pairs:
            for route in plan_routes(game_map, waters, harbours, spacing):
                routes.setdefault(frozenset((route.start, route.end)), route)
    return replace(game_map, routes=tuple(routes.values()))


def with_timers(game_map: Map, game: MapRules) -> Map:
    if len(game_map.timers) == len(game.timers):
        return game_map
    return replace(
        game_map, timers=game.timers_for(game_map.size, game_map.difficulty, game_map.profile)
    )


def has_setup(game_map: Map, game: MapRules) -> bool:
    """Return whether the map puts each of the game's Items on a Land of its own."""
    abroad = {land.id for land in game_map.lands} - {OLYMPUS}
    return len(game_map.setup) == game.items == len(abroad.intersection(game_map.setup))
