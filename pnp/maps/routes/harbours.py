"""The ways in and out of a landing: short straight approaches, checked exactly."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString

from pnp.maps.model import ON_SHORE, Map
from pnp.maps.plane import mileage, positions, unit
from pnp.maps.waters import Waters

GRID_ERROR = 1.6
"""Sea room read from the grid can exceed the truth by up to this much, in mm."""
APPROACHES = np.outer([3.25, 2.25], np.exp(1j * np.radians([0, -25, 25, -50, 50]))).ravel()
"""From the quay to the offing, where 1 is one clearance straight out to sea."""


@dataclass(frozen=True)
class Harbour:
    quay: complex
    """A point of the landing."""
    offing: complex
    """Where the approach meets open water."""
    berth: float
    """How near the approach comes to a hazard, in mm."""


def find_harbour(sea: Map, waters: Waters, landing: LineString) -> Harbour | None:
    """The roomiest approach to a landing, or None if all of them pass too near a hazard."""
    shore = positions(landing.segmentize(2.0))
    along = mileage(shore)
    stations = along[-1] * np.array([0.5, 0.4, 0.6, 0.28, 0.72])
    quays = shore[np.abs(along - stations[:, None]).argmin(axis=1)]
    lie = unit(np.interp(stations + 7, along, shore) - np.interp(stations - 7, along, shore))
    # A landing may be drawn in either direction, so the sea may be on either side.
    approaches = max(4, sea.clearance) * np.concatenate([1j * APPROACHES, -1j * APPROACHES])
    offings = quays[:, None] + lie[:, None] * approaches
    quays = np.broadcast_to(quays[:, None], offings.shape)
    room = waters.room_at(offings)
    afloat = room >= sea.clearance + GRID_ERROR
    if not afloat.any():
        return None
    roomiest = np.argsort(-room[afloat], kind="stable")[:16]
    quays, offings, room = (values[afloat][roomiest] for values in (quays, offings, room))

    horizon = 6 * max(4, sea.clearance)
    left, bottom, right, top = np.add(landing.bounds, [-horizon, -horizon, horizon, horizon])
    shores = shapely.boundary(np.array([*sea.ground, *sea.reefs, sea.board]))
    pieces = shapely.clip_by_rect(shores, left, bottom, right, top)
    nearby = shapely.MultiLineString(list(shapely.get_parts(pieces[~shapely.is_empty(pieces)])))
    hazards = nearby - landing.buffer(ON_SHORE, quad_segs=1)

    def lines(trim: float) -> list[LineString]:
        ends = np.column_stack([quays + trim * unit(offings - quays), offings])
        return list(np.asarray(shapely.linestrings(ends.real, ends.imag)))

    berths = np.nan_to_num(shapely.distance(lines(0), hazards), nan=horizon)
    sound = (berths > sea.clearance + 0.05) & ~shapely.intersects(lines(0.05), nearby)
    if not sound.any():
        return None
    best = np.argmax(np.where(sound, berths + 0.7 * room, 0))
    return Harbour(complex(quays[best]), complex(np.round(offings[best], 2)), float(berths[best]))
