"""The ways in and out of a landing: short straight approaches, checked exactly."""

from collections.abc import Iterable

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.model import ON_SHORE, Map
from pnp.games.toileticus.maps.waters import Waters
from pnp.maps.plane import Positions, distances_along, positions, unit

GRID_ERROR = 1.6
"""Sea room read from the grid can exceed the truth by up to this much, in mm."""
APPROACHES = np.outer([3.25, 2.25], np.exp(1j * np.radians([0, -25, 25, -50, 50]))).ravel()
"""From the quay to the offing, where 1 is one clearance straight out to sea."""
QUAYS = np.array([0.5, 0.4, 0.6, 0.28, 0.72])
"""Where an approach may start, as shares of the landing's length: the best first."""
CANDIDATES = 16
"""So many of the approaches that look roomiest on the grid are checked exactly."""
HAIR = 0.05
"""In mm: more than rounding can move a line."""


class Harbour(Struct, frozen=True):
    quay: complex
    """A point of the landing."""
    offing: complex
    """Where the approach meets open water."""
    berth: float
    """How near the approach comes to a hazard, in mm."""


def find_harbours(
    game_map: Map, waters: Waters, landings: Iterable[LineString]
) -> list[Harbour | None]:
    """Return each landing's roomiest approach, or None if all of them pass too near a hazard."""
    shores = shapely.multipolygons([*game_map.ground, *game_map.reefs, game_map.board]).boundary
    return [_harbour(game_map, waters, shores, landing) for landing in landings]


def _harbour(
    game_map: Map, waters: Waters, shores: BaseGeometry, landing: LineString
) -> Harbour | None:
    stride = max(4, game_map.clearance)
    quays, offings = _approaches(landing, stride)
    room = waters.room_at(offings)
    roomiest = np.argsort(-room, kind="stable")[:CANDIDATES]
    roomiest = roomiest[room[roomiest] >= game_map.clearance + GRID_ERROR]
    if not len(roomiest):
        return None
    quays, offings, room = quays[roomiest], offings[roomiest], room[roomiest]

    horizon = 6 * stride
    shores = shapely.clip_by_rect(shores, *np.add(landing.bounds, [-horizon] * 2 + [horizon] * 2))
    hazards = shores - landing.buffer(ON_SHORE, quad_segs=1)
    berths = np.nan_to_num(shapely.distance(_lines(quays, offings), hazards), nan=horizon)
    cast_off = quays + HAIR * unit(offings - quays)
    shapely.prepare(shores)
    afloat = ~shapely.intersects(shores, _lines(cast_off, offings))
    sound = afloat & (berths > game_map.clearance + HAIR)
    if not sound.any():
        return None
    best = np.argmax(np.where(sound, berths + 0.7 * room, 0))
    return Harbour(complex(quays[best]), complex(np.round(offings[best], 2)), float(berths[best]))


def _approaches(landing: LineString, stride: float) -> tuple[Positions, Positions]:
    """Return the quay and the offing of every approach worth trying."""
    shore = positions(landing.segmentize(2.0))
    along = distances_along(shore)
    stations = along[-1] * QUAYS
    quays = shore[np.abs(along - stations[:, None]).argmin(axis=1)]
    lie = unit(np.interp(stations + 7, along, shore) - np.interp(stations - 7, along, shore))
    # A landing may be drawn in either direction, so the sea may be on either side.
    outwards = stride * np.concatenate([1j * APPROACHES, -1j * APPROACHES])
    offings = quays[:, None] + lie[:, None] * outwards
    return quays.repeat(len(outwards)), offings.ravel()


def _lines(starts: Positions, ends: Positions) -> NDArray[np.object_]:
    pairs = np.column_stack([starts, ends])
    return np.asarray(shapely.linestrings(pairs.real, pairs.imag))
