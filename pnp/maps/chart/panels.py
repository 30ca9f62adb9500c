"""The cartouche and the legend: two tablets, drawn at one size and scaled into their rooms."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from numpy.random import Generator

from pnp.drawing.fonts import DISPLAY, SERIF
from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Group, Node, Shape, Stroke, group
from pnp.drawing.paths import rectangle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_box
from pnp.maps.chart.frame import meander
from pnp.maps.chart.inks import BLUE_INK, CREAM, EARTH, GLAZE, RED_INK, SEPIA, SHALLOW, nib
from pnp.maps.chart.pen import outline, stamp, strokes
from pnp.maps.chart.reefs import draw_reefs
from pnp.maps.chart.rooms import PANELS
from pnp.maps.chart.shores import draw_shores
from pnp.maps.chart.spots import SPOT
from pnp.maps.chart.survey import find_coast
from pnp.maps.chart.words import Words
from pnp.maps.model import Landing, Map, Shore
from pnp.maps.plane import line_through

_PLAIN = TextStyle(3.6, SERIF, GLAZE, align="middle", leading=1.05)
_HEADING = TextStyle(3.3, DISPLAY, GLAZE, align="middle", leading=1.05, tracking=0.12)
_SAMPLE = Box(-9, -6, 18, 12)


def cartouche(map: Map, title: str, words: Words) -> Art:
    view = Box.of(PANELS["cartouche"])
    nodes = [
        *_tablet(view),
        meander(7 + 8j, 85 + 8j, 2.6, Stroke(RED_INK, 0.4)),
        meander(85 + 48j, 7 + 48j, 2.6, Stroke(RED_INK, 0.4)),
        _fitted(title.upper(), Box(7, 12, 78, 19), replace(_HEADING, size=9, tracking=0.08)),
    ]
    if map.name:
        style = replace(_PLAIN, size=5.6, italic=True, colour=BLUE_INK)
        nodes.append(_fitted(map.name, Box(8, 31.5, 76, 7.5), style))
    if map.seed is not None:
        nodes.append(_fitted(f"{words.seed} {map.seed}", Box(8, 40, 76, 4.5), _PLAIN))
    return Art(group(nodes), view)


def legend(timers: Sequence[int], words: Words, rng: Generator) -> Art:
    view = Box.of(PANELS["legend"])
    samples = [
        (words.beach, _shore_sample("beach", rng)),
        (words.village, _shore_sample("village", rng)),
        (words.mountain, _shore_sample(None, rng)),
        (words.reef, _reef_sample(rng)),
    ]
    nodes = _tablet(view)
    for x, heading, ink in ((6, words.safe, BLUE_INK), (48, words.wreck, RED_INK)):
        nodes.append(_fitted(heading.upper(), Box(x, 5.4, 38, 4.6), replace(_HEADING, colour=ink)))
    for x, (caption, sample) in zip((15, 35, 57, 77), samples, strict=True):
        nodes += [stamp(sample, x + 16.5j), _fitted(caption, Box(x - 10, 23, 20, 4.6), _PLAIN)]
    spot_x = 15 if timers else 46
    nodes.append(stamp(SPOT, spot_x + 35j, 0.62))
    nodes.append(_fitted(words.spot, Box(spot_x - 10, 40.3, 20, 4.6), _PLAIN))
    return Art(group([*nodes, *_timers(timers, words)]), view)


def _tablet(view: Box) -> list[Node]:
    return [
        Shape(rectangle(view.grown(-2)), CREAM, Stroke(GLAZE, 0.6)),
        Shape(rectangle(view.grown(-3.2)), stroke=Stroke(GLAZE, 0.2)),
    ]


def _fitted(text: str, box: Box, style: TextStyle) -> Group:
    return text_box(text, box, style, smallest=1.6, vertical="middle")


def _timers(timers: Sequence[int], words: Words) -> list[Node]:
    if not timers:
        return []
    heading = replace(_PLAIN, align="start", italic=True)
    nodes: list[Node] = [
        _fitted(words.crew, Box(27, 31, 13, 6), heading),
        _fitted(words.seconds, Box(27, 37.5, 13, 6), heading),
        Shape(strokes(np.array([27 + 37j]), np.array([86 + 37j])), stroke=nib(SEPIA, 0.2)),
    ]
    width = 45 / len(timers)
    for n, seconds in enumerate(timers):
        cell = Box(41 + n * width, 31, width, 6)
        nodes.append(_fitted(str(n + 1), cell, replace(_PLAIN, size=4.2)))
        figure = replace(_PLAIN, size=4.6, bold=True, colour=RED_INK)
        nodes.append(_fitted(str(seconds), cell.moved(0, 6.5), figure))
    return nodes


def _shore_sample(kind: Shore | None, rng: Generator) -> Group:
    """A scrap of coast, drawn by the same pens as the chart."""
    xs = np.linspace(-12, 12, 40)
    shore = line_through(xs + 1j * (2.2 - 0.9 * np.cos(xs / 2.6)))
    ground = shapely.Polygon([*shore.coords, (12, -12), (-12, -12)])
    landings = (Landing("", kind, shore),) if kind else ()
    coast = find_coast(ground, landings, _SAMPLE.grown(2))
    return _window([Shape(outline(ground), EARTH), draw_shores(coast, rng)])


def _reef_sample(rng: Generator) -> Group:
    turn = np.linspace(0, 2 * np.pi, 40)
    edge = (7 * np.cos(turn) + 3.7j * np.sin(turn)) * (1 + 0.12 * np.sin(5 * turn))
    return _window([draw_reefs([shapely.Polygon(line_through(edge))], rng)])


def _window(nodes: list[Node]) -> Group:
    pane = rectangle(_SAMPLE)
    view = group([Shape(pane, SHALLOW), *nodes], clip=pane)
    return group([view, Shape(pane, stroke=Stroke(GLAZE, 0.2))])
