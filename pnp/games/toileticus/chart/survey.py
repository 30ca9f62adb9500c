"""A map as the chart sees it: y down, with its shore divided into landings and cliffs."""

from dataclasses import replace
from typing import TypeVar

import shapely
from msgspec import Struct
from msgspec.structs import asdict
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box
from pnp.drawing.paths import Path
from pnp.games.toileticus.maps.model import Landing, Map
from pnp.maps.chart.pen import PLACES, area_of
from pnp.maps.chart.survey import Survey, clip_of, mended, survey_ground
from pnp.maps.plane import lines_in, polygons_in

FRAME = 4.0
"""How much of the board's edge the frame covers."""

Geometry = TypeVar("Geometry", bound=BaseGeometry)


class Coast(Struct, frozen=True):
    """Ground and its shore: the whole board's, or a scrap for the legend."""

    ground: BaseGeometry
    landings: tuple[Landing, ...]
    cliffs: tuple[LineString, ...]
    """All shore that is no landing."""
    outline: Path
    """The ground's, to clip what must not spill into the sea."""


class SeaSurvey(Survey, frozen=True):
    map: Map
    coast: Coast


def survey_map(map: Map) -> SeaSurvey:
    map = _on_the_page(map)
    survey = survey_ground(map.ground, Box.of(map.size), rim=FRAME + 2)
    coast = find_coast(survey.ground, map.landings, survey.board.grown(-1))
    return SeaSurvey(**asdict(survey), map=map, coast=coast)


def find_coast(ground: BaseGeometry, landings: tuple[Landing, ...], view: Box) -> Coast:
    shore = shapely.multipolygons(polygons_in(ground)).boundary & area_of(view)
    strips = [landing.line.buffer(0.05, quad_segs=1) for landing in landings]
    safe = shapely.disjoint_subset_union_all(strips)
    return Coast(ground, landings, tuple(lines_in(shore - safe)), clip_of(ground))


def _on_the_page(map: Map) -> Map:
    """Turned over, rounded and put in a standard order, which saving a map does not disturb."""

    def turned(shape: Geometry) -> Geometry:
        height = round(map.height, PLACES)
        moved = shapely.transform(shape, lambda xy: xy.round(PLACES) * (1, -1) + (0, height))
        return shapely.normalize(moved)

    return replace(
        map,
        ground=tuple(piece for mass in map.ground for piece in mended(turned(mass))),
        reefs=tuple(piece for reef in map.reefs for piece in mended(turned(reef))),
        lands=tuple(replace(land, spot=turned(land.spot)) for land in map.lands),
        landings=tuple(replace(landing, line=turned(landing.line)) for landing in map.landings),
        routes=tuple(replace(route, line=turned(route.line)) for route in map.routes),
        borders=tuple(turned(border) for border in map.borders),
        rooms=tuple(replace(room, area=turned(room.area)) for room in map.rooms),
    )
