"""The exact check that a map can be played on. Shapely does all of it, with no grid."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress, pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiLineString
from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.model import OLYMPUS, ON_SHORE, TOKEN, Land, Map, Route
from pnp.games.toileticus.maps.presets import layout
from pnp.maps.plane import Flags, positions, positions_of_each, xy_text


def sailing_faults(game_map: Map) -> list[str]:
    """Return everything that makes the map unsailable, each as a sentence."""
    return [*layout_faults(game_map), *route_faults(game_map).values(), *missing_routes(game_map)]


def layout_faults(game_map: Map) -> Iterator[str]:
    """Yield what is wrong with the Lands and landings, whatever the routes."""
    for land in game_map.lands:
        if not has_token_room(game_map, land):
            yield f"{land.name} has no room for a {TOKEN:g} mm token at its spot."
        if not game_map.landings_of(land.id):
            yield f"{land.name} has no landing."
    if len(game_map.lands) < 2:
        yield "There is no Land to sail to from Olympus."
    if OLYMPUS not in game_map.villages:
        yield "Olympus has no village landing."
    for landing in game_map.landings:
        if landing.line.length < layout().shortest_landing:
            yield (
                f"The landing of {game_map.name_of(landing.land)} at "
                f"{xy_text(positions(landing.line)[0])} "
                f"is {landing.line.length:.1f} mm long, and must be {layout().shortest_landing:g}."
            )


def has_token_room(game_map: Map, land: Land) -> bool:
    """Return whether a token on the Land's spot lies wholly on ground, and on the board."""
    ground = game_map.ground[int(shapely.intersects(game_map.ground, land.spot).argmax())]
    return all(
        area.contains(land.spot) and area.boundary.distance(land.spot) >= TOKEN / 2
        for area in (ground, game_map.board)
    )


def route_faults(game_map: Map) -> dict[Route, str]:
    """Return the first thing wrong with each route that has a fault."""
    if not game_map.routes:
        return {}
    faults: dict[Route, str] = {}
    for route, fault in chain(_loose_ends(game_map), _groundings(game_map), _near_misses(game_map)):
        trip = f"from {game_map.name_of(route.start)} to {game_map.name_of(route.end)}"
        faults.setdefault(route, f"The route {trip} {fault}.")
    return faults


def _loose_ends(game_map: Map) -> Iterator[tuple[Route, str]]:
    landings = {land.id: landing_lines(game_map, land) for land in game_map.lands}
    ends = [(route, land) for route in game_map.routes for land in (route.start, route.end)]
    points = shapely.get_point([[route.line] for route in game_map.routes], [0, -1]).ravel()
    touching = shapely.dwithin([landings[land] for _, land in ends], points, ON_SHORE)
    for route, land in compress(ends, ~touching):
        yield route, f"does not touch a landing of {game_map.name_of(land)} at its end"


def _groundings(game_map: Map) -> Iterator[tuple[Route, str]]:
    lines = [route.line for route in game_map.routes]
    for route in compress(game_map.routes, ~shapely.covers(game_map.board, lines)):
        yield route, "leaves the board"
    # A route's ends lie on the shore, give or take rounding, so only the rest must be afloat.
    afloat = _without_ends(lines)
    for index in np.unique(
        shapely.STRtree(afloat).query(game_map.ground, "intersects")[1]
    ).tolist():
        shore = shapely.intersection(afloat[index], game_map.ground)
        yield game_map.routes[index], f"crosses ground at {xy_text(positions(shore)[0])}"


def _near_misses(game_map: Map) -> Iterator[tuple[Route, str]]:
    legs, has_leg = _shared_legs(game_map.routes)
    hazards: list[tuple[str | None, str, Sequence[BaseGeometry]]] = [
        (None, "a reef", game_map.reefs),
        (None, "a mountain shore", [mountain_shore(game_map)]),
        (None, "the edge of the board", [game_map.board.exterior]),
        *(
            (land.id, f"a landing of {land.name}", [x.line for x in game_map.landings_of(land.id)])
            for land in game_map.lands
        ),
    ]
    tree = shapely.STRtree(legs)
    for owner, what, shapes in hazards:
        too_near = tree.query(np.array(shapes, object), "dwithin", game_map.clearance - 1e-9)[1]
        for route in compress(game_map.routes, has_leg[:, too_near].sum(axis=1)):
            if owner not in (route.start, route.end):
                gap = shapely.shortest_line(shapely.GeometryCollection(list(shapes)), route.line)
                place = f"{what} at {xy_text(positions(gap)[0])}"
                yield (
                    route,
                    f"passes {gap.length:.2f} mm from {place}; it needs {game_map.clearance:g}",
                )


def landing_lines(game_map: Map, land: Land) -> MultiLineString:
    return MultiLineString([landing.line for landing in game_map.landings_of(land.id)])


def mountain_shore(game_map: Map) -> BaseGeometry:
    """Return all shore that is no landing."""
    lines = np.array([landing.line for landing in game_map.landings], dtype=object)
    strips = shapely.buffer(lines, ON_SHORE, quad_segs=1, cap_style="flat")
    landings = shapely.disjoint_subset_union_all(strips)
    return shapely.difference(shapely.multipolygons(game_map.ground).boundary, landings)


def _without_ends(lines: Sequence[LineString]) -> NDArray[np.object_]:
    vertices, owners = shapely.get_coordinates(lines, return_index=True)
    trims = np.minimum(3 * ON_SHORE, shapely.length(lines) / 3)
    lasts = shapely.get_num_coordinates(lines).cumsum() - 1
    for ends, along in ((np.append(0, lasts[:-1] + 1), trims), (lasts, -trims)):
        vertices[ends] = shapely.get_coordinates(shapely.line_interpolate_point(lines, along))
    return np.asarray(shapely.linestrings(vertices, indices=owners))


def _shared_legs(routes: Sequence[Route]) -> tuple[NDArray[np.object_], Flags]:
    """Return each distinct straight leg, and whether a route has it, by [route, leg]."""
    numbers: dict[tuple[complex, complex], int] = {}
    own = [
        [numbers.setdefault(leg, len(numbers)) for leg in pairwise(vertices.tolist())]
        for vertices in positions_of_each([route.line for route in routes])
    ]
    has_leg = np.zeros((len(routes), len(numbers)), bool)
    for row, legs in zip(has_leg, own, strict=True):
        row[legs] = True
    ends = np.array(list(numbers))
    return np.asarray(shapely.linestrings(ends.real, ends.imag)), has_leg


def missing_routes(game_map: Map) -> Iterator[str]:
    joined = {frozenset((route.start, route.end)) for route in game_map.routes}
    missing = [(a, b) for a, b in combinations(game_map.lands, 2) if {a.id, b.id} not in joined]
    reached = {land for pair in joined for land in pair}
    need = f"keeps {game_map.clearance:g} mm from every hazard"
    for land in game_map.lands:
        if missing and land.id not in reached and game_map.landings_of(land.id):
            yield f"{land.name} is cut off: no route was found to it that {need}."
    for a, b in missing:
        if {a.id, b.id} <= reached:
            yield f"No route was found from {a.name} to {b.name} that {need}."
