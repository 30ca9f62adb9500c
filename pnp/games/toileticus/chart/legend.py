"""The key to the chart, and the timers."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.random import Generator

from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Group, Node, Shape, Stroke, group
from pnp.drawing.paths import rectangle
from pnp.drawing.text import text_width
from pnp.games.toileticus.chart.inks import INKS
from pnp.games.toileticus.chart.rooms import PANELS
from pnp.games.toileticus.chart.shores import draw_shores, draw_surf
from pnp.games.toileticus.chart.spots import SPOT
from pnp.games.toileticus.chart.survey import find_coast
from pnp.games.toileticus.chart.tablet import HEADING, PLAIN, fitted, tablet
from pnp.games.toileticus.chart.villages import house_sites
from pnp.games.toileticus.chart.words import Words
from pnp.games.toileticus.maps.model import Landing, Shore
from pnp.maps.chart.glyphs.houses import draw_houses
from pnp.maps.chart.glyphs.peaks import mountain
from pnp.maps.chart.inks import nib
from pnp.maps.chart.pen import stamp, trace
from pnp.maps.chart.reefs import draw_reefs
from pnp.maps.plane import line_through

_SAMPLE = Box(-9.5, -7, 19, 14)


def legend(timers: Sequence[int], words: Words, rng: Generator) -> Art:
    view = Box.of(PANELS["legend"])
    samples = [
        (words.beach, _shore_sample("beach", rng)),
        (words.village, _shore_sample("village", rng)),
        (words.mountain, _shore_sample(None, rng)),
        (words.reef, _reef_sample(rng)),
    ]
    nodes: list[Node] = [tablet(view)]
    for x, heading, ink in ((5.5, words.safe, INKS.sea_ink), (48.5, words.wreck, INKS.title_ink)):
        nodes.append(fitted(heading.upper(), Box(x, 3.4, 38, 4.6), HEADING.replace(colour=ink)))
    for x, (caption, sample) in zip((14, 35, 57, 78), samples, strict=True):
        nodes += [stamp(sample, x + 15.6j), fitted(caption, Box(x - 10, 23.2, 20, 4.6), PLAIN)]
    spot_x = 14 if timers else 46
    nodes.append(stamp(SPOT, spot_x + 36j, 0.7))
    nodes.append(fitted(words.spot, Box(spot_x - 10, 42.2, 20, 4.6), PLAIN))
    return Art(group([*nodes, *_timers(timers, words)]), view)


def _timers(timers: Sequence[int], words: Words) -> list[Node]:
    if not timers:
        return []
    heading = PLAIN.replace(align="start", italic=True)
    nodes: list[Node] = [
        fitted(words.crew, Box(26, 31.5, 15, 6.5), heading),
        fitted(words.seconds, Box(26, 39, 15, 6.5), heading),
        Shape(trace([26 + 38.2j, 87.5 + 38.2j]), stroke=nib(INKS.land_ink, 0.2)),
    ]
    width = 46.5 / len(timers)
    figure = PLAIN.replace(size=5, bold=True, colour=INKS.title_ink)
    # All shrink alike, until the longest leaves a gap that cannot be taken for one between digits.
    longest = max(text_width(str(seconds), figure) for seconds in timers)
    figure = figure.replace(size=figure.size * min(1, 0.72 * width / longest))
    for n, seconds in enumerate(timers):
        cell = Box(41 + n * width, 31.5, width, 6.5)
        nodes.append(fitted(str(n + 1), cell, PLAIN.replace(size=0.92 * figure.size)))
        nodes.append(fitted(str(seconds), cell.moved(0, 7.5), figure))
    return nodes


def _shore_sample(kind: Shore | None, rng: Generator) -> Group:
    """Return a scrap of coast, drawn by the same pens as the chart."""
    xs = np.linspace(-12, 12, 40)
    shore = line_through(xs + 1j * (3.4 - 0.9 * np.cos(xs / 2.6)))
    ground = shapely.Polygon([*shore.coords, (12, -12), (-12, -12)])
    landings = (Landing("", kind, shore),) if kind else ()
    coast = find_coast(ground, landings, _SAMPLE.grown(2))
    village = draw_houses(house_sites(coast, shapely.Point(), rng), INKS, rng)
    summit = [] if kind else [stamp(mountain(5.6, INKS, rng), -0.9j)]
    land = Shape(coast.outline, INKS.land)
    return _window([draw_surf(coast), land, *summit, draw_shores(coast, rng), village])


def _reef_sample(rng: Generator) -> Group:
    turn = np.linspace(0, 2 * np.pi, 40)
    edge = (7.4 * np.cos(turn) + 4.6j * np.sin(turn)) * (1 + 0.12 * np.sin(5 * turn))
    return _window([draw_reefs([shapely.Polygon(line_through(edge))], INKS, rng)])


def _window(nodes: list[Node]) -> Group:
    pane = rectangle(_SAMPLE)
    view = group([Shape(pane, INKS.inshore), *nodes], clip=pane)
    return group([view, Shape(pane, stroke=Stroke(INKS.ink, 0.2))])
