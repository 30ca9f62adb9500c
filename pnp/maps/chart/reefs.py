"""Reefs: dark water full of rocks, inside the dotted danger line of a sea chart."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import Polygon

from pnp.drawing.model import Group, Shape, group
from pnp.maps.chart.inks import CREAM, GLAZE, SHOAL, nib
from pnp.maps.chart.pen import outline, stamp, trace
from pnp.maps.plane import Positions

ROCK_PITCH = 2.1


def draw_reefs(reefs: Sequence[Polygon], rng: Generator) -> Group:
    kinds = [_rock(rng) for _ in range(8)]
    rocks = []
    for reef in reefs:
        sites = _sites(reef, rng)
        room = shapely.distance(reef.boundary, shapely.points(sites.real, sites.imag))
        sizes = np.minimum(room - 0.25, rng.uniform(0.6, 1.7, len(sites)))
        rocks += [
            stamp(kinds[rng.integers(len(kinds))], site, size)
            for site, size in zip(sites, sizes, strict=True)
            if size > 0.4
        ]
    edge = outline(reefs)
    return group([Shape(edge, SHOAL, nib(GLAZE, 0.5, 0.01, 0.85)), *rocks])


def _sites(reef: Polygon, rng: Generator) -> Positions:
    """Places for rocks, from the back to the front."""
    left, top, right, bottom = reef.bounds
    rows = np.arange(top, bottom, 0.75 * ROCK_PITCH)[:, None]
    stagger = ROCK_PITCH / 2 * (np.arange(len(rows))[:, None] % 2)
    sites = (np.arange(left, right, ROCK_PITCH) + stagger + 1j * rows).ravel()
    sites = sites + rng.uniform(-0.55, 0.55, (len(sites), 2)) @ np.array([1, 1j])
    return np.asarray(sites[shapely.contains_xy(reef, sites.real, sites.imag)])


def _rock(rng: Generator) -> Group:
    """A fang of rock that fits a circle of radius 1, lit from the left."""
    peak = complex(rng.uniform(-0.3, 0.3), -rng.uniform(0.8, 1))
    notch = complex(rng.uniform(0.3, 0.45), -rng.uniform(0, 0.3))
    shoulder = complex(-rng.uniform(0.45, 0.6), -rng.uniform(0, 0.3))
    body = [-0.85 + 0.5j, shoulder, peak, notch, notch + 0.2 - 0.2j, 0.85 + 0.5j, 0.62j]
    lit = [-0.62 + 0.38j, shoulder + 0.12, peak + 0.25j, -0.1 + 0.05j, -0.3 + 0.42j]
    return group([Shape(trace(body, closed=True), GLAZE), Shape(trace(lit, closed=True), CREAM)])
