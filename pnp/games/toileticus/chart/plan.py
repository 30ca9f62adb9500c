"""Decides where everything goes that must not be drawn over."""

import shapely
from msgspec import Struct

from pnp.drawing.geometry import Box
from pnp.games.toileticus.chart.names import Name, place_names
from pnp.games.toileticus.chart.rooms import find_rooms
from pnp.games.toileticus.chart.spots import spot_radius
from pnp.games.toileticus.chart.survey import SeaSurvey
from pnp.games.toileticus.chart.villages import house_sites
from pnp.maps.chart.pen import area_of
from pnp.maps.plane import Flags, Positions, points_at
from pnp.units import Seams


class Plan(Struct, frozen=True):
    rooms: dict[str, Box]
    houses: Positions
    names: list[Name]
    in_play: Flags
    """The cells that reefs, landings, villages, spots and names take."""
    panels: Flags
    cuts: Flags
    """The cells along the seams."""


def plan_chart(survey: SeaSurvey, seams: Seams = ((), ())) -> Plan:
    map, raster = survey.map, survey.raster
    rooms = find_rooms(survey)
    spots = [land.spot.buffer(spot_radius(survey, land) + 0.4) for land in map.lands]
    houses = house_sites(survey.coast, shapely.GeometryCollection(spots), survey.rng("villages"))
    in_play = (
        raster.cover([*map.reefs, *spots])
        | raster.near(map.reefs, 1.5)
        | raster.near((landing.line for landing in map.landings), 3.2)
        | raster.near(points_at(houses), 2.2)
    )
    panels = raster.cover(area_of(box) for box in rooms.values())
    cuts = survey.seam_pixels(seams)
    names = place_names(survey, in_play | panels, cuts)
    in_play |= raster.cover(area_of(name.box.grown(1.5)) for name in names)
    return Plan(rooms, houses, names, in_play, panels, cuts)
