"""Cliffs: a band of hachured rock along a shore."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from pnp.drawing.model import Shape
from pnp.maps.chart.inks import Inks
from pnp.maps.chart.pen import smoothed, trace
from pnp.maps.plane import (
    Floats,
    Positions,
    distances_along,
    distances_to_dots,
    dotted,
    lightened,
    line_through,
    positions,
    resampled,
    tangents,
)

CLIFF_DEPTH = 2.5
LOWEST_CLIFF = 2.0
"""Any shallower, and in low ink its hachures are too short to read as a hazard."""
HACHURE_PITCH = 0.95
SHADOW = 0.45 + 0.89j
"""The way that shadows fall: the light is in the north-west."""


def draw_cliffs(
    shores: Iterable[LineString],
    ground: BaseGeometry,
    beaches: BaseGeometry,
    inks: Inks,
    rng: Generator,
    height: float = 1,
) -> list[Shape]:
    """Return cliffs that sink towards the `beaches`. Clip them to the ground."""
    faces, combs, sands = [], [], dotted(beaches, 1.5)
    for shore in shores:
        feet = resampled(positions(shore), HACHURE_PITCH)
        uphill = inward(feet, ground, passes=8)
        depth = height * _cliff_depth(feet, uphill, rng)
        # A cliff that sinks cannot hide a beach across a narrow neck.
        depth = np.minimum(depth, height + 0.5 * distances_to_dots(sands, feet, 2 * depth.max()))
        brink = smoothed(feet + depth * uphill, 1)[::2]
        # Both shapes close just offshore, where the clip trims them, so that edge can be coarse.
        offshore = positions(lightened(line_through(feet - 0.4 * uphill), 0.35))[::-1].round(1)
        faces.append(Shape(trace(np.concatenate([brink.round(1), offshore])), inks.cliff))
        roots = feet + 0.1 * uphill
        tips = (feet[:-1] + feet[1:]) / 2 + (depth * uphill * rng.uniform(0.6, 1.25, len(feet)))[1:]
        teeth = np.column_stack([roots[:-1], tips]).ravel().round(1)
        combs.append(Shape(trace(np.concatenate([teeth, offshore])), inks.hachure))
    return [*faces, *combs]


def inward(shore: Positions, ground: BaseGeometry, passes: int) -> Positions:
    """Return the heading that leads inland, at each station of a shore."""
    probes = (shore + 0.25j * tangents(shore))[:: 1 + len(shore) // 16]
    side = 1 if shapely.contains_xy(ground, probes.real, probes.imag).mean() > 0.5 else -1
    return side * 1j * tangents(smoothed(shore, passes))


def _cliff_depth(feet: Positions, uphill: Positions, rng: Generator) -> Floats:
    """Cliffs that face the viewer show more of themselves, and all of them rise and fall."""
    facing = -(uphill * SHADOW.conjugate()).real
    along = distances_along(feet)
    relief = np.ones(len(feet))
    for wavelength, share in ((11, 0.3), (2.6, 0.26)):
        knots = np.arange(0, along[-1] + wavelength, wavelength)
        relief += np.interp(along, knots, rng.uniform(-share, share, len(knots)))
    depth = np.maximum(LOWEST_CLIFF, CLIFF_DEPTH * (1 + 0.25 * facing) * relief)
    # A stack in the sea keeps a sunlit top.
    is_stack = feet[0] == feet[-1]
    return np.asarray(depth * min(1, along[-1] / 27) if is_stack else depth)
