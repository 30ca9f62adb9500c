"""The shallows, and the engraver's lines that echo the coast."""

from collections.abc import Sequence

import shapely

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Shape, group
from pnp.maps.chart.inks import DEEP, RIPPLE, SHALLOW, nib
from pnp.maps.chart.pen import area_of, outline
from pnp.maps.chart.survey import Survey

WATER_LINES = (0.9, 2.0, 3.4, 5.2, 7.6)
"""How far each line lies from the shore."""
REEFS_JOIN = 3
"""The first line that goes round the reefs as well."""


def draw_shallows(survey: Survey, lettered: Sequence[Box]) -> Group:
    """Bands that pale towards the deep, their lines painted out where the sea is `lettered`."""
    plates = shapely.union_all([area_of(box).buffer(1.1, quad_segs=3) for box in lettered])
    bands, patches = [], []
    reach, last = survey.coast.ground, 0.0
    for n, offing in enumerate(WATER_LINES):
        if n == REEFS_JOIN:
            reach = shapely.union_all([reach, *survey.map.reefs])
        reach = shapely.simplify(reach.buffer(offing - last, 6), 0.09)
        fading, last = n / len(WATER_LINES), offing
        tint = SHALLOW.mixed(DEEP, fading)
        bands.append(Shape(outline(reach), tint, nib(RIPPLE.mixed(DEEP, 0.6 * fading), 0.2)))
        patches.append(Shape(outline(reach & plates), tint))
    return group([*reversed(bands), Shape(outline(plates), DEEP), *reversed(patches)])
