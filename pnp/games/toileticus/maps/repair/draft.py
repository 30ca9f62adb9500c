"""A map under repair, with everything about it that is dear to work out again."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString

from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.routes.harbours import Harbour, find_harbours
from pnp.games.toileticus.maps.routes.planner import plan_routes
from pnp.games.toileticus.maps.voyages.simulator import Simulator, VoyageCounts
from pnp.games.toileticus.maps.waters import rasterise_waters

WAKE = 20.0
"""A change farther than this from a route or a landing, in mm, is taken not to affect it."""


class Draft(Struct, frozen=True):
    simulator: Simulator
    harbours: Mapping[LineString, Harbour | None]
    log: VoyageCounts

    @property
    def game_map(self) -> Map:
        return self.simulator.game_map

    @property
    def connected(self) -> bool:
        lands = len(self.game_map.lands)
        return len(self.simulator.routes) == lands * (lands - 1)

    def relabelled(self, game_map: Map) -> "Draft":
        """Return the same waters and routes under other names, or with other villages."""
        return Draft(self.simulator.on(game_map), self.harbours, self.log)

    def revised(self, game_map: Map) -> "Draft":
        """Return the draft with other reefs or landings, keeping voyages far from the change."""
        before, after = (
            {*s.reefs, *(x.line for x in s.landings)} for s in (self.game_map, game_map)
        )
        change = shapely.GeometryCollection(list(before ^ after))
        shapely.prepare(change)
        kept = {
            line: harbour
            for line, harbour in self.harbours.items()
            if not shapely.dwithin(change, line, WAKE)
        }
        draft = _surveyed(game_map, kept)
        lines = np.array([route.line for route in draft.game_map.routes], dtype=object)
        stale = []
        for route, near in zip(
            draft.game_map.routes, shapely.dwithin(change, lines, WAKE), strict=True
        ):
            trip = game_map.index(route.start), game_map.index(route.end)
            same = np.array_equal(self.simulator.routes.get(trip, ()), draft.simulator.routes[trip])
            if near or not same:
                stale += [trip, trip[::-1]]
        return Draft(draft.simulator, draft.harbours, self.log.without(stale))


def first_draft(game_map: Map) -> Draft:
    """Return the map with its routes planned anew, and no voyages yet."""
    return _surveyed(game_map, {})


def _surveyed(game_map: Map, known: Mapping[LineString, Harbour | None]) -> Draft:
    waters = rasterise_waters(game_map)
    lines = [landing.line for landing in game_map.landings]
    new = [line for line in lines if line not in known]
    known = {**known, **dict(zip(new, find_harbours(game_map, waters, new), strict=True))}
    harbours = [known[line] for line in lines]
    game_map = replace(game_map, routes=plan_routes(game_map, waters, harbours))
    simulator = Simulator(game_map, waters=waters)
    return Draft(simulator, dict(zip(lines, harbours, strict=True)), VoyageCounts.blank(game_map))
