"""Where the mountains stand: along winding crests, and on the headlands."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.random import Generator

from pnp.drawing.model import Group
from pnp.maps.chart.glyphs import peaks
from pnp.maps.chart.inks import Inks
from pnp.maps.chart.pen import stamp
from pnp.maps.chart.survey import Survey
from pnp.maps.plane import Flags, Floats
from pnp.maps.raster import Raster, blurred, patch, read

REACHES = (3.2, 4.2, 5.6, 7.4, 9.8, 13.0)
"""The half-widths at which mountains are drawn, so that all have lines of the same weight."""
SILHOUETTE = np.array([-0.7j, -0.45 - 0.25j, 0.45 - 0.25j, -0.85 + 0.3j, 0.85 + 0.3j, 0.45j])
"""Points round a mountain of reach 1, from its middle. All must lie on free ground."""
KINDS = 4
"""How many different mountains are drawn at each reach."""


def scenery_height(survey: Survey, from_harbour: Floats, rng: Generator) -> Floats:
    """Return a height from 0 on the plains to 1 on the crests, which keep back from harbours."""
    raster = survey.raster
    remoteness = np.clip((from_harbour - 6) / 15, 0, 1)
    crests = np.clip(
        1.2 - 2.1 * np.abs(raster.noise(110, rng) + 0.12 * raster.noise(30, rng)), 0, 1
    )
    # Headlands and islands are the tops of drowned ranges, with a green saddle here and there.
    headlands = np.clip(2.4 - 2.8 * blurred(survey.inland > 0, 20), 0, 0.8)
    headlands *= np.clip(1.0 + 0.9 * raster.noise(44, rng), 0, 1)
    return np.asarray(np.maximum(crests, headlands) * np.sqrt(remoteness))


def place_mountains(
    height: Floats, taken: Flags, inks: Inks, rng: Generator
) -> tuple[list[Group], Flags]:
    """Mountains, the greatest placed first, and the cells that they hide."""

    @cache
    def drawing(reach: float, kind: int) -> Group:
        return (peaks.hill if reach < 4 else peaks.mountain)(reach, inks, rng)

    crowded, hidden = np.zeros_like(taken), np.zeros_like(taken)
    mountains, (rows, columns) = [], taken.shape
    for site, reach in _candidates(height, taken, rng):
        row, column = int(site.imag), int(site.real)
        # Most sites are crowded at their very middle, which is much quicker to ask.
        if 0 <= row < rows and 0 <= column < columns and crowded[row, column]:
            continue
        if crowded[patch(site, 0.4 * reach, 0.22 * reach)].any():
            continue
        # Peaks may stand closer from back to front than side by side, and so overlap as a range.
        crowded[patch(site, 0.6 * reach + 1.6, 0.3 * reach + 1.4)] = True
        hidden[patch(site + 0.2j * reach, 0.9 * reach, 0.35 * reach)] = True
        hidden[patch(site - 0.3j * reach, 0.45 * reach, 0.4 * reach)] = True
        glyph = drawing(reach, int(rng.integers(KINDS)))
        mountains.append(stamp(glyph, site + 0.35j * reach, rng.uniform(0.9, 1.05)))
    return mountains, hidden


def _candidates(height: Floats, taken: Flags, rng: Generator) -> Iterator[tuple[complex, float]]:
    """Sites, each with the greatest reach that its height calls for and its room allows."""
    sites = Raster(*taken.shape).scatter(1.6, rng)
    sites = sites[read(~taken & (height > 0.2), sites) > 0]
    wanted = 1.15 * REACHES[-1] * read(height, sites) * rng.uniform(0.55, 1, len(sites))
    reaches, growing = np.zeros(len(sites)), np.ones(len(sites), dtype=bool)
    for reach in REACHES:
        growing &= wanted >= reach
        growing[growing] = ~read(taken, sites[growing, None] + reach * SILHOUETTE).any(axis=1)
        reaches[growing] = reach
    order = np.lexsort((-wanted, -reaches))[: np.count_nonzero(reaches)]
    return zip(sites[order].tolist(), reaches[order].tolist(), strict=True)
