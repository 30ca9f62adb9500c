"""The patterns that Attic potters painted in bands."""

import numpy as np

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import Matrix
from pnp.drawing.model import Group, Shape, Stroke, group
from pnp.drawing.paths import circle, joined
from pnp.drawing.svg.values import parse_path
from pnp.maps.chart.inks import CREAM, GLAZE, OLIVE, OLIVE_INK, nib
from pnp.maps.chart.pen import ribbon, stamp, trace

KEYS_IN_A_RUN = 4
_KEY = np.array([3j, 0, 3, 3 + 2j, 2 + 2j, 2 + 1j, 1 + 1j, 1 + 3j]) - 1.5j
"""One turn of the meander, which is 4 long and 3 high."""


def meander(start: complex, end: complex, height: float, pen: Stroke) -> Group:
    """The Greek key along a line, stretched a little so that its turns come out whole."""
    length = abs(end - start)
    runs = max(1, round(length / (KEYS_IN_A_RUN * height * 4 / 3)))
    keys = np.append(_KEY + 4 * np.arange(KEYS_IN_A_RUN)[:, None], 4 * KEYS_IN_A_RUN + 1.5j)
    line = keys.real / (4 * KEYS_IN_A_RUN) * length / runs + 1j * keys.imag * height / 3
    run = group([Shape(trace(line), stroke=pen)])
    places = np.linspace(start, end, runs, endpoint=False)
    return group(stamp(run, place, 1, (end - start) / length) for place in places)


def running_wave(fill: Colour, pen: Stroke | None) -> Group:
    """One crest, 4 mm long, standing on the origin."""
    crest = parse_path(
        "M-2.1 .2C-1.2-.6-1.4-3.2 .6-3.2C1.9-3.2 2.1-1.6 1.1-1.5C1.2-2.2 .2-2.3 .1-1.5"
        "C0-.6 1-.1 2.1 .1L0 .6Z"
    )
    return group([Shape(crest, fill, pen)])


def palmette() -> Group:
    """A fan of leaves on two scrolls, with half a lotus bud to either side. 10 mm wide."""
    along = np.linspace(0, 1, 10)
    girth = 1.5 * along**1.6 * np.sqrt(1 - along**4)
    leaves = []
    for lean in np.linspace(-1, 1, 7):
        spine = (0.9 + (4.7 - 2 * abs(lean)) * along) * np.exp(1j * lean * (1.0 + 0.35 * along))
        leaves.append(trace(ribbon(-1j * spine, 0.2 + girth)))
    turn = np.linspace(0, 1, 18)
    scroll = 1.2 + 0.65j + (0.15 + 0.7 * turn) * np.exp(1j * np.pi * (0.5 - 2.5 * (1 - turn)))
    tendril = trace(np.append(scroll, [2.6 + 1.3j, 4.2 + 0.6j, 4.97 - 0.6j]))
    bud = trace(ribbon(4.97 - 1j * (0.4 + 5 * along), 1.2 * np.sin(np.pi * along**0.6)))
    return group(
        [
            Shape(joined([*leaves, bud]), GLAZE),
            Shape(joined([tendril, tendril.transformed(Matrix(a=-1))]), stroke=nib(GLAZE, 0.25)),
            Shape(circle(0, -0.2, 0.55), CREAM),
        ]
    )


def rosette(fill: Colour) -> Group:
    """Eight petals round a boss, 9 mm across."""
    along = np.linspace(0, 1, 12)
    petal = ribbon(0.9 + 3.6 * along + 0j, 1.5 * np.sin(np.pi * along**1.3))
    petals = [trace(petal * turn) for turn in np.exp(2j * np.pi * np.arange(8) / 8)]
    return group([Shape(joined([*petals, circle(0, 0, 0.6)]), fill)])


def laurel() -> Group:
    """A sprig that grows 24 mm to the right from the origin."""
    along = np.linspace(0, 1, 8)
    leaf = ribbon(4.2 * along + 0j, 1.25 * np.sin(np.pi * along))
    pairs = [x + leaf * np.exp(side * 0.5j) for x in np.arange(1.5, 19, 3.4) for side in (-1, 1)]
    return group(
        [
            Shape(trace([0, 20]), stroke=nib(OLIVE_INK, 0.22)),
            Shape(joined(map(trace, [*pairs, 20 + leaf])), OLIVE),
        ]
    )
