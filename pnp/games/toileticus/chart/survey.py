"""A map as the chart sees it: y down, with its shore divided into landings and cliffs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import asdict
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from pnp.drawing.geometry import Box
from pnp.drawing.paths import Path
from pnp.games.toileticus.maps.model import Land, Landing, Map, Route
from pnp.maps.chart.pen import PLACES, area_of
from pnp.maps.chart.survey import Survey, clip_of, mended, survey_ground
from pnp.maps.panels import Room
from pnp.maps.plane import lines_in, polygons_in

FRAME = 4.0
"""How much of the board's edge the frame covers."""

Geometry = TypeVar("Geometry", bound=BaseGeometry)
Thing = TypeVar("Thing", Land, Landing, Route, Room)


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
    strips = shapely.buffer(np.array([each.line for each in landings], object), 0.05, quad_segs=1)
    safe = shapely.disjoint_subset_union_all(strips)
    return Coast(ground, landings, tuple(lines_in(shore - safe)), clip_of(ground))


def _on_the_page(map: Map) -> Map:
    """Turned over, rounded and put in a standard order, which saving a map does not disturb."""

    def turned(shapes: Sequence[Geometry]) -> list[Geometry]:
        height, every = round(map.height, PLACES), np.array(shapes, dtype=object)
        moved = shapely.transform(every, lambda xy: xy.round(PLACES) * (1, -1) + (0, height))
        return list(shapely.normalize(moved))

    def with_turned(things: Sequence[Thing], field: str) -> tuple[Thing, ...]:
        shapes = turned([getattr(thing, field) for thing in things])
        return tuple(replace(t, **{field: shape}) for t, shape in zip(things, shapes, strict=True))

    return replace(
        map,
        ground=tuple(piece for mass in turned(map.ground) for piece in mended(mass)),
        reefs=tuple(piece for reef in turned(map.reefs) for piece in mended(reef)),
        lands=with_turned(map.lands, "spot"),
        landings=with_turned(map.landings, "line"),
        routes=with_turned(map.routes, "line"),
        borders=tuple(turned(map.borders)),
        rooms=with_turned(map.rooms, "area"),
    )
