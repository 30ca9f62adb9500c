"""The chart: a map drawn as the playing board."""

from collections.abc import Sequence

from pnp.drawing.model import Flaw, Group, Node, group
from pnp.drawing.paths import rectangle
from pnp.games.toileticus.chart.cartouche import cartouche
from pnp.games.toileticus.chart.inks import INKS, THEME
from pnp.games.toileticus.chart.legend import legend
from pnp.games.toileticus.chart.plan import plan_chart
from pnp.games.toileticus.chart.scenery import draw_hinterland
from pnp.games.toileticus.chart.shores import draw_shores, draw_surf
from pnp.games.toileticus.chart.spots import draw_spots
from pnp.games.toileticus.chart.survey import FRAME, survey_map
from pnp.games.toileticus.chart.words import Words
from pnp.games.toileticus.maps.model import Map
from pnp.maps.chart.frames import meander_frame
from pnp.maps.chart.glyphs.houses import draw_houses
from pnp.maps.chart.ornament import draw_open_sea
from pnp.maps.chart.reefs import draw_reefs
from pnp.maps.chart.water_lines import draw_water_lines
from pnp.units import Seams

__all__ = ["Words", "draw_chart"]

ENGLISH = Words()


def draw_chart(
    map: Map, *, title: str, items: Sequence[str], words: Words = ENGLISH, seams: Seams = ((), ())
) -> Group:
    """Return the board from (0, 0) to the map's width and height, with 4 mm of bleed beyond.

    `items` are the Items' short names, in the order of `map.setup`. Names keep off the `seams`.
    """
    survey = survey_map(map)
    plan = plan_chart(survey, seams)
    taken, lettered = plan.in_play | plan.panels, [name.box for name in plan.names]
    deep, ornaments = draw_open_sea(survey, taken, plan.cuts, map.name, words.north, THEME)
    ground, scenery = draw_hinterland(survey, plan)
    panels = {
        "cartouche": cartouche(map, title, words),
        "legend": legend(map.timers, words, survey.rng("legend")),
    }
    layers: list[Node] = [
        deep,
        draw_water_lines(survey, survey.map.reefs, lettered, THEME.style.water_lines, INKS),
        ornaments,
        draw_surf(survey.coast),
        ground,
        draw_shores(survey.coast, survey.rng("shores")),
        scenery,
        draw_houses(plan.houses, INKS, survey.rng("houses")),
        draw_reefs(survey.map.reefs, INKS, survey.rng("reefs")),
        draw_spots(survey, items, words),
        *(name.lettering for name in plan.names),
        *(panels[purpose].within(box) for purpose, box in plan.rooms.items()),
    ]
    unplaced = [f"the chart's {purpose}" for purpose in panels if purpose not in plan.rooms]
    unplaced += [f"the name '{name.land.name}'" for name in plan.names if name.crowded]
    flaws = tuple(Flaw(f"The map has no free room for {what}.", fatal=False) for what in unplaced)
    board = group(layers, clip=rectangle(survey.board))
    return Group((board, meander_frame(survey.board, FRAME, INKS)), flaws=flaws)
