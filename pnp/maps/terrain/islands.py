"""Islands: each grown from its own skeleton, then moored along the style's arcs."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator
from shapely import MultiPolygon, Point, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.maps.plane import (
    Positions,
    distances_to_ground,
    placed,
    position,
    scattered,
    simplified,
    tangents,
)
from pnp.maps.terrain import relief
from pnp.maps.terrain.relief import Patch, Ridge, ridge
from pnp.maps.terrain.settings import terrain_settings
from pnp.maps.terrain.sketch import Sketch
from pnp.maps.terrain.spots import spot_on
from pnp.units import Size

SITES = 200
"""Places considered for each island."""
SHORTEST = 36.0
"""The length of the smallest island's backbone, in mm."""
ROOMY = 10_000
"""The water for each island, in mm², below which a sea is crowded."""
SKERRIES = 0.3
"""Groups of bare rocks for each island."""


class IslandPlacer:
    """The sea as it fills with islands."""

    def __init__(self, size: Size, mainland: Sequence[Polygon], unfit: BaseGeometry) -> None:
        self.size, self.unfit = size, unfit
        self.ground: list[Polygon] = []
        self.spots: list[Point] = []
        self.channel = terrain_settings().channel * min(1, terrain_settings().scale(size))
        taken = shapely.union_all([shapely.box(0, 0, *size).exterior, *mainland]).simplify(1)
        self._taken = list(shapely.get_parts(taken))

    def try_add(self, group: MultiPolygon, *, with_spot: bool = True) -> bool:
        """Add an island and its rocks, unless it is too near other ground or has no good spot."""
        shapely.prepare(self._taken)
        if shapely.dwithin(self._taken, group, self.channel).any():
            return False
        if with_spot:
            spot, radius = spot_on(group.geoms[0], self.unfit)
            if radius < terrain_settings().spot_radius:
                return False
            self.spots.append(spot)
        self.ground.extend(group.geoms)
        self._taken += [simplified(piece, 1) for piece in group.geoms]
        return True

    def sites(self, arcs: list[Positions], rng: Generator) -> list[tuple[complex, complex]]:
        """Return places in open water near an arc, the best first, with that arc's heading."""
        sites = scattered(self.size, SITES, rng)
        sea_room = distances_to_ground(self._taken, sites)
        stations = np.concatenate(arcs)
        lie = np.concatenate([tangents(arc) for arc in arcs])
        apart = np.abs(sites[:, None] - stations)
        ample = 1.2 * sea_room.mean() + 25
        merit = np.minimum(sea_room, ample) - 0.3 * apart.min(axis=1) + rng.normal(0, 5, SITES)
        headings = lie[apart.argmin(axis=1)] * np.exp(1j * rng.normal(0, 0.4, SITES))
        roomy = [i for i in np.argsort(-merit) if sea_room[i] > self.channel + 10]
        return [(complex(sites[i]), complex(headings[i])) for i in roomy[:30]]


def make_islands(
    sketch: Sketch,
    count: int,
    size: Size,
    mainland: Sequence[Polygon],
    unfit: BaseGeometry,
    rng: Generator,
) -> tuple[list[Polygon], list[Point]]:
    """Return up to `count` islands with their rocks, and their spots, which avoid `unfit`."""
    placer = IslandPlacer(size, mainland, unfit)
    for isle in sketch.isles:
        placer.try_add(_grow([isle], [], rng, roughness=0.6))
    sea_each = (size.width * size.height - sum(mass.area for mass in mainland)) / count
    # Tokens and channels do not shrink, so in a crowded sea the islands must shrink the more.
    squeeze = min(1, sea_each / ROOMY)
    longest = sketch.island_size * squeeze * np.sqrt(sea_each) * rng.uniform(1.0, 1.35)
    for attempt in range(3 * count):
        if len(placer.spots) >= count:
            break
        # Real islands' sizes fall off with their rank, steeply at first.
        rank = 1 + attempt + len(sketch.isles) / 2
        shortest = SHORTEST * squeeze * (1 if attempt < count + 2 else 0.7)
        island = _island(max(shortest, longest * rank**-0.5), rng)
        for site, heading in placer.sites(sketch.arcs, rng):
            if placer.try_add(placed(island, site, heading)):
                break
    for _ in range(round(count * SKERRIES * squeeze)):
        skerries = _skerries(rng)
        for site, heading in reversed(placer.sites(sketch.arcs, rng)):
            if placer.try_add(placed(skerries, site, heading), with_spot=False):
                break
    return placer.ground, placer.spots


def _island(length: float, rng: Generator) -> MultiPolygon:
    """Return a bent backbone with a body wide enough for a token, a few spurs and perhaps a bay."""
    body = terrain_settings().spot_radius + 1.5 + length * rng.uniform(0.04, 0.09)
    radii = body * rng.uniform(0.3, 0.85, 5)
    radii[[0, -1]] = rng.uniform(2, 4.5, 2)
    widest = int(rng.integers(1, 4))
    radii[widest] = body
    backbone = ridge(-length / 2, length / 2, list(radii), rng.uniform(-0.25, 0.25))
    hills = [backbone]
    for root in rng.choice(backbone.centres, int(rng.integers(1, 3) + length / 45)):
        heading = np.exp(1j * rng.uniform(0.6, 2.5)) * rng.choice([-1, 1])
        tip = root + heading * min(body, length / 3) * rng.uniform(1.1, 1.9)
        hills.append(ridge(root, tip, [0.55 * body, 0.35 * body, 1.5], rng.uniform(-0.3, 0.3)))
    core = backbone.centres[np.argmax(backbone.radii)]
    heads = [c for c in backbone.centres[3:-3] if abs(c - core) > 1.3 * body]
    gulfs = []
    if heads and rng.random() < 0.6:
        side = np.exp(1j * rng.uniform(1.0, 2.1)) * rng.choice([-1, 1])
        head = rng.choice(heads) + 5 * side
        gulfs.append(ridge(head, head + 2 * body * side, [3, 5.5, 4, 7], rng.uniform(-0.2, 0.2)))
    island = _grow(hills, gulfs, rng, roughness=1.0)
    return placed(island, -position(island.geoms[0].centroid), 1)


def _skerries(rng: Generator) -> MultiPolygon:
    """Return an islet too small for a token, and some rocks."""
    half = rng.uniform(7, 15)
    radii = [rng.uniform(2, 3), rng.uniform(3.5, 5), 0.5, rng.uniform(1, 2.5)]
    return _grow([ridge(-half, half, radii, rng.uniform(-0.3, 0.3))], [], rng, roughness=0.7)


def _grow(hills: list[Ridge], gulfs: list[Ridge], rng: Generator, roughness: float) -> MultiPolygon:
    """Return an island and, after it, the rocks that the noise has broken off."""
    centres = np.concatenate([hill.centres for hill in hills])
    patch = Patch.around(centres, margin=max(hill.radii.max() for hill in hills) + 10)
    height = relief.skeleton_height(relief.warped(patch, 40 * roughness, rng), hills, gulfs)
    height = patch.refined(height) + roughness * 0.85 * relief.ridged_noise(patch, 32, rng)
    # However deep the noise has bitten, something stays dry.
    island, *rocks = relief.outlines(patch, height + max(0, 2.5 - height.max()))
    return MultiPolygon([island, *(rock for rock in rocks if rock.area < 150)])
