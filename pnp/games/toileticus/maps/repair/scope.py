"""The bounds within which repair works on one piece of terrain."""

from collections.abc import Sequence

import numpy as np
import shapely
from msgspec import Struct

from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.terrain.landings import Coast, coasts


class Scope(Struct, frozen=True):
    """What stays true of a map throughout its repair."""

    coasts: Sequence[Coast]
    seats: Sequence[int]
    """The Lands that have room to be Olympus."""
    reefs: range
    """How many the map may have."""
    villages: int
    """Besides Olympus."""


def scope_of(game_map: Map) -> Scope:
    plan = layout()
    frame = game_map.board.buffer(-plan.border).boundary
    panels = [room.area for room in game_map.rooms]
    shores = shapely.GeometryCollection([*shapely.boundary(game_map.ground), frame, *panels])
    room = shapely.distance(shores, [land.spot for land in game_map.lands])
    seats = np.flatnonzero(room >= min(plan.olympus_radius, room.max())).tolist()
    count, leeway = len(game_map.reefs), max(2, round(len(game_map.reefs) / 8))
    reefs = range(max(count - leeway, min(count, plan.fewest_reefs)), count + leeway + 1)
    villages = max(plan.grown(plan.villages, game_map.size), len(game_map.villages) - 1)
    return Scope(coasts(game_map), seats, reefs, min(villages, len(game_map.lands) - 1))
