"""The hinterland: ranges behind the cliffs, and groves and fields behind the landings."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pnp.drawing.colours import Colour
from pnp.drawing.model import Group, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart import buildings, peaks, plants
from pnp.maps.chart.grid import above, blurred, distance_from, patch, read
from pnp.maps.chart.inks import BLUSH, EARTH, MEADOW, RED_INK, UPLAND, nib
from pnp.maps.chart.pen import outline, stamp, standing
from pnp.maps.chart.rivers import draw_rivers, find_rivers
from pnp.maps.chart.survey import Survey
from pnp.maps.plane import Flags, Floats, line_through

REACHES = (3.2, 4.2, 5.6, 7.4, 9.8, 13.0)
"""The half-widths at which mountains are drawn, so that all have lines of the same weight."""
SILHOUETTE = np.array([-0.7j, -0.45 - 0.25j, 0.45 - 0.25j, -0.85 + 0.3j, 0.85 + 0.3j, 0.45j])
"""Points round a mountain of reach 1, from its middle. All must lie on free ground."""
KINDS = 4
"""How many different drawings there are of each thing."""


class _Crop(NamedTuple):
    """Something that is scattered over the lowlands."""

    draw: Callable[[Generator], Group]
    spacing: float
    girth: float
    """The radius of the ground that it needs."""
    sunk: float = 0
    """How far below the middle of that ground its origin goes."""


def draw_scenery(survey: Survey, in_play: Flags, panels: Flags) -> tuple[Group, Group]:
    """The tinted ground, and what stands on it. Scenery may run on behind a panel."""
    grid, rng = survey.grid, survey.rng("scenery")
    borders = grid.cover(border.buffer(1.2, quad_segs=1) for border in survey.map.borders)
    rivers = find_rivers(survey, distance_from(in_play | panels | borders, 8), rng)
    valleys = grid.cover(line_through(river).buffer(0.7, quad_segs=1) for river in rivers)
    unseen = distance_from(~panels, 10) >= 10
    taken = in_play | unseen | valleys | borders | (survey.inland < 2)

    height = _height(survey, rng)
    ranges, rocky = _ranges(survey, height, taken, rng)
    fertility = grid.swell(36, rng) + 1.0 - 0.1 * distance_from(valleys, 10) - 0.5 * height
    growth, green = _vegetation(survey, fertility, taken | rocky, rng)
    lowland = (height < 0.25) & (fertility > -1.2)
    ground = [
        Shape(rectangle(survey.board), EARTH),
        *_wash(green | lowland, MEADOW),
        *_wash(rocky, UPLAND),
        *_borders(survey),
    ]
    upright = standing([*ranges, *growth])
    return group(ground, clip=survey.coast.outline), group([draw_rivers(rivers), upright])


def _borders(survey: Survey) -> list[Shape]:
    path = outline(survey.map.borders)
    pens = (nib(BLUSH, 2.4), nib(RED_INK, 0.55, 2.4, 1.2, 0.01, 1.2))
    return [Shape(path, stroke=pen) for pen in pens]


def _height(survey: Survey, rng: Generator) -> Floats:
    """From 0 on the plains to 1 on the crests, which wind about and keep back from landings."""
    grid = survey.grid
    harbours = grid.cover(landing.line.buffer(1, quad_segs=1) for landing in survey.coast.landings)
    remoteness = np.clip((distance_from(harbours, 24) - 5) / 16, 0, 1)
    crests = np.clip(1.2 - 2.1 * np.abs(grid.swell(110, rng) + 0.12 * grid.swell(30, rng)), 0, 1)
    # Headlands and islands are the tops of drowned ranges.
    headlands = np.clip(2.4 - 2.8 * blurred(survey.inland > 0, 20), 0, 0.8)
    return np.asarray(np.maximum(crests, headlands) * np.sqrt(remoteness))


def _ranges(
    survey: Survey, height: Floats, taken: Flags, rng: Generator
) -> tuple[list[Group], Flags]:
    """Mountains, the greatest placed first, and the cells that they hide."""
    sites = survey.grid.scatter(1.6, rng)
    sites = sites[read(~taken & (height > 0.2), sites) > 0]
    wanted = 1.15 * REACHES[-1] * read(height, sites) * rng.uniform(0.55, 1, len(sites))
    sizes = np.full(len(sites), -1)
    for size, reach in enumerate(REACHES):
        fits = ~read(taken, sites[:, None] + reach * SILHOUETTE).any(axis=1)
        sizes[fits & (wanted >= reach) & (sizes == size - 1)] = size
    drawings = [
        [(peaks.hill if reach < 4 else peaks.mountain)(reach, rng) for _ in range(KINDS)]
        for reach in REACHES
    ]
    crowded, hidden = np.zeros(survey.grid, dtype=bool), np.zeros(survey.grid, dtype=bool)
    mountains = []
    for n in np.lexsort((-read(survey.inland, sites), -sizes))[: np.count_nonzero(sizes >= 0)]:
        site, reach = complex(sites[n]), REACHES[sizes[n]]
        if crowded[patch(site, 0.4 * reach, 0.22 * reach)].any():
            continue
        crowded[patch(site, 0.6 * reach + 1.6, 0.3 * reach + 1.4)] = True
        hidden[patch(site + 0.2j * reach, 0.9 * reach, 0.35 * reach)] = True
        hidden[patch(site - 0.3j * reach, 0.45 * reach, 0.4 * reach)] = True
        drawing = drawings[sizes[n]][rng.integers(KINDS)]
        mountains.append(stamp(drawing, site + 0.35j * reach, rng.uniform(0.9, 1.05)))
    return mountains, hidden


def _vegetation(
    survey: Survey, fertility: Floats, taken: Flags, rng: Generator
) -> tuple[list[Group], Flags]:
    """Landmarks and fields first, then cypresses and groves round them, and scrub beyond."""
    grid, taken = survey.grid, taken.copy()
    green = np.zeros(grid, dtype=bool)
    growth: list[Group] = []
    soil = grid.swell(18, rng)
    for crop, suits in (
        (_Crop(buildings.theatre, 62, girth=4), fertility < 0),
        (_Crop(buildings.ruin, 44, girth=3.5), fertility < 0.4),
        (_Crop(plants.fields, 12, girth=5), (fertility > -0.5) & (soil < -0.1)),
        (_Crop(plants.cypress, 2.2, girth=1.5, sunk=1.5), (fertility > -0.4) & (soil > 0.95)),
        (_Crop(plants.olive, 3.2, girth=1.3, sunk=1.3), fertility > 0.15),
        (_Crop(partial(peaks.hill, 3.6), 10, girth=3, sunk=0.8), fertility < 0.1),
        (_Crop(plants.olive, 11, girth=1.3, sunk=1.3), fertility > -1),
        (_Crop(plants.scrub, 6, girth=1.2, sunk=0.4), fertility < 0.3),
    ):
        sites = grid.scatter(crop.spacing, rng, jitter=0.25)
        fit = suits & (distance_from(taken, int(crop.girth) + 2) > crop.girth)
        drawings = [crop.draw(rng) for _ in range(KINDS)]
        for site in sites[read(fit, sites) > 0].tolist():
            drawing = drawings[rng.integers(KINDS)]
            growth.append(stamp(drawing, site + 1j * crop.sunk, rng.uniform(0.85, 1.1)))
            taken[patch(site, crop.girth, 0.6 * crop.girth)] = True
            green[patch(site, crop.girth + 1, crop.girth)] |= crop.draw is not plants.scrub
    return growth, green


def _wash(cells: Flags, tint: Colour) -> list[Shape]:
    """Two coats of thin colour, the second within the first, for a soft edge."""
    depth = blurred(blurred(cells, 3), 2)
    coats = ((0.14, EARTH.mixed(tint, 0.45)), (0.4, tint))
    return [Shape(above(depth, level), coat, even_odd=True) for level, coat in coats]
