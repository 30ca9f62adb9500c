"""Fields over the board, one cell to the millimetre: a quick way to ask what is near what."""

from collections.abc import Iterable
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.random import Generator
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pnp.drawing.paths import Path, joined
from pnp.maps.chart.pen import trace
from pnp.maps.plane import Flags, Floats, Positions, positions


class Grid(NamedTuple):
    rows: int
    columns: int

    def cells(self) -> Positions:
        """The centre of each cell."""
        return np.asarray(
            np.arange(self.columns) + 0.5 + 1j * (np.arange(self.rows)[:, None] + 0.5)
        )

    def cover(self, shapes: Iterable[BaseGeometry]) -> Flags:
        """The cells that polygons cover, to within a cell."""
        picture = Image.new("1", (self.columns, self.rows))
        draw = ImageDraw.Draw(picture)
        parts = shapely.get_parts(np.array(list(shapes), dtype=object))
        polygons = [part for part in parts if isinstance(part, Polygon) and not part.is_empty]
        # Whatever lies in another's hole is the smaller, and must be painted after it.
        for polygon in sorted(polygons, key=lambda part: -Polygon(part.exterior).area):
            for n, ring in enumerate(shapely.get_rings(polygon)):
                draw.polygon(shapely.get_coordinates(ring).ravel().tolist(), fill=int(n == 0))
        return np.array(picture)

    def swell(self, wavelength: float, rng: Generator) -> Floats:
        """Smooth noise with a standard deviation near 1."""
        knots = [int(2 * side / wavelength) + 2 for side in self]
        picture = Image.fromarray(rng.standard_normal(knots, dtype=np.float32))
        return np.asarray(picture.resize((self.columns, self.rows), Image.Resampling.BICUBIC))

    def scatter(self, spacing: float, rng: Generator, jitter: float = 0.4) -> Positions:
        """A honeycomb of positions over the board, each pushed a little out of line."""
        xs, ys = np.arange(0, self.columns, spacing), np.arange(0, self.rows, 0.87 * spacing)
        comb = (xs + (spacing / 2 * (np.arange(len(ys)) % 2) + 1j * ys)[:, None]).ravel()
        push = rng.uniform(-jitter, jitter, (2, len(comb))) * spacing
        return np.asarray(comb + push[0] + 1j * push[1])


def read(field: Floats | Flags, where: Positions) -> Floats:
    """The field's value at each position. Beyond the board, that of the nearest cell."""
    rows = np.clip(where.imag.astype(int), 0, field.shape[0] - 1)
    columns = np.clip(where.real.astype(int), 0, field.shape[1] - 1)
    return np.asarray(field[rows, columns], dtype=np.float32)


def patch(centre: complex, across: float, down: float) -> tuple[slice, slice]:
    """The cells within so much of a position."""
    rows = slice(max(0, int(centre.imag - down)), max(0, int(centre.imag + down) + 1))
    return rows, slice(max(0, int(centre.real - across)), max(0, int(centre.real + across) + 1))


def distance_from(marked: Flags, reach: int) -> Floats:
    """How far each cell is from the nearest marked one, up to `reach`."""
    rows = np.arange(len(marked), dtype=np.int16)[:, None]
    far = np.int16(reach)
    above = rows - np.maximum.accumulate(np.where(marked, rows, -far), axis=0)
    below = np.minimum.accumulate(np.where(marked, rows, rows[-1] + far)[::-1], axis=0)[::-1] - rows
    upright = np.minimum(np.minimum(above, below), far) ** 2
    squared = upright.copy()
    for step in range(1, min(reach, marked.shape[1])):
        np.minimum(squared[:, step:], upright[:, :-step] + step**2, out=squared[:, step:])
        np.minimum(squared[:, :-step], upright[:, step:] + step**2, out=squared[:, :-step])
    return np.asarray(np.sqrt(squared, dtype=np.float32))


def window_means(field: Floats | Flags, rows: int, columns: int) -> Floats:
    """The mean over every window of this size, indexed by its top left cell."""
    sums = np.pad(field, ((1, 0), (1, 0))).cumsum(axis=0, dtype=float).cumsum(axis=1)
    bands = sums[rows:] - sums[:-rows]
    return np.asarray((bands[:, columns:] - bands[:, :-columns]) / (rows * columns))


def blurred(field: Floats | Flags, radius: int) -> Floats:
    side = 2 * radius + 1
    return window_means(np.pad(field.astype(np.float32), radius, mode="edge"), side, side)


def above(field: Floats, level: float) -> Path:
    """The outline of where a field stands above a level. Fill it by the even-odd rule."""
    tracer = contourpy.contour_generator(z=np.pad(field, 1, constant_values=level - 1))
    rings = [shapely.LineString(np.asarray(ring) - 0.5) for ring in tracer.lines(level)]
    kept = (ring.simplify(0.2, preserve_topology=False) for ring in rings if ring.length > 12)
    return joined(trace(positions(ring).round(1)) for ring in kept)
