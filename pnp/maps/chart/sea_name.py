"""The sea's name, lettered along a gentle curve through the widest water."""

import numpy as np
from numpy.random import Generator
from shapely import Polygon

from pnp.drawing.model import Group, group
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.maps.chart.pen import stamp
from pnp.maps.chart.theme import Theme
from pnp.maps.plane import Floats, Positions, line_through, tangents
from pnp.maps.raster import Raster, read

SIZES = (11, 9.5, 8, 6.5, 5.5)
TILTS = (0, -0.2, 0.2, -0.42, 0.42)
BENDS = (-0.6, 0.6)
"""Both in radians."""


def draw_sea_name(
    name: str, theme: Theme, enlarged: float, room: Floats, rng: Generator
) -> tuple[Group, Polygon] | None:
    """Return the lettering and the water that it takes, as large as `room` allows."""
    style = TextStyle(
        SIZES[0], theme.text_font, theme.inks.river, italic=True, align="middle", tracking=0.16
    )
    # The bar keeps a space at the end of the measured text from being dropped.
    edges = np.array([text_width(f"{name[:n]}|", style) for n in range(len(name) + 1)])
    edges -= edges[0]
    sites = Raster(*room.shape).scatter(5, rng)
    for size in (round(enlarged * size, 1) for size in SIZES):
        course = _fairway(sites, edges[-1] * size / style.size, 0.55 * size, room)
        if course is None:
            continue
        middles, stations = (edges[:-1] + edges[1:]) / 2, np.linspace(0, edges[-1], len(course))
        places = np.interp(middles, stations, course)
        headings = np.interp(middles, stations, tangents(course))
        letters = (
            stamp(text_line(letter, 0, 0.25 * size, style.replace(size=size)), place, 1, heading)
            for letter, place, heading in zip(name, places, headings, strict=True)
        )
        return group(letters), line_through(course).buffer(0.7 * size)
    return None


def _fairway(sites: Positions, length: float, berth: float, room: Floats) -> Positions | None:
    """Return a roomy, level and central arc of this length, `berth` from everything."""
    sites = sites[read(room, sites) > berth]
    rows, columns = room.shape
    remoteness = np.abs(sites - complex(columns, rows) / 2) / columns
    along = np.linspace(-0.5, 0.5, 31)
    best, best_score = None, -np.inf
    for tilt in TILTS:
        for bend in BENDS:
            arc = length * np.exp(1j * tilt) * (np.exp(1j * bend * along) - 1) / (1j * bend)
            # Most sites fail at an end of the arc, which is much quicker to ask.
            fits = read(room, sites + arc[[0, -1], None]).min(axis=0) > berth
            least = read(room, sites[fits] + arc[:, None]).min(axis=0)
            scores = np.minimum(least, 3 * berth) - 14 * remoteness[fits] - 9 * abs(tilt)
            scores[least <= berth] = -np.inf
            if fits.any() and scores.max() > best_score:
                best, best_score = sites[fits][scores.argmax()] + arc, scores.max()
    return best
