"""Finds room for the cartouche and the legend where the map has kept none."""

from itertools import product

import numpy as np
import shapely

from pnp.drawing.geometry import Box
from pnp.games.toileticus.chart.buildings import TEMPLE_RADIUS
from pnp.games.toileticus.chart.survey import FRAME, SeaSurvey
from pnp.maps.chart.pen import area_of
from pnp.maps.plane import Flags
from pnp.maps.raster import running_totals, window_means
from pnp.units import Size

PANELS = {"legend": Size(92, 50), "cartouche": Size(92, 56)}
"""The size at which each is drawn. Players need the legend more, so it chooses first."""
SHRINKING = (1.0, 0.85, 0.7, 0.6, 0.5, 0.4)
MARGIN = 5
"""Kept between a panel and whatever is in play."""


def find_rooms(survey: SeaSurvey) -> dict[str, Box]:
    """Return the box for each panel.

    One for which there is no room even when shrunk is left out.
    """
    rooms: dict[str, Box] = {
        room.purpose: Box.around((x, y) for x, y in room.area.exterior.coords)
        for room in survey.map.rooms
    }
    for purpose, size in PANELS.items():
        if purpose not in rooms and (box := _largest_room(_idle(survey, rooms), size)):
            rooms[purpose] = box
    return rooms


def _idle(survey: SeaSurvey, rooms: dict[str, Box]) -> list[Flags]:
    """Return where a panel may go, the better choice first."""
    map, raster = survey.map, survey.raster
    marks = [*map.reefs, *(landing.line for landing in map.landings)]
    taken = [mark.buffer(MARGIN) for mark in marks]
    taken += [route.line.buffer(map.clearance + MARGIN, quad_segs=2) for route in map.routes]
    taken += [land.spot.buffer(TEMPLE_RADIUS + MARGIN) for land in map.lands]
    taken += [area_of(box.grown(2)) for box in rooms.values()]
    inside = raster.cover([area_of(survey.board.grown(-FRAME))])
    free = inside & ~raster.cover(taken) & (np.abs(survey.inland) > MARGIN)
    # No ship has reason to sail far outside the hull of all that it might have to go round.
    obstacles = shapely.GeometryCollection([*marks, *survey.coast.cliffs])
    sailed = raster.cover([obstacles.convex_hull.buffer(3 * map.clearance + MARGIN)])
    remote = free & ((survey.inland > 0) | ~sailed)
    # Only the routes can tell which of the water between the Lands is not needed.
    return [remote, free] if map.routes else [remote]


def _largest_room(choices: list[Flags], size: Size) -> Box | None:
    """Return the place nearest to a corner, of those where the panel is least shrunk."""
    for share, idle in product(SHRINKING, choices):
        width, height = round(size.width * share), round(size.height * share)
        fits = window_means(running_totals(~idle), height + 1, width + 1) == 0
        ys, xs = np.nonzero(fits)
        if len(xs):
            across, down = np.minimum(xs, fits.shape[1] - xs), np.minimum(ys, fits.shape[0] - ys)
            best = np.argmin(across + down)
            return Box(int(xs[best]), int(ys[best]), width, height)
    return None
