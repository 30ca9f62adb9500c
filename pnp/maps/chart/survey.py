"""The ground as a chart sees it: y down, and measured once for all the layers."""

import math
import zlib
from collections.abc import Sequence

import numpy as np
import shapely
from msgspec import Struct
from numpy.random import Generator
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box
from pnp.drawing.paths import Path
from pnp.maps.chart.pen import area_of, outline
from pnp.maps.plane import Flags, Floats, lightened, polygons_in
from pnp.maps.raster import Raster, distance_from
from pnp.units import Seams

USUAL_SIDE = 445
"""The side of a square board on which names and ornament have their usual size."""
FARTHEST = 30
"""Distances from the shore are measured up to this."""


class Survey(Struct, frozen=True):
    board: Box
    ground: BaseGeometry
    outline: Path
    """The ground's, to clip what must not spill into the sea."""
    raster: Raster
    inland: Floats
    """The distance from the shore: positive on the ground, negative at sea."""
    rim: Flags
    """The pixels under the frame or too near it to be written on."""
    seed: int

    @property
    def side(self) -> float:
        """How many times as wide as the usual board this one is, if both were square."""
        return math.sqrt(self.board.width * self.board.height) / USUAL_SIDE

    @property
    def enlarged(self) -> float:
        """A large board is seen from further off, so its names and ornament grow a little."""
        return max(1, round(math.sqrt(self.side), 1))

    def rng(self, layer: str) -> Generator:
        """Return random numbers that depend only on the ground. Each layer has its own."""
        return np.random.default_rng([self.seed, *layer.encode()])

    def seam_pixels(self, seams: Seams) -> Flags:
        """Return the pixels within one of where sheets join. A seam's y runs up."""
        xs, ys = (np.arange(count) + 0.5 for count in reversed(self.raster))
        cut = np.zeros(self.raster, dtype=bool)
        for x in seams[0]:
            cut[:, np.abs(xs - x) <= 1] = True
        for y in seams[1]:
            cut[np.abs(self.board.height - ys - y) <= 1] = True
        return cut


def survey_ground(masses: Sequence[Polygon], board: Box, rim: float) -> Survey:
    """Return the survey of ground that is already on the page. `rim` is the rim's width."""
    raster = Raster(math.ceil(board.height), math.ceil(board.width))
    ground = shapely.disjoint_subset_union_all(masses)
    dry = raster.cover(polygons_in(ground))
    dry[-1], dry[:, -1] = dry[-2], dry[:, -2]  # these pixels may hang over the board's edge
    inland = np.where(dry, distance_from(~dry, FARTHEST) - 1, -distance_from(dry, FARTHEST))
    edge = ~raster.cover([area_of(board.grown(-rim))])
    hundredths = np.rint(100 * shapely.get_coordinates(masses)).astype("<i8")
    seed = zlib.crc32(hundredths.tobytes())
    return Survey(board, ground, clip_of(ground), raster, inland, edge, seed)


def clip_of(ground: BaseGeometry) -> Path:
    """Return a light outline of the ground. The line of the shore hides what it loses."""
    return outline(lightened(ground, 0.14), places=1)


def mended(shape: Polygon) -> list[Polygon]:
    """Return the valid pieces of a polygon: rounding can make a thin spit cross itself."""
    return [shape] if shape.is_valid else polygons_in(shape.buffer(0))
