"""Finds the gap between hazards that the most routes have to pass."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from pnp.games.toileticus.compiled import call
from pnp.games.toileticus.maps.waters import Waters
from pnp.maps.plane import Floats, Positions, resampled, tangents

STEP = 2.0
"""Routes are looked at every so many mm."""
QUAYSIDE = 8.0
"""So near to either end of a route there is shore all round, and that is no gap."""


class Gap(Struct, frozen=True):
    where: complex
    width: float
    weights: Floats
    """For each route, how far it counts as passing the gap, from 0 to 1."""


def busiest_gap(
    routes: Sequence[Positions],
    waters: Waters,
    narrow: float,
    wide: float,
    traffic: Floats | None = None,
) -> Gap | None:
    """Return the gap with the most routes, or with the most `traffic` on them.

    A gap of `narrow` mm or less counts in full, and a wider one less and less, until at `wide` mm
    it does not count. So a small change to a map makes only a small change to the measure.
    """
    stations = [resampled(route, STEP) for route in routes]
    which = np.repeat(np.arange(len(routes)), [len(each) for each in stations])
    headings = np.concatenate([tangents(each) for each in stations]).astype(np.complex64)
    places = np.concatenate(stations).astype(np.complex64)
    widths = np.empty(len(places), np.float32)
    grid = waters.sea_room, waters.sea_room.shape[1], waters.sea_room.size
    call("measure_gaps", *grid, places, headings, len(places), float(wide), outputs=[widths])
    quays = np.array([route[[0, -1]] for route in routes])[which]
    tight = (widths < wide) & (np.abs(quays.T - places).min(axis=0) > QUAYSIDE)
    if not tight.any():
        return None
    which, places, widths = which[tight], places[tight], widths[tight]
    tightness = np.minimum(1, (wide - widths) / (wide - narrow))
    # Routes share their legs, so one place in each small square will do as a candidate.
    order = widths.argsort(kind="stable")
    candidates = order[np.unique((places[order] / (2 * STEP)).round(), return_index=True)[1]]
    near = np.abs(places[candidates, None] - places) < narrow / 2
    passing, firsts = np.unique(which, return_index=True)
    weights = np.zeros((len(candidates), len(routes)))
    weights[:, passing] = np.maximum.reduceat(near * tightness, firsts, axis=1)
    totals = weights.sum(axis=1) if traffic is None else weights @ traffic
    best = np.argmax(totals - 1e-6 * widths[candidates])
    return Gap(complex(places[candidates[best]]), float(widths[candidates[best]]), weights[best])
