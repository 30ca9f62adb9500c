"""Sails voyages with the compiled helmsman, which is several times as quick as the NumPy one."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from pnp.games.toileticus.compiled import call
from pnp.games.toileticus.maps.voyages.helmsman import (
    INLAND,
    STATION,
    Helmsman,
    Voyages,
    random_turns,
)
from pnp.games.toileticus.maps.waters import Waters
from pnp.maps.plane import Integers, Positions

_NUMBERS = (
    *("call_interval", "delay", "mix_ups", "slowest", "fastest", "boldness", "foresight"),
    "calls_turns",
)
"""The first fields of `Helmsman` in `passage.h`."""
_STATION_FLOATS = 9


def sail_fast(
    starts: Sequence[int],
    routes: Sequence[Positions],
    repeats: Integers | int,
    waters: Waters,
    helmsman: Helmsman,
    seconds: float,
    rng: Generator,
) -> Voyages:
    """Sail each route `repeats` times from its Land in `starts`, for at most `seconds`."""
    numbers = np.array([*(getattr(helmsman, name) for name in _NUMBERS), seconds], np.float32)
    turns = [random_turns(degrees).view(np.float32) for degrees in (helmsman.noise, helmsman.bias)]
    sizes = [len(route) for route in routes]
    trips = np.column_stack(np.broadcast_arrays(starts, sizes, repeats)).astype(np.int32)
    corners = np.concatenate(routes).astype(np.complex64)
    ends_at = np.append(0, np.abs(np.diff(corners)).cumsum())[np.cumsum(sizes) - 1]
    stations = int((np.diff(ends_at, prepend=0).max() + INLAND) / STATION) + 5  # read in fours
    which = np.repeat(np.arange(len(routes)), repeats)
    end, taken = np.empty(len(which), np.int8), np.empty(len(which), np.float32)
    where = np.empty(len(which), np.complex64)
    call(
        "sail",
        *(waters.sea_room, waters.landfall, waters.sea_room.shape[1], waters.sea_room.size),
        *(np.concatenate([numbers, *turns]), trips, len(trips), corners),
        *(np.empty(stations * _STATION_FLOATS, np.float32), stations, int(rng.integers(2**31))),
        outputs=(end, taken, where),
    )
    return Voyages(which, end, taken, where, None)
