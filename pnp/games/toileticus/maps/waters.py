"""The board on a grid of 1 mm cells, for the work that asks "how far is the shore?" in bulk.

The grid guides the route planner and the helmsman. It proves nothing: `sailable` does that.
"""

from functools import lru_cache
from math import ceil

import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.model import Map
from pnp.maps.plane import Floats, Integers, Positions, positions
from pnp.maps.raster import distance_from

OPEN_SEA = 30
"""Sea room is measured up to this many millimetres. More makes no difference to a helmsman."""
HAZARD = -1


class Waters(Struct, frozen=True):
    sea_room: Floats
    """For each cell, the distance to the nearest ground, reef or edge: 0 where a pen is stopped."""
    landfall: Integers
    """For each cell that stops a pen, the index of the Land whose landing it is, or HAZARD."""

    def room_at(self, where: Positions) -> Floats:
        return self.sea_room.take(self._cells(where), mode="clip")

    def landfall_at(self, where: Positions) -> Integers:
        return self.landfall.take(self._cells(where), mode="clip")

    def _cells(self, where: Positions) -> Integers:
        columns = self.sea_room.shape[1]
        return np.asarray(where.imag.astype(np.int32) * columns + where.real.astype(np.int32))


def rasterise_waters(game_map: Map) -> Waters:
    shape = ceil(game_map.height), ceil(game_map.width)
    landfall = np.full(shape, HAZARD, dtype=np.int8)
    for landing in game_map.landings:
        landfall.put(_cells_beside(landing.line, shape), game_map.index(landing.land))
    return Waters(_sea_room((*game_map.ground, *game_map.reefs), shape), landfall)


# Repair measures the same shapes again at every step, so results are remembered.
@lru_cache(maxsize=4)
def _sea_room(obstacles: tuple[Polygon, ...], shape: tuple[int, int]) -> Floats:
    solid = np.ones(shape, dtype=bool)
    solid[1:-1, 1:-1] = False
    for obstacle in obstacles:
        solid.put(_cells_under(obstacle, shape), True)
    sea_room = distance_from(solid, OPEN_SEA)
    sea_room.flags.writeable = False
    return sea_room


@lru_cache(maxsize=256)
def _cells_under(obstacle: Polygon, shape: tuple[int, int]) -> Integers:
    """Return the cells whose centres it covers, and all that its outline passes through."""
    rings = [_along(ring) for ring in shapely.get_rings(obstacle)]
    starts, ends = (np.concatenate([ring[part] for ring in rings]) for part in np.s_[:-1, 1:])
    # Along each row of centres, the inside runs from one crossing of the outline to the next.
    crossings = starts[np.floor(starts.imag - 0.5) != np.floor(ends.imag - 0.5)]
    row, column = np.floor(crossings.imag).astype(int), np.rint(crossings.real).astype(int)
    crossed = np.sort(row * (shape[1] + 1) + column.clip(0, shape[1]))
    crossed = crossed[(crossed >= 0) & (crossed < shape[0] * (shape[1] + 1))]
    firsts, lasts = (crossed - crossed // (shape[1] + 1)).reshape(-1, 2).T
    lengths = lasts - firsts
    inside = np.repeat(lasts - lengths.cumsum(), lengths) + np.arange(lengths.sum())
    return np.concatenate([inside, _flat(starts, shape)])


@lru_cache(maxsize=256)
def _cells_beside(line: LineString, shape: tuple[int, int]) -> Integers:
    """Return the cells that a line passes through, and their neighbours: a pen can cut a corner."""
    return _flat(_along(line)[:, None] + np.array([0, 1, -1, 1j, -1j]), shape)


def _along(line: BaseGeometry) -> Positions:
    """Shapely rounds the points that it adds to a new map's shapes, but not to a saved map's."""
    return positions(line.segmentize(0.4)).round(2)


def _flat(where: Positions, shape: tuple[int, int]) -> Integers:
    cells = where.imag.astype(int).ravel(), where.real.astype(int).ravel()
    return np.ravel_multi_index(cells, shape, mode="clip").astype(np.int32)
