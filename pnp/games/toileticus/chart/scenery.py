"""The hinterland, with its ruins and the borders between Lands."""

from pnp.drawing.model import Group, Shape, group
from pnp.games.toileticus.chart.buildings import ruin, theatre
from pnp.games.toileticus.chart.inks import BLUSH, FRONTIER, INKS
from pnp.games.toileticus.chart.plan import Plan
from pnp.games.toileticus.chart.shores import BEACH_DEPTH
from pnp.games.toileticus.chart.survey import SeaSurvey
from pnp.maps.chart.inks import nib
from pnp.maps.chart.lowlands import Crop
from pnp.maps.chart.pen import outline
from pnp.maps.chart.scenery import SceneryLimits, draw_scenery

RUINS = ((Crop(theatre, 70, girth=5), 0), (Crop(ruin, 50, girth=5), 0.4))


def draw_hinterland(survey: SeaSurvey, plan: Plan) -> tuple[Group, Group]:
    """Return the tinted ground, and what stands on it."""
    borders, landings = survey.map.borders, survey.map.landings
    setting = SceneryLimits(
        taken=plan.in_play | survey.raster.near(borders, 2),
        panels=plan.panels,
        harbours=[landing.line for landing in landings],
        beaches=[landing.line for landing in landings if landing.shore == "beach"],
        beach_depth=BEACH_DEPTH,
        landmarks=RUINS,
    )
    tints, scenery = draw_scenery(survey, setting, INKS)
    pens = (nib(BLUSH, 3.4), nib(FRONTIER, 0.9, 3.0, 1.6, 0.01, 1.6))
    lines = [Shape(outline(borders), stroke=pen) for pen in pens]
    return group([*tints, *lines], clip=survey.outline), scenery
