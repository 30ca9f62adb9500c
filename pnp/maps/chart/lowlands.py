"""What is scattered between the ranges: groves, fields and scrub."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pnp.drawing.model import Group
from pnp.maps.chart.glyphs import peaks, plants
from pnp.maps.chart.inks import Inks
from pnp.maps.chart.pen import stamp
from pnp.maps.plane import Flags, Floats
from pnp.maps.raster import Raster, distance_from, patch, read

KINDS = 4
"""How many different drawings there are of each thing."""


class Crop(NamedTuple):
    draw: Callable[[Inks, Generator], Group]
    spacing: float
    girth: float
    """The radius of the ground that it needs."""
    sunk: float = 0
    """How far below the middle of that ground its origin goes."""


Landmark = tuple[Crop, float]
"""Something rare, and the richest ground that it stands on."""


def place_vegetation(
    fertility: Floats, taken: Flags, landmarks: Sequence[Landmark], inks: Inks, rng: Generator
) -> tuple[list[Group], Flags]:
    """Return landmarks and fields, then cypresses and groves round them, and scrub beyond.

    With them come the pixels that they make green.
    """
    raster, taken = Raster(*taken.shape), taken.copy()
    green = np.zeros(raster, dtype=bool)
    growth: list[Group] = []
    soil = raster.noise(18, rng)
    for crop, suits in (
        *((crop, fertility < richest) for crop, richest in landmarks),
        (Crop(plants.fields, 12, girth=5), (fertility > -0.5) & (soil < -0.1)),
        (Crop(plants.cypress, 2.2, girth=1.5, sunk=1.5), (fertility > -0.4) & (soil > 0.95)),
        (Crop(plants.tree, 3.2, girth=1.3, sunk=1.3), fertility > 0.15),
        (Crop(partial(peaks.hill, 3.6), 10, girth=3, sunk=0.8), fertility < 0.1),
        (Crop(plants.tree, 11, girth=1.3, sunk=1.3), fertility > -1),
        (Crop(plants.scrub, 6, girth=1.2, sunk=0.4), fertility < 0.3),
    ):
        sites = raster.scatter(crop.spacing, rng, jitter=0.25)
        fit = suits & (distance_from(taken, int(crop.girth) + 2) > crop.girth)
        drawings = [crop.draw(inks, rng) for _ in range(KINDS)]
        sites = sites[read(fit, sites) > 0].tolist()
        kinds, sizes = rng.integers(KINDS, size=len(sites)), rng.uniform(0.85, 1.1, len(sites))
        for site, kind, size in zip(sites, kinds.tolist(), sizes.tolist(), strict=True):
            growth.append(stamp(drawings[kind], site + 1j * crop.sunk, size))
            taken[patch(site, crop.girth, 0.6 * crop.girth)] = True
            if crop.draw is not plants.scrub:
                green[patch(site, crop.girth + 1, crop.girth)] = True
    return growth, green
