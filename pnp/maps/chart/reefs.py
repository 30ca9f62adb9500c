"""Reefs: dark water full of rocks, inside the dotted danger line of a sea chart."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import Polygon

from pnp.drawing.model import Group, Node, Shape, group
from pnp.maps.chart.inks import Inks, nib
from pnp.maps.chart.pen import back_to_front, outline, stamp, strokes, trace
from pnp.maps.plane import Floats, Positions, distances_to_dots, dotted

LARGEST_ROCK, SMALLEST_ROCK = 3.0, 1.05
"""In radius. Where there is room only for less, the chart's cross for a sunken rock is drawn."""
CROSS = 0.5
MOST_SITES = 3000
"""Packing takes the square of their number, so a vast reef has its rocks further apart."""


def draw_reefs(reefs: Sequence[Polygon], inks: Inks, rng: Generator) -> Group:
    kinds = [_rock(inks, rng) for _ in range(8)]
    rocks, sunken = [], []
    for reef in reefs:
        for site, radius in _packed(*_sites(reef, rng), rng):
            if radius < SMALLEST_ROCK:
                sunken.append(site)
            else:
                rocks.append(stamp(kinds[rng.integers(len(kinds))], site, radius / 2))
    centres = np.repeat(np.array(sunken, dtype=complex), 2)
    arms = np.resize(CROSS * np.array([0.85, 0.85j]), len(centres))
    edge = outline(reef.simplify(0.06) for reef in reefs)
    return group(
        [
            Shape(edge, inks.reef, nib(inks.ink, 0.2)),
            Shape(edge, stroke=nib(inks.hazard, 0.7, 0.01, 1.05)),
            Shape(strokes(centres - arms, centres + arms), stroke=nib(inks.highlight, 0.2)),
            back_to_front(rocks),
        ]
    )


def _sites(reef: Polygon, rng: Generator) -> tuple[Positions, Floats]:
    """Return random places within a reef, and how far each is from its edge."""
    left, top, right, bottom = reef.bounds
    density = min(1.2, MOST_SITES / reef.area)
    count = int(density * (right - left) * (bottom - top))
    sites = rng.uniform(left, right, count) + 1j * rng.uniform(top, bottom, count)
    sites = sites[shapely.contains_xy(reef, sites.real, sites.imag)]
    edge = dotted(reef.boundary, max(0.7, reef.length / MOST_SITES))
    return sites, distances_to_dots(edge, sites, LARGEST_ROCK + 1)


def _packed(sites: Positions, room: Floats, rng: Generator) -> list[tuple[complex, float]]:
    """Circles, the largest first, that overlap a little and stay within their room."""
    radii = np.minimum(room - 0.35, LARGEST_ROCK * rng.uniform(0.3, 1, len(sites)) ** 2 + 0.3)
    circles = []
    while len(radii) and radii.max() > CROSS:
        best = np.argmax(radii)
        site, radius = complex(sites[best]), float(radii[best])
        circles.append((site, radius))
        radii = np.minimum(radii, np.abs(sites - site) - max(0.8 * radius, 1.1))
    return circles


def _rock(inks: Inks, rng: Generator) -> Group:
    """Return two or three fangs in a ring of surf, within 2 mm of the origin."""
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    froth = 0.88 + 0.12 * np.abs(np.sin(4 * turn))
    nodes: list[Node] = [
        Shape(trace(froth * (1.85 * np.cos(turn) + 0.85j * np.sin(turn)) + 0.6j), inks.highlight)
    ]
    side = rng.choice([-1, 1])
    fangs = [(-0.25 * side + 0.6j, 1.05, rng.uniform(1.7, 2.4)), (0.8 * side + 0.8j, 0.65, 1.1)]
    for foot, reach, height in fangs:
        lean = rng.uniform(-0.35, 0.35)
        across = np.array([-1, -0.75, -0.45, -0.2, 0.2, 0.5, 0.75, 1]) + rng.uniform(-0.1, 0.1, 8)
        up = np.array([0, 0.45, 0.55, 1, 0.9, 0.5, 0.42, 0]) * rng.uniform(0.8, 1.05, 8)
        skyline = foot + reach * (across + lean * up) - 1j * height * up
        lit = np.append(skyline[:4], foot + np.array([0.05 - 0.4j * height, -0.25 * reach + 0.1j]))
        nodes.append(Shape(trace(lit), inks.cliff))
        shaded = np.concatenate([skyline[3:], [foot + 0.22j], lit[:3:-1]])
        nodes.append(Shape(trace(shaded), inks.hazard))
        nodes.append(
            Shape(trace(np.append(skyline, foot + 0.2j), closed=True), stroke=nib(inks.ink, 0.18))
        )
    return group(nodes)
