"""The chart: a map drawn as the playing board."""

from collections.abc import Sequence

import shapely

from pnp.drawing.model import Flaw, Group, Node, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart.frame import draw_frame
from pnp.maps.chart.inks import EARTH, RED_INK, nib
from pnp.maps.chart.names import place_names
from pnp.maps.chart.panels import cartouche, legend
from pnp.maps.chart.pen import area_of, outline
from pnp.maps.chart.reefs import draw_reefs
from pnp.maps.chart.rooms import find_rooms
from pnp.maps.chart.sea import draw_sea
from pnp.maps.chart.shores import draw_shores
from pnp.maps.chart.spots import draw_spots, spot_radius
from pnp.maps.chart.survey import survey_map
from pnp.maps.chart.words import Words
from pnp.maps.model import Map

__all__ = ["Words", "draw_chart"]

ENGLISH = Words()


def draw_chart(map: Map, *, title: str, items: Sequence[str], words: Words = ENGLISH) -> Group:
    """The board from (0, 0) to the map's width and height, with 4 mm of bleed beyond.

    `items` are the Items' short names, in the order of `map.setup`.
    """
    survey = survey_map(map)
    rooms = find_rooms(survey)
    obstacles = [
        *(area_of(box) for box in rooms.values()),
        *(reef.buffer(1) for reef in survey.map.reefs),
        *(landing.line.buffer(4) for landing in survey.map.landings),
        *(land.spot.buffer(spot_radius(survey, land) + 0.5) for land in survey.map.lands),
    ]
    names = place_names(survey, obstacles)
    lettered = shapely.union_all([area_of(name.box).buffer(1) for name in names])
    panels = {
        "cartouche": cartouche(map, title, words),
        "legend": legend(map.timers, words, survey.rng("legend")),
    }
    layers: list[Node] = [
        draw_sea(survey, lettered),
        Shape(outline(survey.coast.ground), EARTH),
        Shape(outline(survey.map.borders), stroke=nib(RED_INK, 0.5, 2.4, 1.2, 0.01, 1.2)),
        draw_shores(survey.coast, survey.rng("shores")),
        draw_reefs(survey.map.reefs, survey.rng("reefs")),
        draw_spots(survey, items, words),
        *(name.lettering for name in names),
        *(panels[purpose].within(box) for purpose, box in rooms.items()),
    ]
    flaws = tuple(
        Flaw(f"The map has no room for the chart's {purpose}.", fatal=False)
        for purpose in panels
        if purpose not in rooms
    )
    return Group(
        (group(layers, clip=rectangle(survey.board)), draw_frame(survey.board)), flaws=flaws
    )
