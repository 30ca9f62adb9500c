"""Finds the narrow gap that the most routes have to pass."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from pnp.games.toileticus.maps.waters import Waters
from pnp.maps.plane import Positions, resampled, unit

BEAMS = np.exp(1j * np.radians([60, 90, 120]))
"""Directions across a route, which may pass a gap at a slant."""


class Strait(Struct, frozen=True):
    where: complex
    routes: tuple[int, ...]
    """Which of the routes pass it."""


def busiest_strait(routes: Sequence[Positions], waters: Waters, narrow: float) -> Strait | None:
    """Return the strait with most routes: water with shores less than `narrow` mm apart."""
    stations = [resampled(route, 1.5) for route in routes]
    which = np.concatenate([np.full(len(s), number) for number, s in enumerate(stations)])
    heading = unit(np.concatenate([np.gradient(s) for s in stations]))
    where = np.concatenate(stations)
    # Right at the quay there is shore all round, and that is no strait.
    quays = np.array([route[[0, -1]] for route in routes])[which]
    tight = (waters.room_at(where) < narrow / 2 + 1) & (np.abs(quays.T - where).min(axis=0) > 8)
    which, heading, where = which[tight], heading[tight], where[tight]

    reach = np.arange(0.5, narrow + 1)
    beams = heading[:, None, None] * BEAMS[:, None] * reach
    width = sum(
        np.where(waters.room_at(where[:, None, None] + side) == 0, reach, np.inf).min(axis=-1)
        for side in (beams, -beams)
    )
    pinched = np.min(width, axis=-1) < narrow
    which, where = which[pinched], where[pinched]
    if not len(where):
        return None
    passes = np.array(
        [
            (np.abs(where[:, None] - where[which == route]) < narrow / 2).any(axis=1)
            for route in range(len(routes))
        ]
    )
    busiest = passes.sum(axis=0).argmax()
    return Strait(complex(where[busiest]), tuple(np.flatnonzero(passes[:, busiest]).tolist()))
