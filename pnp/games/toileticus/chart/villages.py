"""Whitewashed houses, crowded along each quay and thinning out behind it."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.chart.survey import Coast
from pnp.maps.chart.cliffs import inward
from pnp.maps.plane import Positions, distances_to_dots, dotted, positions, resampled

STREETS = ((2.6, 0.0), (3.6, 0.0), (5.4, 0.16), (8.0, 0.32))
"""How far inland each row of houses stands, and the share of the quay's ends that it leaves."""
FRONTAGE = 3.3
"""The least distance between houses."""


def house_sites(coast: Coast, spots: BaseGeometry, rng: Generator) -> Positions:
    cliffs = shapely.MultiLineString(coast.cliffs)
    beaches = [landing.line for landing in coast.landings if landing.shore == "beach"]
    quays = [landing.line for landing in coast.landings if landing.shore == "village"]
    shunned = ((dotted(cliffs, 1), 3.0), (dotted(shapely.MultiLineString(beaches), 1), 5.0))
    round_spots = spots.buffer(1.4, quad_segs=1)
    sites: list[complex] = []
    for quay in quays:
        shore = resampled(positions(quay), 0.6)
        uphill = inward(shore, coast.ground, passes=20)
        plots = np.concatenate(
            [
                (shore + depth * uphill)[int(ends * len(shore)) : int((1 - ends) * len(shore))]
                for depth, ends in STREETS
            ]
        )
        plots += rng.uniform(-0.35, 0.35, (len(plots), 2)) @ np.array([1, 1j])
        plots = plots[shapely.contains_xy(coast.ground, plots.real, plots.imag)]
        plots = plots[~shapely.contains_xy(round_spots, plots.real, plots.imag)]
        for dots, berth in (*shunned, (shore, 2.3)):
            plots = plots[distances_to_dots(dots, plots, berth + 1) > berth]
        while len(plots):
            sites.append(plots[0])
            offsets = plots - plots[0]
            # A house may hide the foot of the one behind it.
            plots = plots[np.hypot(offsets.real, 1.4 * offsets.imag) > FRONTAGE]
    return np.array(sites, dtype=complex)
