"""Raster fields over the board, for quick questions about what is near what."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.random import Generator
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from pnp.maps.plane import Flags, Floats, Integers, Positions, positions


class Raster(NamedTuple):
    """A grid of pixels, each one unit square, that starts at the origin."""

    rows: int
    columns: int

    def centres(self) -> Positions:
        """Return the centre of each pixel."""
        return np.asarray(
            np.arange(self.columns) + 0.5 + 1j * (np.arange(self.rows)[:, None] + 0.5)
        )

    def cover(self, shapes: Iterable[BaseGeometry]) -> Flags:
        """Return the pixels that polygons cover, to within a pixel."""
        picture = Image.new("L", (self.columns, self.rows))
        draw = ImageDraw.Draw(picture)
        parts = shapely.get_parts(np.array(list(shapes), dtype=object))
        rings, owners = shapely.get_rings(parts, return_index=True)
        is_shell = np.diff(owners, prepend=-1) > 0
        # Whatever lies in another's hole is the smaller, and must be painted after it.
        sizes = np.take(shapely.area(shapely.polygons(rings[is_shell])), is_shell.cumsum() - 1)
        for n in np.argsort(-sizes, kind="stable").tolist():
            draw.polygon(shapely.get_coordinates(rings[n]).ravel().tolist(), fill=int(is_shell[n]))
        return np.array(picture).view(bool)

    def along(self, shapes: Iterable[BaseGeometry]) -> Flags:
        """Return the pixels that points, lines and outlines pass through."""
        where = positions(shapely.segmentize(np.array(list(shapes), dtype=object), 0.7))
        marked = np.zeros(self, dtype=bool)
        marked.put(_pixels(where, self), True)
        return marked

    def near(self, shapes: Iterable[BaseGeometry], distance: float) -> Flags:
        """Return the pixels within a short distance of points, lines and outlines."""
        return distance_from(self.along(shapes), int(distance) + 2) <= distance + 0.5

    def numbered(self, tiles: Iterable[Polygon]) -> Integers:
        """Return the number of the tile on each pixel, from 0, or -1 where there is none."""
        picture = Image.new("I", (self.columns, self.rows), -1)
        draw = ImageDraw.Draw(picture)
        for number, tile in enumerate(tiles):
            draw.polygon(shapely.get_coordinates(tile).ravel().tolist(), fill=number)
        return np.array(picture)

    def noise(self, wavelength: float, rng: Generator) -> Floats:
        """Return smooth noise with a standard deviation near 1."""
        knots = [int(2 * side / wavelength) + 2 for side in self]
        return enlarged(rng.standard_normal(knots, dtype=np.float32), *self)

    def scatter(self, spacing: float, rng: Generator, jitter: float = 0.4) -> Positions:
        """Return a honeycomb of positions, each pushed a little out of line."""
        xs, ys = np.arange(0, self.columns, spacing), np.arange(0, self.rows, 0.87 * spacing)
        comb = (xs + (spacing / 2 * (np.arange(len(ys)) % 2) + 1j * ys)[:, None]).ravel()
        push = rng.uniform(-jitter, jitter, (2, len(comb))) * spacing
        return np.asarray(comb + push[0] + 1j * push[1])


def enlarged(field: Floats, rows: int, columns: int) -> Floats:
    """Return a field resampled by cubics. Two products of matrices do it sooner than Pillow."""
    down, across = _cubic_weights(len(field), rows), _cubic_weights(field.shape[1], columns)
    return down @ (field.astype(np.float32) @ across.T)


@lru_cache(maxsize=64)
def _cubic_weights(old: int, new: int) -> Floats:
    """Return how much each old row counts in each new one, by [new, old]."""
    picture = Image.fromarray(np.eye(old, dtype=np.float32))
    return np.asarray(picture.resize((old, new), Image.Resampling.BICUBIC))


def read(field: Floats | Flags | Integers, where: Positions) -> Floats:
    """Return the field's value at each position. Beyond its edge, that of the nearest pixel."""
    return np.asarray(field.take(_pixels(where, field.shape)), np.float32)


def _pixels(where: Positions, shape: tuple[int, ...]) -> Integers:
    return np.ravel_multi_index((where.imag.astype(int), where.real.astype(int)), shape, "clip")


def patch(centre: complex, across: float, down: float) -> tuple[slice, slice]:
    """Return the slices of the pixels within some distance of a position."""
    rows = slice(max(0, int(centre.imag - down)), max(0, int(centre.imag + down) + 1))
    return rows, slice(max(0, int(centre.real - across)), max(0, int(centre.real + across) + 1))


def distance_from(marked: Flags, reach: int) -> Floats:
    """Return how far each pixel is from the nearest marked one, up to `reach`.

    SciPy has this, but takes longer to import than a whole map takes to draw.
    """
    rows, columns = marked.shape
    # With a margin after each row, steps along the rows are slices of one flat array.
    upright = np.full((rows, columns + reach), reach, np.min_scalar_type(2 * reach))
    upright[:, :columns] *= ~marked
    for step in (1 << power for power in range(reach.bit_length())):
        further = upright + step
        np.minimum(upright[step:], further[:-step], out=upright[step:])
        np.minimum(upright[:-step], further[step:], out=upright[:-step])
    further = np.square(upright, dtype=np.min_scalar_type(2 * reach**2)).ravel()
    squared = further.copy()
    for step in range(1, reach):
        further += 2 * step - 1
        np.minimum(squared[step:], further[:-step], out=squared[step:])
        np.minimum(squared[:-step], further[step:], out=squared[:-step])
    return np.asarray(np.sqrt(squared.reshape(rows, -1)[:, :columns], dtype=np.float32))


def running_totals(field: Floats | Flags) -> Floats:
    """Return the sum of all that lies above and to the left of each corner of a pixel."""
    totals = np.zeros(np.add(field.shape, 1))
    totals[1:, 1:] = field
    return totals.cumsum(axis=1, out=totals).cumsum(axis=0, out=totals)


def window_means(totals: Floats, rows: int, columns: int) -> Floats:
    """Return the mean over every window, by its top left pixel, given the `running_totals`."""
    bands = totals[rows:] - totals[:-rows]
    return np.asarray((bands[:, columns:] - bands[:, :-columns]) / (rows * columns))


def blurred(field: Floats | Flags, radius: int) -> Floats:
    """Return the mean over the square round each pixel."""
    side, padded = 2 * radius + 1, np.pad(field.astype(np.float32), radius, mode="edge")
    return _row_sums(_row_sums(padded, side).T, side).T / side**2


def _row_sums(field: Floats, count: int) -> Floats:
    """Return the sum of each run of so many rows."""
    if count == 1:
        return field
    if count % 2:
        return _row_sums(field[:-1], count - 1) + field[count - 1 :]
    halves = _row_sums(field, count // 2)
    return halves[: -count // 2] + halves[count // 2 :]


def areas_above(field: Floats, level: float) -> list[Polygon]:
    """Return the areas where a field stands above a level. They run a little past its edge."""
    tracer = contourpy.contour_generator(z=np.pad(field, 1, mode="edge"), fill_type="OuterOffset")
    points, offsets, *_ = tracer.filled(level, np.inf)
    areas = []
    for xy, starts in zip(points, offsets, strict=True):
        shell, *holes = np.split(np.asarray(xy) - 0.5, np.asarray(starts)[1:-1])
        areas.append(Polygon(shell, holes))
    return areas
