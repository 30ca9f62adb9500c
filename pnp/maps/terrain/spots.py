"""Where a token can lie."""

import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from pnp.maps.plane import polygons_in
from pnp.maps.terrain.settings import terrain_settings
from pnp.units import Seams, Size


def unfit_for_spots(size: Size, seams: Seams) -> BaseGeometry:
    """Return the chart's border, and the lines along which the board is cut into sheets."""
    xs, ys = seams
    cuts = [shapely.box(x - 0.1, 0, x + 0.1, size.height) for x in xs]
    cuts += [shapely.box(0, y - 0.1, size.width, y + 0.1) for y in ys]
    border = shapely.box(0, 0, *size).exterior.buffer(terrain_settings().border)
    return shapely.union_all([border, *cuts])


def spot_on(ground: BaseGeometry, unfit: BaseGeometry) -> tuple[Point, float]:
    """Return the centre and radius of the largest circle on the ground that keeps off `unfit`."""
    shapely.prepare(unfit)
    usable = shapely.MultiPolygon(
        polygons_in(ground - unfit if unfit.intersects(ground) else ground)
    )
    if usable.is_empty:
        return Point(), 0.0
    radius = shapely.maximum_inscribed_circle(usable, 0.4)
    x, y = radius.coords[0]
    return Point(round(x, 2), round(y, 2)), radius.length
