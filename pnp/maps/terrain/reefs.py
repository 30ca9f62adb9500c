"""Reefs: ragged bars that trail from the coast or lie in wait in open water."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.maps.plane import (
    Positions,
    placed,
    point_at,
    points_at,
    polygons_in,
    positions,
    scattered,
    simplified,
    unit,
)
from pnp.maps.terrain import relief
from pnp.maps.terrain.relief import Patch, ridge
from pnp.maps.terrain.settings import terrain_settings
from pnp.units import Size

AWASH = 2.0
"""The least water between a reef and anything else, in mm, so that each prints on its own."""


def scatter_reefs(
    count: int, size: Size, ground: Sequence[Polygon], rng: Generator
) -> list[Polygon]:
    """Return up to `count` reefs.

    One in three hugs a coast; the rest leave a channel on every side.
    """
    reefs: list[Polygon] = []
    edge = shapely.box(0, 0, *size).exterior.buffer(terrain_settings().border)
    coast = [*(simplified(mass, 0.5) for mass in ground), edge]
    for attempt in range(4 * count):
        if len(reefs) == count:
            break
        taken = shapely.GeometryCollection([*coast, *reefs])
        sites = scattered(size, 60, rng)
        points = points_at(sites)
        sea_room = shapely.distance(taken, points)
        fringing = attempt % 3 == 2
        if fringing:
            suits = (sea_room > 5) & (sea_room < 12) & ~shapely.dwithin(edge, points, 20)
            suits &= ~shapely.dwithin(MultiPolygon(reefs), points, 30)
            order = np.flatnonzero(suits)
        else:
            order = np.argsort(-sea_room)[:8]
        berth = (
            AWASH
            if fringing
            else 0.7 * terrain_settings().channel * min(1, terrain_settings().scale(size))
        )
        if reef := place_reef(sites[order], taken, berth, size, rng):
            reefs.append(reef)
    return reefs


def place_reef(
    sites: Positions, taken: BaseGeometry, berth: float, size: Size, rng: Generator
) -> Polygon | None:
    """Return a new reef at the first site where it stays `berth` from all that is `taken`.

    It lies along the nearest shore, as real bars do.
    """
    shape = _reef(
        rng.uniform(*terrain_settings().reef_length), terrain_settings().scale(size) ** 0.6, rng
    )
    shapely.prepare(taken)
    for site in sites:
        ends = positions(shapely.shortest_line(taken, point_at(site)))
        heading = 1j * unit(np.diff(ends))[0] * np.exp(1j * rng.normal(0, 0.35))
        if abs(heading) > 0.5:
            reef = placed(shape, complex(site), complex(heading))
            if not shapely.dwithin(taken, reef, berth):
                return polygons_in(shapely.set_precision(reef, terrain_settings().precision))[0]
    return None


def _reef(length: float, enlargement: float, rng: Generator) -> MultiPolygon:
    bar = ridge(-length / 2, length / 2, list(rng.uniform(1.8, 4.6, 6)), rng.uniform(-0.35, 0.35))
    hills = [bar]
    for root in rng.choice(bar.centres, rng.integers(1, 4)):
        tip = root + rng.uniform(4, 9) * np.exp(2j * np.pi * rng.random())
        hills.append(ridge(root, tip, [2.5, rng.uniform(1.6, 3.2)]))
    patch = Patch.around(bar.centres, margin=14)
    height = relief.skeleton_height(patch.cells(), hills, [])
    noise = relief.Noise(patch, rng)
    height = height + 0.55 * noise.at_wavelength(11) + 0.4 * noise.at_wavelength(4.5)
    middle = enlargement * complex(bar.centres.mean())
    return placed(MultiPolygon(relief.outlines(patch, height)[:1]), -middle, enlargement)
