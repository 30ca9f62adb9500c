"""The engraver's lines that echo the coast, with bands of tint between them."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart.inks import Inks, nib
from pnp.maps.chart.pen import area_of, outline
from pnp.maps.chart.survey import Survey
from pnp.maps.plane import lightened
from pnp.maps.raster import read

BROKEN = (9.0, 1.6, 3.0, 1.6, 14.0, 2.4)
"""The dashes into which the last line breaks up."""
REEFS_JOIN = 2
"""The first line that goes round the reefs as well."""


def draw_water_lines(
    survey: Survey,
    reefs: Sequence[Polygon],
    lettered: Sequence[Box],
    offsets: Sequence[float],
    inks: Inks,
) -> Group:
    """Return bands that pale seawards, their lines painted out where the sea is `lettered`."""
    afloat = [box for box in lettered if read(survey.inland, np.array([complex(*box.centre)])) < 0]
    plates = [area_of(box).buffer(1.2, quad_segs=3) for box in afloat]
    bands, patches = [], []
    for n, reach in enumerate(_reaches(survey.ground, reefs, offsets)):
        fading = n / len(offsets)
        tint = inks.inshore.mixed(inks.sea, fading)
        dashes = BROKEN if n == len(offsets) - 1 else ()
        pen = nib(inks.faded(inks.ripple, inks.sea, 0.5 * fading), 0.2, *dashes)
        bands.append(Shape(outline(reach, places=1), tint, pen))
        under = [shapely.clip_by_rect(reach, *plate.bounds) for plate in plates]
        patches.append(Shape(outline(under, places=1), tint))
    blanks = group(
        [Shape(rectangle(survey.board), inks.sea), *reversed(patches)], clip=outline(plates)
    )
    return group([*reversed(bands), *([blanks] if plates else [])])


def _reaches(
    ground: BaseGeometry, reefs: Sequence[Polygon], offsets: Sequence[float]
) -> Iterator[BaseGeometry]:
    """Yield the ground, grown out to each water line in turn."""
    reach, last = lightened(ground, 0.15), 0.0
    for n, offing in enumerate(offsets):
        grown = shapely.GeometryCollection([reach, *reefs]) if n == REEFS_JOIN else reach
        reach, last = lightened(grown.buffer(offing - last, quad_segs=4), 0.09), offing
        yield reach
