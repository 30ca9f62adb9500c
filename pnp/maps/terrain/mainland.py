"""The ground that runs off the edge of the board, with room on it for the chart's panels."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from shapely import Polygon

from pnp.maps.panels import Panel, Room
from pnp.maps.plane import Floats, Integers, Positions, polygons_in
from pnp.maps.terrain import relief
from pnp.maps.terrain.relief import Patch
from pnp.maps.terrain.settings import terrain_settings
from pnp.maps.terrain.sketch import Sketch
from pnp.units import Seams, Size

OFFSHORE_ROCK = 350.0
"""The largest piece, in mm², that noise may break off the coast. More would pass for an island."""
FRET_SPACING = 30.0
"""Between one small cape or valley and the next, in mm."""


class Mainland(Struct, frozen=True):
    masses: list[Polygon]
    rocks: list[Polygon]
    rooms: tuple[Room, ...]


def make_mainland(
    sketch: Sketch, size: Size, panels: Mapping[Panel, Size], seams: Seams, rng: Generator
) -> Mainland:
    """Return the sketch's ground, with a dry room for each of `panels`, off the `seams`."""
    patch = Patch.around(np.array([0, complex(*size)]), margin=3)
    where = relief.warped(patch, 130 * max(1, terrain_settings().scale(size)), rng)
    height = relief.skeleton_height(where, sketch.hills, sketch.gulfs)
    rooms = _rooms(patch, height, size, panels, seams)
    for room in rooms:
        height = np.maximum(height, 15 - _distance_from(room, where))
    height = with_capes_and_inlets(height, where, terrain_settings().scale(size), rng)
    roughness = relief.ridged_noise(patch, 64, rng)
    height = patch.refined(height) + roughness
    raggedness = 4 * np.tanh(roughness / 3)
    for room in rooms:
        # Whatever the noise did, the panel stays dry, behind a shore that is still ragged.
        shield = patch.refined(8 - _distance_from(room, patch.cells(relief.COARSE)))
        height = np.maximum(height, shield + raggedness)

    board = shapely.box(0, 0, *size)
    pieces = [p for s in relief.outlines(patch, height) for p in polygons_in(s & board)]
    masses = [p for p in pieces if p.area > OFFSHORE_ROCK and p.intersects(board.exterior)]
    masses = _without_ponds(masses, board)
    inside = board.buffer(-2 * terrain_settings().border)
    rocks = [p for p in pieces if p.area <= OFFSHORE_ROCK and inside.contains(p)]
    # A rock that stood in a pond has been buried with it.
    return Mainland(masses, [r for r in rocks if not any(shapely.intersects(masses, r))], rooms)


def with_capes_and_inlets(height: Floats, where: Positions, scale: float, rng: Generator) -> Floats:
    """Return the coast with small capes and drowned valleys added by turns."""
    north, east = np.gradient(height)
    shore = rng.permutation(np.flatnonzero(np.abs(height) < 1.5))
    valley = False
    while len(shore):
        foot, slope = where.flat[shore[0]], complex(east.flat[shore[0]], north.flat[shore[0]])
        shore = shore[np.abs(where.take(shore) - foot) > FRET_SPACING]
        inland = np.exp(1j * (np.angle(slope) + rng.normal(0, 0.45)))
        length, bend = rng.uniform(14, 40) * scale**0.5, rng.uniform(-0.25, 0.25)
        radii = [rng.uniform(7, 12), rng.uniform(3.5, 6), rng.uniform(3.5, 8), 1.5]
        near = np.abs(where - foot) < length + 25
        head = foot + 0.8 * length * inland
        # A valley needs high ground at its head, or it would cut a peninsula in two.
        valley = not valley and height.flat[np.abs(where - head).argmin()] > 12
        if valley:
            inlet = relief.ridge(foot - 3 * inland, head, radii, bend)
            height[near] = np.minimum(height[near], -1.5 * inlet.height(where[near]))
        elif rng.random() < 0.7:
            spur = relief.ridge(foot + 3 * inland, foot - length * inland, radii, bend)
            height[near] = np.maximum(height[near], spur.height(where[near]))
    return height


def _without_ponds(masses: list[Polygon], board: Polygon) -> list[Polygon]:
    """Fill the scraps of sea that the coast has cut off against the board's edge."""
    ponds = polygons_in(board - shapely.union_all(masses))[1:]
    return polygons_in(shapely.union_all([*masses, *ponds]))


def _rooms(
    patch: Patch, height: Floats, size: Size, panels: Mapping[Panel, Size], seams: Seams
) -> tuple[Room, ...]:
    """Put each panel against the border, where the least sea has to be filled in for it."""
    border, step = terrain_settings().border, relief.CELL * relief.COARSE
    wetness = np.maximum(0, 22 - height) ** 2
    cells = patch.cells(relief.COARSE)
    rooms = []
    for purpose, (width, tall) in panels.items():
        window = (int(tall / step), int(width / step))
        cost = sliding_window_view(wetness, window[0], axis=0).sum(axis=-1)
        cost = sliding_window_view(cost, window[1], axis=1).sum(axis=-1)
        corners = cells[: cost.shape[0], : cost.shape[1]]
        x = np.clip(corners.real, border, size.width - border - width).round()
        y = np.clip(corners.imag, border, size.height - border - tall).round()
        across = np.minimum(x - border, size.width - border - width - x)
        up = np.minimum(y - border, size.height - border - tall - y)
        cuts = _seams_within(x, width, seams[0]) + _seams_within(y, tall, seams[1])
        # It must touch the border. It had better be in a corner, and on one sheet.
        cost = cost + 1e5 * np.minimum(across, up) + 20 * np.maximum(across, up) + 9e4 * cuts
        best = np.argmin(cost)
        left, bottom = float(x.flat[best]), float(y.flat[best])
        rooms.append(Room(purpose, shapely.box(left, bottom, left + width, bottom + tall)))
        wetness[_distance_from(rooms[-1], cells) < 3 * step] = 1e9
    return tuple(rooms)


def _seams_within(starts: Floats, length: float, seams: Sequence[float]) -> Integers:
    return np.searchsorted(seams, starts + length) - np.searchsorted(seams, starts, side="right")


def _distance_from(room: Room, where: Positions) -> Floats:
    left, bottom, right, top = room.area.bounds
    across = np.maximum(0, np.maximum(left - where.real, where.real - right))
    up = np.maximum(0, np.maximum(bottom - where.imag, where.imag - top))
    return np.asarray(np.hypot(across, up))
