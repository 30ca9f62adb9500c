"""Streams, traced upstream from the beaches for as long as there is ground to climb."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator
from shapely import LineString

from pnp.drawing.model import Shape
from pnp.drawing.paths import joined
from pnp.maps.chart.cliffs import inward
from pnp.maps.chart.inks import Inks
from pnp.maps.chart.pen import ribbon, smoothed, trace
from pnp.maps.chart.survey import Survey
from pnp.maps.plane import Flags, Floats, Positions, positions, resampled
from pnp.maps.raster import read

STEP = 1.2
SHORTEST, LONGEST = 18, 70
"""In steps."""
APART = 7.0
HEADWATERS = 11.0
"""A stream must rise this far from the sea."""
_TURNS = np.exp(1j * np.linspace(-0.5, 0.5, 7))


def find_rivers(
    survey: Survey, beaches: Iterable[LineString], elbow_room: Floats, rng: Generator
) -> list[Positions]:
    """Return rivers from mouth to spring. `elbow_room` is the distance from what they avoid."""
    appeal = 0.35 * survey.inland + np.minimum(elbow_room, 7)
    passable = (survey.inland > 3) & (elbow_room > 1.5)
    rivers: list[Positions] = []
    for beach in beaches:
        shore = resampled(positions(beach), 1)
        mouth = int(len(shore) * rng.uniform(0.3, 0.7))
        heading = inward(shore, survey.ground, passes=12)[mouth]
        course = _upstream(shore[mouth], heading, appeal, passable, rng)
        course = course[: np.argmax(read(survey.inland, course)) + 6]
        for other in rivers:
            near = np.abs(course[:, None] - other).min(axis=1) < APART
            course = course[: np.argmax(near)] if near.any() and len(course) else course
        if len(course) >= SHORTEST and read(survey.inland, course).max() > HEADWATERS:
            rivers.append(smoothed(course, 1))
    return rivers


def draw_rivers(rivers: list[Positions], inks: Inks) -> Shape:
    banks = (ribbon(river, np.linspace(0.75, 0.1, len(river))) for river in rivers)
    return Shape(joined(map(trace, banks)), inks.river)


def _upstream(
    mouth: complex, heading: complex, appeal: Floats, passable: Flags, rng: Generator
) -> Positions:
    course, bearing = [mouth], heading
    meander = np.sin(np.cumsum(rng.uniform(0, 1.1, LONGEST))) * rng.uniform(0.3, 1.1, LONGEST)
    for step, swing in enumerate(meander):
        headings = heading * _TURNS
        onward = 1.5 * (headings * bearing.conjugate()).real
        best = headings[np.argmax(read(appeal, course[-1] + 6 * headings) + onward)]
        heading = (2 * heading + best) / abs(2 * heading + best)
        ahead = course[-1] + STEP * heading * np.exp(1j * swing)
        if step > 4 and not read(passable, np.array([ahead]))[0]:
            break
        course.append(ahead)
    return np.array(course)
