"""A drowned volcano: a broken ring of crescent islands round a lagoon, and an outer sea."""

import numpy as np

from pnp.maps.terrain.relief import Ridge
from pnp.maps.terrain.sketch import Sketch, Sketchpad

PASSAGE = 30.0
"""The length of rim, in mm, that has fallen in between one crescent and the next."""


def sketch(pad: Sketchpad) -> Sketch:
    at, between = pad.at, pad.between
    hills = []
    for x, y in ((0.0, 1.0), (1.0, float(pad.rng.integers(2)))):
        corner = at(x, y)
        along, down = at(abs(x - between(0.2, 0.3)), y), at(x, abs(y - between(0.3, 0.45)))
        hills += [
            pad.ridge(corner, along, 0.17, 0.12, 0.02),
            pad.ridge(corner, down, 0.17, 0.09, 0.02),
            pad.cape((corner + down) / 2, at(abs(x - 0.25), 1 - y), between(0.18, 0.26)),
        ]
    # Off centre, so that the cone's spot is clear of the seams, which cross in the middle.
    crater = at(0.5 + pad.rng.choice([-1, 1]) * between(0.035, 0.07), between(0.42, 0.455))
    radius = pad.span * between(0.19, 0.215)
    shares = pad.rng.permutation([0.36, 0.27, 0.21, 0.16])
    breaks = between(0, 2 * np.pi) + 2 * np.pi * np.cumsum([0, *shares])
    rim = [_crescent(pad, crater, radius, *breaks[i : i + 2]) for i in range(len(shares))]
    cone = pad.ridge(crater, crater + 12 * np.exp(1j * breaks[0]), 0.04, 0.028)
    outer = crater + 1.9 * radius * np.exp(1j * np.linspace(0, 2 * np.pi, 40))
    return Sketch(hills, [], [outer], (*rim, cone))


def _crescent(pad: Sketchpad, crater: complex, radius: float, start: float, end: float) -> Ridge:
    gap = PASSAGE / radius / 2
    along = np.linspace(0, 1, 24)
    fullest = max(15.0, pad.span * pad.between(0.034, 0.046))
    radii = 4 + (fullest - 4) * np.sin(np.pi * along ** pad.between(0.7, 1.4))
    # The inner cliff follows the crater's edge, so all the thickness is on the outside.
    bearings = np.exp(1j * np.linspace(start + gap, end - gap, len(along)))
    return Ridge(crater + (radius - 8 + radii) * bearings, radii)
