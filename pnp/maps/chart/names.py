"""Letters each Land's name where it scores best: near its spot, and in nothing's way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from pnp.drawing.fonts import DISPLAY
from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.maps.chart.grid import distance_from, window_means
from pnp.maps.chart.inks import GLAZE, RED_INK
from pnp.maps.chart.pen import area_of
from pnp.maps.chart.survey import FRAME, Survey
from pnp.maps.model import OLYMPUS, Land
from pnp.maps.plane import Flags, Floats, polygons_in, position

ISLAND = TextStyle(5.0, DISPLAY, GLAZE, align="middle", tracking=0.1)
PROVINCE = TextStyle(6.0, DISPLAY, GLAZE, align="middle", tracking=0.2)
CAPITAL = TextStyle(7.2, DISPLAY, RED_INK, align="middle", tracking=0.16)
SHRINKING = (1.0, 0.86, 0.72)
WIDEST = 70.0
"""A name that would be longer is set smaller."""
REACH = 75
"""How far from its spot a name is looked for."""
PADDING = 1.0

# What a place costs, in millimetres of distance from the spot.
COLLISION = 1e5
ON_THE_SHORE = 400.0
ASTRAY = 12.0
AT_SEA = 9.0
SHRUNK = 55.0


@dataclass(frozen=True)
class Name:
    land: Land
    box: Box
    lettering: Group


@dataclass(frozen=True)
class _Surroundings:
    """The cells round one Land, with what each would cost a name that covered it."""

    corner: complex
    spot: complex
    costs: Floats


def place_names(survey: Survey, obstacles: Sequence[BaseGeometry]) -> list[Name]:
    """Names that keep off the `obstacles` and each other. The smallest Lands choose first."""
    grid = survey.grid
    blocked = grid.cover(obstacles) | ~grid.cover([area_of(survey.board.grown(-FRAME - 2))])
    territories = _territories(survey)
    names = []
    for land in sorted(survey.map.lands, key=lambda land: territories[land.id].area):
        territory = territories[land.id]
        around = _surroundings(survey, land, grid.cover([territory]), blocked)
        name = _best_name(land, _style(land, territory, survey.board), around)
        blocked |= grid.cover([area_of(name.box.grown(2))])
        names.append(name)
    return names


def _territories(survey: Survey) -> dict[str, BaseGeometry]:
    """Each Land's island or province. Lands with no border between them share by nearness."""
    fences = shapely.MultiLineString(survey.map.borders).buffer(0.8, quad_segs=1)
    pieces = polygons_in(survey.coast.ground - fences)
    territories: dict[str, BaseGeometry] = {}
    for land in survey.map.lands:
        piece = next((p for p in pieces if p.intersects(land.spot)), land.spot.buffer(8))
        rivals = [o.spot for o in survey.map.lands if o.spot != land.spot and piece.covers(o.spot)]
        spots = shapely.MultiPoint([land.spot, *rivals])
        cells = shapely.voronoi_polygons(spots, extend_to=piece).geoms if rivals else [piece]
        cell = next(cell for cell in cells if cell.intersects(land.spot))
        territories[land.id] = piece & cell if rivals else piece
    return territories


def _style(land: Land, territory: BaseGeometry, board: Box) -> TextStyle:
    if land.id == OLYMPUS:
        return CAPITAL
    return PROVINCE if territory.area > 5000 else ISLAND


def _surroundings(survey: Survey, land: Land, own: Flags, blocked: Flags) -> _Surroundings:
    spot = position(land.spot)
    left, top = (max(0, int(n) - REACH) for n in (spot.real, spot.imag))
    window = np.s_[top : int(spot.imag) + REACH, left : int(spot.real) + REACH]
    inland, own = survey.inland[window], own[window]
    from_home = distance_from(own, 30)
    from_others = distance_from((inland >= 2) & (from_home > 1), 30)
    costs = (
        COLLISION * blocked[window]
        + ON_THE_SHORE * ((inland > -1.5) & (inland < 2.5))
        + ON_THE_SHORE * ((inland > 0) & ~own)
        + AT_SEA * (inland < 0)
        + 1.5 * from_home
        + ASTRAY * np.maximum(0, from_home + 4 - from_others) * ~own
    )
    return _Surroundings(complex(left, top), spot, costs)


def _best_name(land: Land, style: TextStyle, around: _Surroundings) -> Name:
    text = " ".join(land.name.upper().split())
    fitting = min(1, WIDEST / max(1, text_width(text, style)))
    choices = []
    for share in SHRINKING:
        sized = replace(style, size=style.size * share * fitting)
        cost, box = _best_box(text_width(text, sized), 0.72 * sized.size, around)
        choices.append((cost + SHRUNK * (1 - share), box, sized))
    _, box, sized = min(choices, key=lambda choice: choice[0])
    return Name(land, box, text_line(text, box.centre[0], box.bottom, sized))


def _best_box(width: float, height: float, around: _Surroundings) -> tuple[float, Box]:
    rows, columns = math.ceil(height + 2 * PADDING), math.ceil(width + 2 * PADDING)
    costs = window_means(around.costs, rows, columns)
    xs = around.corner.real + np.arange(costs.shape[1]) + columns / 2
    ys = around.corner.imag + np.arange(costs.shape[0]) + rows / 2
    across, down = np.abs(xs - around.spot.real), np.abs(ys - around.spot.imag)[:, None]
    gap = np.hypot(np.maximum(0, across - width / 2), np.maximum(0, down - height / 2))
    # A name reads best squarely above, below or beside its spot.
    costs = costs + gap + 0.3 * np.minimum(across, 2 * down + 8)
    row, column = np.unravel_index(np.argmin(costs), costs.shape)
    box = Box(float(xs[column]) - width / 2, float(ys[row]) - height / 2, width, height)
    return float(costs[row, column]), box
