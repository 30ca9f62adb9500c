"""The lines that matter in play: rivers, roads, and lanes with their steps."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import LineString

from pnp.drawing.model import Group, Node, Shape, Stroke, group
from pnp.drawing.paths import circle, joined
from pnp.maps.chart.inks import Inks, nib, with_role
from pnp.maps.chart.pen import ribbon, smoothed, stamp, trace
from pnp.maps.plane import Positions, distances_along, lines_in, positions, resampled, tangents
from pnp.maps.recipes.model import Link

STEP_RADIUS = 1.7


def river_courses(rivers: Sequence[LineString], pitch: float, rng: Generator) -> list[Positions]:
    """Return each river meandering within its cells, and still meeting the one that it joins."""
    courses = [_meander(positions(river), pitch, rng) for river in rivers]
    for n, river in enumerate(rivers):
        mouth = shapely.Point(river.coords[-1])
        for other, main in zip(rivers, courses, strict=True):
            if (
                other is not river
                and other.dwithin(mouth, 0.1)
                and other.coords[-1] != mouth.coords[0]
            ):
                miss = main[np.abs(main - courses[n][-1]).argmin()] - courses[n][-1]
                left = distances_along(courses[n][::-1])[::-1]
                courses[n] = courses[n] + miss * np.clip(1 - left / pitch, 0, 1)
    return courses


def draw_play_rivers(courses: Sequence[Positions], inks: Inks) -> Group:
    widths = (
        0.6 * np.tanh(run / 3) + 1.2 * np.tanh(run / 45) for run in map(distances_along, courses)
    )
    banks = joined(
        trace(ribbon(*river), closed=True) for river in zip(courses, widths, strict=True)
    )
    bank = nib(with_role(inks.sea_ink, "vital"), 0.3)
    return group([Shape(banks, stroke=bank), Shape(banks, with_role(inks.river, "vital"))])


def road_courses(roads: Sequence[LineString], pitch: float) -> list[Positions]:
    """Return the roads from junction to junction, winding a little within their cells."""
    network = shapely.union_all(roads, grid_size=0.01)
    courses = (smoothed(resampled(positions(road), 1.2), 9) / pitch for road in lines_in(network))
    # The bends depend only on the place, so roads that met still meet.
    return [
        pitch
        * (at + 0.055 * (np.sin(3.1 * at.imag + at.real) + 1j * np.sin(2.7 * at.real - at.imag)))
        for at in courses
    ]


def draw_roads(courses: Sequence[Positions], inks: Inks) -> Group:
    path = joined(map(trace, courses))
    pens = nib(inks.road, 2.0), nib(inks.paper, 1.3), Stroke(inks.road, 0.3, dash=(1.0, 1.0))
    return group(Shape(path, stroke=pen) for pen in pens)


def lane_steps(lane: Link, clearances: tuple[float, float], size: float) -> Positions | None:
    """Return where a piece stops along a lane, clear of the markers at its two ends.

    None if its cost is not a whole number of steps that have room.
    """
    points, steps, radius = positions(lane.line), round(lane.cost), size * STEP_RADIUS
    along = distances_along(points)
    first, last = clearances[0] + radius, along[-1] - clearances[1] - radius
    if steps != lane.cost or (steps > 1 and last - first < 2.3 * radius * (steps - 2)):
        return None
    spacing = along[-1] / max(1, steps)
    first, last = max(first, spacing), min(last, along[-1] - spacing)
    stations = (
        np.linspace(first, last, steps - 1) if steps > 2 else [(first + last) / 2] * (steps - 1)
    )
    return np.asarray(np.interp(stations, along, points), dtype=complex)


def draw_lanes(lines: Sequence[Positions], steps: Positions, inks: Inks, size: float = 1) -> Group:
    path = joined(map(trace, lines))
    step = group([Shape(circle(0, 0, STEP_RADIUS), inks.highlight, nib(inks.lane, 0.55))])
    nodes: list[Node] = [
        Shape(path, stroke=nib(inks.thinned(inks.highlight, 0.6), 1.9 * size)),
        Shape(path, stroke=nib(inks.lane, 0.6 * size)),
    ]
    return group([*nodes, *(stamp(step, where, size) for where in steps.tolist())])


def _meander(corners: Positions, pitch: float, rng: Generator) -> Positions:
    line = smoothed(resampled(corners, 0.7), 30)
    phase = np.cumsum(
        np.interp(np.arange(len(line)), np.linspace(0, len(line), 12), rng.uniform(0.2, 0.62, 12))
    )
    swing = 0.075 * pitch * (np.sin(phase) + 0.6 * np.sin(0.43 * phase + rng.uniform(0, 6)))
    return smoothed(line + 1j * swing * tangents(line), 1)
