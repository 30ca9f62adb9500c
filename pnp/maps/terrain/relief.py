"""From a skeleton of ridges to ragged outlines.

Height is roughly the distance inland in millimetres, so the shore is where it is zero and noise
of one unit moves the shore by about a millimetre.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import contourpy
import numpy as np
import shapely
from msgspec import Struct
from numpy.random import Generator
from shapely import Polygon

from pnp.maps.plane import Floats, Positions, simplified
from pnp.maps.raster import enlarged

CELL = 0.8
"""The grain of the height field, in mm."""
COARSE = 4
"""The skeleton is smooth, so it is worked out on cells this many times as wide."""
SMALLEST_ROCK = 4.0
"""In mm². Anything less would print as a speck of dirt."""


class Ridge(Struct, frozen=True):
    """A chain of discs: the bones of a range of hills or, cut out of the ground, of a gulf."""

    centres: Positions
    radii: Floats

    def height(self, where: Positions) -> Floats:
        offshore = np.abs(self.centres.astype(np.complex64)[:, None] - where.ravel())
        offshore -= self.radii.astype(np.float32)[:, None]
        return np.asarray(-offshore.min(axis=0).reshape(where.shape))


def ridge(start: complex, end: complex, radii: Sequence[float], bend: float = 0.0) -> Ridge:
    """Return a ridge whose half-width runs through `radii`, bowed left by `bend` lengths."""
    discs = int(min(max(2.5 * abs(end - start) / min(radii), 2), 24))
    along = _shares(discs)
    centres = start + (end - start) * (along + 4j * bend * along * (1 - along))
    return Ridge(centres, np.interp(along, _shares(len(radii)), radii))


@cache
def _shares(count: int) -> Floats:
    return np.linspace(0, 1, count)


class Patch(Struct, frozen=True):
    """An upright rectangle of the board, divided into cells."""

    corner: complex
    rows: int
    columns: int

    @classmethod
    def around(cls, points: Positions, margin: float) -> "Patch":
        low = complex(points.real.min() - margin, points.imag.min() - margin)
        span = complex(points.real.max() + margin, points.imag.max() + margin) - low
        # The FFT is quick on sizes with small factors.
        rows, columns = (16 * int(side / CELL / 16 + 1) for side in (span.imag, span.real))
        return cls(low, rows, columns)

    def cells(self, coarseness: int = 1) -> Positions:
        """Return the centre of each cell, or of each block of cells."""
        x = np.arange(coarseness / 2, self.columns, coarseness, dtype=np.float32)
        y = np.arange(coarseness / 2, self.rows, coarseness, dtype=np.float32)
        return np.asarray(self.corner + CELL * (x + 1j * y[:, None]), dtype=np.complex64)

    def refined(self, coarse: Floats) -> Floats:
        return enlarged(coarse, self.rows, self.columns)


class Noise:
    """One field of white noise, from which swells of any wavelength are filtered."""

    def __init__(self, patch: Patch, rng: Generator, coarseness: int = 1) -> None:
        self._shape = rows, columns = patch.rows // coarseness, patch.columns // coarseness
        self._cell = CELL * coarseness
        white = rng.standard_normal((rows, 2 * (columns // 2 + 1)), dtype=np.float32)
        self._spectrum = white.view(np.complex64)

    def at_wavelength(self, wavelength: float) -> Floats:
        """Return smooth noise with a standard deviation of 1."""
        band = _band(*self._shape, self._cell, wavelength)
        field = np.fft.irfft2(self._spectrum[:, : band.shape[1]] * band, self._shape)
        return np.asarray(field / np.sqrt(np.square(field).mean()))  # its mean is 0


@lru_cache(maxsize=256)
def _band(rows: int, columns: int, cell: float, wavelength: float) -> Floats:
    """Return a filter for a spectrum, without the columns of which it would leave nothing."""
    across, up = np.fft.rfftfreq(columns, cell), np.fft.fftfreq(rows, cell)
    across = across[(across.astype(np.float32) * wavelength) ** 2 < 30]
    frequency = np.sqrt(across**2 + up[:, None] ** 2).astype(np.float32)
    squared = np.minimum((frequency * wavelength) ** 2, 30)
    return np.asarray(squared * np.exp(-squared))


def warped(patch: Patch, wavelength: float, rng: Generator) -> Positions:
    """Return the coarse cells, pushed about so that no shape stays straight or round."""
    east, north = Noise(patch, rng, COARSE), Noise(patch, rng, COARSE)
    cells = patch.cells(COARSE)
    for length in (wavelength, wavelength / 2.5):
        cells = cells + 0.055 * length * (
            east.at_wavelength(length) + 1j * north.at_wavelength(length)
        )
    return cells


def skeleton_height(where: Positions, hills: Sequence[Ridge], gulfs: Sequence[Ridge]) -> Floats:
    height: Floats = np.max([hill.height(where) for hill in hills], axis=0)
    for gulf in gulfs:
        height = np.minimum(height, -gulf.height(where))
    return height


def ridged_noise(patch: Patch, wavelength: float, rng: Generator) -> Floats:
    """Return fractal noise that makes pointed headlands between round bays, in varying strength."""
    noise = Noise(patch, rng)
    wildness = patch.refined(0.95 + 0.45 * np.tanh(Noise(patch, rng, COARSE).at_wavelength(70)))
    height = np.zeros((patch.rows, patch.columns), dtype=np.float32)
    crest = 1.0
    while wavelength > 4 * CELL:
        # Folding a swell at zero leaves sharp crests; turned over, they are narrow inlets.
        height += crest * 0.105 * wavelength**0.9 * (0.8 - np.abs(noise.at_wavelength(wavelength)))
        wavelength /= 2
        crest = -crest
    return np.asarray(height * wildness)


def outlines(patch: Patch, height: Floats) -> list[Polygon]:
    """Return what stands above zero, lakes filled in, the largest first."""
    rows, columns = (np.flatnonzero((height > 0).any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return []
    # Only the part that holds ground is traced, with a cell of sea round it.
    sunk_at_edge = np.full(np.add(height.shape, 2), -1, height.dtype)
    sunk_at_edge[1:-1, 1:-1] = height
    part = sunk_at_edge[rows[0] : rows[-1] + 3, columns[0] : columns[-1] + 3]
    rings, offsets = contourpy.contour_generator(z=part, fill_type="OuterOffset").filled(0, np.inf)[
        :2
    ]
    corner = np.array([patch.corner.real, patch.corner.imag]) + CELL * (
        np.array([columns[0], rows[0]]) - 0.5
    )
    shapes = [
        shapely.polygons(corner + CELL * np.asarray(ring)[: np.asarray(ends)[1]])
        for ring, ends in zip(rings, offsets, strict=True)
    ]
    kept: list[Polygon] = []
    for shape in sorted(shapes, key=lambda shape: -shape.area):
        if shape.area >= SMALLEST_ROCK and not any(shapely.intersects(kept, shape)):
            kept.append(shape)
    return [simplified(shape, 0.06) for shape in kept]
