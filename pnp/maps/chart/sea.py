"""The water: shallows, and the engraver's lines that echo the coast."""

import shapely
from shapely.geometry.base import BaseGeometry

from pnp.drawing.model import Group, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart.inks import DEEP, RIPPLE, SHALLOW, nib
from pnp.maps.chart.pen import outline
from pnp.maps.chart.survey import Survey

WATER_LINES = (0.9, 2.0, 3.4, 5.2, 7.6)
"""How far each line lies from the shore."""


def draw_sea(survey: Survey, lettered: BaseGeometry) -> Group:
    """The sea, with its lines left out where it is `lettered`."""
    shallows, lines = [], []
    reach, last = survey.coast.ground, 0.0
    for n, offing in enumerate(WATER_LINES):
        reach = shapely.simplify(reach, 0.08, preserve_topology=False).buffer(offing - last, 5)
        fading, last = n / len(WATER_LINES), offing
        reach = shapely.simplify(reach, 0.05, preserve_topology=False)
        shallows.append(Shape(outline(reach), SHALLOW.mixed(DEEP, fading)))
        ink = nib(RIPPLE.mixed(DEEP, 0.6 * fading), 0.2)
        if not reach.is_empty:
            lines.append(Shape(outline(reach.boundary - lettered), stroke=ink))
    return group([Shape(rectangle(survey.board), DEEP), *reversed(shallows), *lines])
