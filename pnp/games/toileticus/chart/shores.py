"""The three kinds of shore: dark hachured cliffs, pale stippled beaches and chequered quays."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from pnp.drawing.model import Group, Node, Shape, Stroke, group
from pnp.drawing.paths import Path, circle, joined
from pnp.games.toileticus.chart.inks import INKS, NAVY, PAVING, QUAY, STRAND
from pnp.games.toileticus.chart.survey import Coast
from pnp.maps.chart.cliffs import draw_cliffs, inward
from pnp.maps.chart.inks import nib
from pnp.maps.chart.pen import outline, smoothed, trace
from pnp.maps.plane import distances_along, lightened, positions, resampled

BEACH_DEPTH = 4.6
STIPPLE = ((0.14, 0.8), (0.29, 0.95), (0.46, 1.1), (0.67, 1.5), (0.9, 2.0))
"""Each row of dots: its share of the way up the beach, and the gap between its dots."""
SURF = 1.7
"""The width of the white water that marks a safe shore, even on a grey print."""
QUAY_WIDTH = 1.6
PAVING_DEPTH = 5.5


def draw_surf(coast: Coast) -> Group:
    """Return white water on both sides of each landing. The ground must be drawn over it."""
    beaches, quays = _beaches_and_quays(coast)
    return group([_surf(beaches, SURF), _surf(quays, SURF + QUAY_WIDTH / 2)])


def draw_shores(coast: Coast, rng: Generator) -> Group:
    beaches, quays = _beaches_and_quays(coast)
    # Cliffs go over the sand, and the clip keeps them off the water: a hazard is drawn exactly.
    sand = _beaches(beaches, coast.ground, rng)
    landings = lightened(shapely.MultiLineString([each.line for each in coast.landings]), 0.3)
    cliffs = draw_cliffs(coast.cliffs, coast.ground, landings, INKS, rng)
    ashore = group([_paving(quays), *sand, *cliffs], clip=coast.outline)
    return group(
        [
            ashore,
            Shape(outline(beaches), stroke=nib(STRAND, 0.32)),
            Shape(
                outline(lightened(cliff, 0.08) for cliff in coast.cliffs),
                stroke=nib(INKS.hazard, 0.65),
            ),
            *_quays(quays),
            _posts([landing.line for landing in coast.landings]),
        ]
    )


def _beaches_and_quays(coast: Coast) -> tuple[list[LineString], list[LineString]]:
    beaches = [landing.line for landing in coast.landings if landing.shore == "beach"]
    return beaches, [landing.line for landing in coast.landings if landing.shore == "village"]


def _surf(landings: list[LineString], width: float) -> Shape:
    path = outline(lightened(landing, 0.2) for landing in landings)
    return Shape(path, stroke=Stroke(INKS.highlight, 2 * width, join="round"))


def _beaches(beaches: list[LineString], ground: BaseGeometry, rng: Generator) -> list[Node]:
    """Sand that narrows towards the ends, stippled in rows that thin out inland."""
    sand: list[Node] = []
    rows: list[list[Path]] = [[] for _ in STIPPLE]
    for beach in beaches:
        shore = resampled(positions(beach), 1.0)
        calm, uphill = smoothed(shore, 8), inward(shore, ground, passes=14)
        along = distances_along(shore)
        width = BEACH_DEPTH * np.minimum(1, 0.45 + np.minimum(along, along[-1] - along) / 9)
        bank = np.concatenate([shore - 0.6 * uphill, (calm + width * uphill)[::-1]])
        sand.append(Shape(trace(bank), INKS.sand, nib(INKS.sand, 0.6)))
        for row, (share, _) in zip(rows, STIPPLE, strict=True):
            line = shore + share * (calm - shore + width * uphill)
            row.append(trace((line + rng.normal(0, 0.12, len(line)) * uphill).round(1)))
    for row, (_, gap) in zip(rows, STIPPLE, strict=True):
        dots = [n for space in rng.uniform(0.6, 1.4, 5) for n in (0.01, round(gap * space, 2))]
        sand.append(Shape(joined(row), stroke=nib(STRAND, 0.4, *dots)))
    return sand


def _paving(quays: list[LineString]) -> Shape:
    """Old charts wash their towns with red, which shows from further off than any house."""
    trimmed = (substring(quay, PAVING_DEPTH - 1, 1 - PAVING_DEPTH) for quay in quays)
    path = outline(line.simplify(0.4) for line in trimmed)
    return Shape(path, stroke=nib(PAVING, 2 * PAVING_DEPTH))


def _quays(quays: list[LineString]) -> list[Node]:
    path = joined(trace(smoothed(resampled(positions(quay), 0.7), 3)) for quay in quays)
    return [
        Shape(path, stroke=Stroke(NAVY, QUAY_WIDTH + 0.4, join="round")),
        Shape(path, stroke=Stroke(INKS.highlight, QUAY_WIDTH, join="round")),
        Shape(path, stroke=Stroke(QUAY, QUAY_WIDTH, join="round", dash=(1.1, 2.1))),
    ]


def _posts(landings: list[LineString]) -> Shape:
    """Return a mooring post at each end of a landing, to show exactly where it stops."""
    ends = [end for line in landings for end in (line.coords[0], line.coords[-1])]
    return Shape(joined(circle(x, y, 0.95) for x, y in ends), INKS.highlight, nib(INKS.ink, 0.4))
