"""What decorates open water: the rose and its rhumb lines, the sea's name, figures and waves.

All of it is pale, so that nothing here can be taken for a hazard.
"""

import math
from itertools import cycle, islice

import numpy as np
from numpy.random import Generator
from shapely import Polygon

from pnp.drawing.geometry import Box, scale, translate
from pnp.drawing.model import Art, Group, Node, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart.glyphs import compass
from pnp.maps.chart.glyphs.figures import RADII, figure
from pnp.maps.chart.inks import Inks, nib
from pnp.maps.chart.pen import stamp, strokes, trace
from pnp.maps.chart.sea_name import draw_sea_name
from pnp.maps.chart.survey import Survey
from pnp.maps.chart.theme import Theme
from pnp.maps.plane import Flags, Floats, Positions
from pnp.maps.raster import distance_from, patch, read

OFFING = 5.0
"""Ornament keeps this far from the shore."""
WIDEST = 48
"""Room is measured up to this."""
CUT = 8.0
"""How much room an ornament gives up so that no seam runs through it."""


class _OpenWater:
    """The sea that is still blank. Each ornament claims its part in turn."""

    def __init__(self, survey: Survey, taken: Flags, seams: Flags, rng: Generator) -> None:
        self._raster = survey.raster
        taken = taken | (survey.inland > -OFFING) | survey.rim
        self.room: Floats = distance_from(taken, WIDEST)
        # Seams run right across the board, so one column and one row say where they all are.
        down, across = (distance_from(np.atleast_2d(seams.all(axis)), WIDEST) for axis in (1, 0))
        self._from_seam = np.minimum(down.T, across)
        # Among places with room enough, chance decides, and earlier ornament repels.
        self._appeal = survey.raster.noise(90, rng)
        self._apart = 0.35 * math.sqrt(survey.board.width * survey.board.height)

    def claim(self, shape: Polygon) -> None:
        left, top, right, bottom = shape.bounds
        middle = complex(left + right, top + bottom) / 2
        near = patch(middle, (right - left) / 2 + WIDEST, (bottom - top) / 2 + WIDEST)
        distance = distance_from(self._raster.cover([shape])[near], WIDEST)
        self.room[near] = np.minimum(self.room[near], distance)

    def claim_circle(self, radius: float, least: float) -> tuple[complex, float] | None:
        """Return the centre and radius of a circle in wide water, unless all is too narrow."""
        cut = np.float32(CUT) * (self._from_seam < radius)
        merit = np.minimum(self.room, radius + 8) + self._appeal - cut
        row, column = divmod(int(merit.argmax()), self._raster.columns)
        centre, radius = (
            complex(column + 0.5, row + 0.5),
            min(radius, float(self.room[row, column])),
        )
        if radius < least:
            return None
        near = patch(centre, self._apart, self._apart)
        ys, xs = (np.arange(side, dtype=np.float32) for side in self._raster)
        distance = np.sqrt((ys[near[0], None] - row) ** 2 + (xs[near[1]] - column) ** 2)
        self.room[near] = np.minimum(self.room[near], distance - radius)
        self._appeal[near] -= 14 * np.maximum(0, 1 - distance / self._apart)
        return centre, radius


def draw_open_sea(
    survey: Survey, taken: Flags, seams: Flags, name: str | None, north: str, theme: Theme
) -> tuple[Group, Group]:
    """Return the sea with its rhumb lines, which go under the water lines, and the ornaments."""
    rng = survey.rng("ornament")
    water = _OpenWater(survey, taken, seams, rng)
    enlarged, style, inks = survey.enlarged, theme.style, theme.inks
    deep: list[Node] = [Shape(rectangle(survey.board), inks.sea)]
    ornaments: list[Node] = []
    if style.compass and (found := water.claim_circle(enlarged * compass.RADIUS, least=9)):
        centre, radius = found
        deep += _rhumb_lines(centre, survey.board, inks) if style.rhumb_lines else []
        rose = compass.compass_rose(north, inks, theme.heading_font)
        ornaments.append(stamp(rose, centre, radius / compass.RADIUS))
    if name and (lettered := draw_sea_name(name, theme, enlarged, water.room, rng)):
        lettering, fairway = lettered
        ornaments.append(lettering)
        water.claim(fairway)
    for kind in islice(cycle(style.figures), round(len(style.figures) * survey.side)):
        radius = RADII[kind]
        if found := water.claim_circle(enlarged * radius, least=0.7 * radius):
            ornaments.append(_heading_inward(figure(kind, inks), *found, survey.board))
    waves = _waves(survey, water.room, inks, rng) if style.waves else []
    return group(deep), group([*ornaments, *waves])


def _heading_inward(art: Art, centre: complex, radius: float, board: Box) -> Group:
    """Return a figure placed to face the middle of the board. Figures are drawn going right."""
    facing = 1 if centre.real < board.centre[0] else -1
    place = translate(centre.real, centre.imag) @ scale(facing, 1)
    return group([art.within(Box(0, 0, 0, 0).grown(radius))], place)


def _rhumb_lines(centre: complex, board: Box, inks: Inks) -> list[Shape]:
    # They stop at the border: resvg drops clipped layers from a drawing that reaches far beyond.
    def ends(rays: Positions) -> Positions:
        across = np.where(rays.real > 0, board.right - centre.real, centre.real - board.x)
        down = np.where(rays.imag > 0, board.bottom - centre.imag, centre.imag - board.y)
        return centre + rays / np.maximum(abs(rays.real) / across, abs(rays.imag) / down)

    return [
        Shape(strokes(np.full_like(rays, centre), ends(rays)), stroke=pen)
        for rays, pen in (
            (compass.headings(16, 0.5), nib(inks.faded(inks.ripple, inks.sea, 0.62), 0.15)),
            (compass.headings(16), nib(inks.faded(inks.ripple, inks.sea, 0.42), 0.18)),
        )
    ]


def _waves(survey: Survey, room: Floats, inks: Inks, rng: Generator) -> list[Group]:
    sites = survey.raster.scatter(15 * survey.enlarged, rng, jitter=0.25)
    choppy = read(survey.raster.noise(70 * survey.enlarged, rng), sites) > -0.2
    kinds = [_wavelets(inks, rng) for _ in range(4)]
    sites = sites[choppy & (read(room, sites) > 7 * survey.enlarged)]
    return [stamp(kinds[rng.integers(4)], site, survey.enlarged) for site in sites]


def _wavelets(inks: Inks, rng: Generator) -> Group:
    rows = []
    for row, crests in enumerate(rng.permutation([3, 2])):
        along = np.linspace(0.4, crests + 0.6, 10 * crests + 3)
        line = 2.2 * (along - crests / 2 - 0.2 * row) + 0.7j * np.abs(np.sin(np.pi * along))
        rows.append(
            Shape(
                trace(line + 1.4j * row), stroke=nib(inks.faded(inks.ripple, inks.sea, 0.2), 0.18)
            )
        )
    return group(rows)
