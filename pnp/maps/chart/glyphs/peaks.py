"""Mountains and hills as an engraver draws them: from the side, and lit from the left.

Each stands on the origin and reaches `reach` to either side.
"""

import numpy as np
from numpy.random import Generator

from pnp.drawing.model import Group, Node, Shape, group
from pnp.drawing.paths import Path, joined
from pnp.maps.chart.inks import Inks, nib
from pnp.maps.chart.pen import ribbon, strokes, trace
from pnp.maps.plane import Positions, resampled

HATCH_PITCH = 0.6
FALL = -0.34 + 0.94j
"""The heading of the hatching."""
_WIDENING, _EASING = np.append(0, np.linspace(0.7, 1.4, 8)), np.append(0, np.linspace(1.3, 0.7, 8))
"""How far across and down each step of a slope goes, from the summit."""
_ALONG = np.linspace(0, 1, 7)
_TONGUES = np.resize([0, -1], 7)


def mountain(reach: float, inks: Inks, rng: Generator) -> Group:
    """Return a main peak, with a lesser one behind its shoulder and a spur at its foot."""
    side = rng.choice([-1, 1])
    height = reach * rng.uniform(0.9, 1.2)
    nodes = _peak(side * reach * 0.42 - 0.06j * reach, 0.6 * reach, 0.68 * height, inks, rng)
    nodes += _peak(-side * reach * 0.14, 0.86 * reach, height, inks, rng)
    if reach > 6:
        foot = reach * complex(rng.uniform(-0.5, 0.5), 0.14)
        nodes += _peak(foot, 0.45 * reach, 0.42 * height, inks, rng)
    return group(nodes)


def hill(reach: float, inks: Inks, rng: Generator) -> Group:
    along = np.linspace(0, 1, 13)
    swell = np.sin(np.pi * along ** rng.uniform(0.8, 1.15)) ** 1.4
    brow: Positions = reach * (2 * along - 1 - 1j * rng.uniform(0.45, 0.62) * swell).astype(complex)
    shade = Shape(trace(np.append(brow[5:], [0.2 * reach, (0.15 - 0.25j) * reach])), inks.shade)
    if not inks.engraved:
        return group([Shape(trace(brow), inks.upland.mixed(inks.highlight, 0.45)), shade])
    lee = brow[6:-1]
    fall = (lee.imag * (0.3 - 0.75j))[:, None] * np.array([0.15, 1])
    return group(
        [
            Shape(trace(brow), inks.upland),
            shade,
            Shape(strokes(lee + fall[:, 0], lee + fall[:, 1]), stroke=nib(inks.land_ink, 0.12)),
            Shape(trace(ribbon(brow, 0.06 + 0.24 * swell)), inks.land_ink),
        ]
    )


def _peak(foot: complex, reach: float, height: float, inks: Inks, rng: Generator) -> list[Node]:
    summit = foot + complex(rng.uniform(-0.12, 0.12) * reach, -height)
    west, east = (_slope(summit, foot + side * reach, rng) for side in (-1, 1))
    arete = _arete(summit, foot + reach * complex(rng.uniform(-0.1, 0.25), 0.1), rng)
    skyline = np.concatenate([west[::-1], east[1:]])
    weight = 0.05 + (0.22 + 0.018 * reach) * (1 - np.abs(np.linspace(-1, 1, len(skyline))) ** 2)
    talus = _talus(west[-1], arete[-1], rng)
    lee = np.concatenate([east, _talus(east[-1], arete[-1], rng), arete[::-1]])
    gullies = [_gully(west[n], height * (0.5 - 0.05 * n), rng) for n in (2, 4) if reach > 1.2 * n]
    faces: list[Node] = [
        Shape(trace(np.concatenate([skyline, talus[::-1]])), inks.peak),
        Shape(joined(map(trace, [lee, *gullies])), inks.shade),
    ]
    if not inks.engraved:
        return [*faces, Shape(trace(skyline), stroke=nib(inks.land_ink, 0.22))]
    lines = [_hatching(arete, east, rng), *(trace(gully[:3]) for gully in gullies)]
    ridges = ribbon(skyline, weight), ribbon(arete, 0.3 - 0.27 * _ALONG)
    return [
        *faces,
        Shape(joined(lines), stroke=nib(inks.land_ink, 0.13)),
        Shape(joined(map(trace, ridges)), inks.land_ink),
    ]


def _slope(summit: complex, foot: complex, rng: Generator) -> Positions:
    """Steep at the top, easing at the foot, and broken by ledges."""
    across = (rng.uniform(0.5, 1.5, 9) * _WIDENING).cumsum()
    drops = rng.uniform(0.6, 1.5, 9) * _EASING
    drops[rng.integers(2, 6)] *= rng.uniform(-0.3, 0.2)
    down = drops.cumsum()
    span = foot - summit
    return np.asarray(summit + span.real * across / across[-1] + 1j * span.imag * down / down[-1])


def _arete(summit: complex, foot: complex, rng: Generator) -> Positions:
    """Return the ridge that zigzags towards the viewer and parts light from shade."""
    zigzag = (1 + 2 * _TONGUES) * rng.uniform(0.03, 0.14, 7) * np.sqrt(_ALONG)
    return np.asarray(summit + (foot - summit) * _ALONG + zigzag * abs(foot - summit))


def _talus(start: complex, end: complex, rng: Generator) -> Positions:
    """Return the ragged line along which a flank gives way to the plain."""
    tongues = _TONGUES * rng.uniform(0.05, 0.2, 7) * abs(end - start)
    lean = 1j + 0.5 * np.sign((start - end).real)
    return np.asarray(start + (end - start) * _ALONG + tongues * lean)


def _gully(head: complex, length: float, rng: Generator) -> Positions:
    bend = rng.uniform(0.02, 0.16)
    return np.asarray(head + length * np.array([0, bend + 0.4j, -0.16 + 1j, bend + 0.2 + 0.42j]))


def _hatching(arete: Positions, east: Positions, rng: Generator) -> Path:
    """Strokes that fall from the skyline across the shaded flank, and stop short of the ridge."""
    heads = resampled(east, HATCH_PITCH)[1:-1]
    steps = heads[:, None] + FALL * np.arange(0, 14, 0.15)
    ridge = np.interp(steps.imag, arete.imag, arete.real)
    within = (steps.real > ridge) & (steps.imag < east[-1].imag)
    lengths = (
        0.15
        * np.logical_and.accumulate(within, axis=1).sum(axis=1)
        * rng.uniform(0.7, 1, len(heads))
    )
    return strokes(heads, heads + FALL * lengths)
