"""Whitewashed houses, crowded along each quay and thinning out behind it."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.chart.survey import Coast
from pnp.maps.chart.cliffs import inward
from pnp.maps.plane import Positions, lightened, positions, resampled

STREETS = ((2.6, 0.0), (3.6, 0.0), (5.4, 0.16), (8.0, 0.32))
"""How far inland each row of houses stands, and the share of the quay's ends that it leaves."""
FRONTAGE = 3.3
"""The least distance between houses."""
REACH = 14.0
"""Nothing farther than this from a quay is in the way of its houses."""


def house_sites(coast: Coast, spots: BaseGeometry, rng: Generator) -> Positions:
    cliffs = shapely.MultiLineString(coast.cliffs)
    beaches = [landing.line for landing in coast.landings if landing.shore == "beach"]
    quays = [landing.line for landing in coast.landings if landing.shore == "village"]
    shunned = ((spots, 1.4), (cliffs, 3.0), (shapely.MultiLineString(beaches), 5.0))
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
        for shape, berth in (*shunned, (quay, 2.3)):
            near = shapely.clip_by_rect(shape, *np.add(quay.bounds, [-REACH, -REACH, REACH, REACH]))
            zone = lightened(near, 0.2).buffer(berth, quad_segs=2)
            plots = plots[~shapely.contains_xy(zone, plots.real, plots.imag)]
        while len(plots):
            sites.append(plots[0])
            offsets = plots - plots[0]
            # A house may hide the foot of the one behind it.
            plots = plots[np.hypot(offsets.real, 1.4 * offsets.imag) > FRONTAGE]
    return np.array(sites, dtype=complex)
