"""The title, the sea's name, the seed and the seats' extra chips, with the friezes of a vase."""

import numpy as np

from pnp.drawing.geometry import Box, scale, translate
from pnp.drawing.model import Art, Group, Node, Shape, Stroke, group
from pnp.drawing.paths import rectangle
from pnp.games.toileticus.chart.friezes import laurel, palmette
from pnp.games.toileticus.chart.inks import INKS
from pnp.games.toileticus.chart.rooms import PANELS
from pnp.games.toileticus.chart.tablet import HEADING, PLAIN, fitted, tablet
from pnp.games.toileticus.chart.words import Words
from pnp.games.toileticus.maps.model import Map, with_half
from pnp.maps.chart.glyphs.friezes import running_wave
from pnp.maps.chart.inks import nib
from pnp.maps.chart.pen import stamp, trace


def cartouche(map: Map, title: str, words: Words) -> Art:
    view = Box.of(PANELS["cartouche"])
    if map.seat_chips:
        return Art(group([tablet(view), *_heading(map, title, words), *_chips(map, words)]), view)
    heading = HEADING.replace(size=9.4, tracking=0.09, leading=1.0)
    nodes: list[Node] = [
        tablet(view),
        _anthemion(Box(1.3, 1.3, 89.4, 8.6)),
        _waves(Box(1.3, 48.7, 89.4, 6)),
        fitted(title.upper(), Box(6, 12, 80, 20 if map.name else 27), heading),
    ]
    if map.name:
        style = PLAIN.replace(size=6, italic=True, colour=INKS.title_ink)
        nodes.append(fitted(map.name, Box(6, 32.6, 80, 7.5), style))
    sprig = laurel()
    reach = 0 if map.seed is None else 15
    nodes += [group([sprig], translate(46 + side * reach, 44) @ scale(side, 1)) for side in (-1, 1)]
    if map.seed is not None:
        nodes.append(fitted(f"{words.seed} {map.seed}", Box(32, 41.7, 28, 4.6), PLAIN))
    return Art(group(nodes), view)


def _heading(map: Map, title: str, words: Words) -> list[Node]:
    """Return the title and the sea's name, made small to leave room for the table of chips."""
    seed = None if map.seed is None else f"{words.seed} {map.seed}"
    name = PLAIN.replace(size=4.6, italic=True, colour=INKS.title_ink)
    return [
        _anthemion(Box(1.3, 1.3, 89.4, 8.6)),
        fitted(title.upper(), Box(4, 11.2, 84, 9), HEADING.replace(size=7.4, tracking=0.07)),
        fitted(" · ".join(filter(None, (map.name, seed))), Box(4, 20.2, 84, 5.8), name),
    ]


def _chips(map: Map, words: Words) -> list[Node]:
    caption = PLAIN.replace(align="start", italic=True)
    figure = PLAIN.replace(size=4.4, bold=True, colour=INKS.title_ink)

    def cell(seat: int, top: float) -> Box:
        return Box(39 + 9.8 * seat, top, 9.8, 5.2)

    nodes: list[Node] = [
        fitted(words.chips, Box(5, 27.2, 34, 5.2), caption),
        *(
            fitted(str(n + 1), cell(n, 27.2), PLAIN)
            for n in range(max(len(r) for r in map.seat_chips))
        ),
        Shape(trace([5 + 32.7j, 87 + 32.7j]), stroke=nib(INKS.land_ink, 0.2)),
    ]
    for number, row in enumerate(map.seat_chips):
        top = 33.2 + 5.1 * number
        nodes.append(fitted(f"{len(row)} {words.players}", Box(5, top, 34, 5.2), caption))
        nodes += [fitted(with_half(chips), cell(n, top), figure) for n, chips in enumerate(row)]
    return nodes


def _anthemion(band: Box) -> Group:
    flower = palmette()
    xs = np.linspace(band.x, band.right, 19)[1::2]
    flowers = (stamp(flower, complex(x, band.bottom - 2.1)) for x in xs)
    frieze = group(flowers, clip=rectangle(band))
    return group([Shape(rectangle(band), INKS.frame, Stroke(INKS.ink, 0.25)), frieze])


def _waves(band: Box) -> Group:
    crest = running_wave(INKS.sea_ink, None)
    crests = (stamp(crest, complex(x, band.bottom - 1.2), 1.25) for x in np.arange(2, 94, 5.0))
    trough = Shape(rectangle(Box(band.x, band.bottom - 1.2, band.width, 1.2)), INKS.sea_ink)
    return group([*crests, trough], clip=rectangle(band))
