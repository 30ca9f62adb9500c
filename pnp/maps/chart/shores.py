"""The three kinds of shore: dark hachured cliffs, pale stippled beaches and chequered quays."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from pnp.drawing.model import Group, Node, Shape, Stroke, group
from pnp.drawing.paths import circle, joined
from pnp.maps.chart.inks import CLIFF, GLAZE, RED_INK, SAND, SEPIA, WHITE, nib
from pnp.maps.chart.pen import outline, smoothed, tangents, trace
from pnp.maps.chart.survey import Coast
from pnp.maps.plane import Floats, Positions, mileage, positions, resampled

CLIFF_DEPTH = 2.5
BEACH_DEPTH = 5.0
QUAY_WIDTH = 2.0
HACHURE_PITCH = 0.8
SHADOW = 0.45 + 0.89j
"""The way that shadows fall: the light is in the north-west."""


def draw_shores(coast: Coast, rng: Generator) -> Group:
    beaches = [landing.line for landing in coast.landings if landing.shore == "beach"]
    quays = [landing.line for landing in coast.landings if landing.shore == "village"]
    # Cliffs go over the sand, and nothing of them over the water: a hazard is drawn exactly.
    ashore = group(
        [*_beaches(beaches, coast.ground, rng), *_cliffs(coast, rng)], clip=outline(coast.ground)
    )
    return group(
        [
            ashore,
            Shape(outline(beaches), stroke=nib(SEPIA, 0.22)),
            Shape(outline(coast.cliffs), stroke=nib(GLAZE, 0.55)),
            *_quays(quays),
            _posts([landing.line for landing in coast.landings]),
        ]
    )


def inward(shore: Positions, ground: BaseGeometry, passes: int) -> Positions:
    """At each station of a shore, the heading that leads inland."""
    probes = shore + 0.25j * tangents(shore)
    side = 1 if shapely.contains_xy(ground, probes.real, probes.imag).mean() > 0.5 else -1
    return side * 1j * tangents(smoothed(shore, passes))


def _cliffs(coast: Coast, rng: Generator) -> list[Node]:
    landings = shapely.MultiLineString([landing.line for landing in coast.landings]).simplify(0.3)
    faces, combs = [], []
    for cliff in coast.cliffs:
        feet = resampled(positions(cliff), HACHURE_PITCH)
        uphill = inward(feet, coast.ground, passes=8)
        depth = _cliff_depth(feet, uphill, rng)
        # A cliff sinks towards a landing, and so cannot hide one across a narrow neck.
        to_landing = shapely.distance(landings, shapely.points(feet.real, feet.imag))
        depth = np.fmin(depth, 1.0 + 0.5 * to_landing)
        brink = smoothed(feet + depth * uphill, 1)
        faces.append(trace(np.concatenate([feet[::2] - 0.3 * uphill[::2], feet[-1:], brink[::-1]])))
        roots = feet + 0.1 * uphill
        tips = (feet[:-1] + feet[1:]) / 2 + (depth * uphill * rng.uniform(0.6, 1.25, len(feet)))[1:]
        teeth = np.column_stack([roots[:-1], tips]).ravel()
        combs.append(trace(np.concatenate([teeth, feet[::-2] - 0.3 * uphill[::-2]])))
    return [*(Shape(face, CLIFF) for face in faces), *(Shape(comb, SEPIA) for comb in combs)]


def _cliff_depth(feet: Positions, uphill: Positions, rng: Generator) -> Floats:
    """Cliffs that face the viewer show more of themselves, and all of them rise and fall."""
    facing = -(uphill * SHADOW.conjugate()).real
    along = mileage(feet)
    knots = np.arange(0, along[-1] + 4, 4)
    buttresses = np.interp(along, knots, rng.uniform(0.75, 1.25, len(knots)))
    return np.asarray(CLIFF_DEPTH * (1 + 0.25 * facing) * buttresses)


def _beaches(beaches: list[LineString], ground: BaseGeometry, rng: Generator) -> list[Node]:
    lines = shapely.MultiLineString(beaches).simplify(0.2)
    sand = lines.buffer(BEACH_DEPTH * 0.8, quad_segs=4)
    nodes: list[Node] = [Shape(outline(sand), SAND)]
    for depth, gap in ((0.6, 0.7), (1.2, 0.9), (1.9, 1.2), (2.7, 1.6), (3.5, 2.2)):
        row = lines.buffer(depth, quad_segs=2).simplify(0.15)
        dots = [n for space in rng.uniform(0.6, 1.4, 5) for n in (0.01, round(gap * space, 2))]
        nodes.append(Shape(outline(row), stroke=nib(SEPIA, 0.28, *dots)))
    return nodes


def _quays(quays: list[LineString]) -> list[Node]:
    path = joined(trace(smoothed(resampled(positions(quay), 0.7), 3)) for quay in quays)
    return [
        Shape(path, stroke=Stroke(GLAZE, QUAY_WIDTH + 0.5, join="round")),
        Shape(path, stroke=Stroke(WHITE, QUAY_WIDTH, join="round")),
        Shape(path, stroke=Stroke(RED_INK, QUAY_WIDTH, join="round", dash=(2, 2))),
    ]


def _posts(landings: list[LineString]) -> Shape:
    """A mooring post at each end of a landing, so that nobody argues about where it stops."""
    ends = [end for line in landings for end in (line.coords[0], line.coords[-1])]
    return Shape(joined(circle(x, y, 0.95) for x, y in ends), WHITE, nib(GLAZE, 0.4))
