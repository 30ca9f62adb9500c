"""Plans a route for every pair of Lands: few straight legs, in mid-channel.

The shortest route hugs the rocks and cannot be sailed blind. So a leg is priced by the time and
care that it takes, which grow as the sea room shrinks, and each turn costs extra.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pnp.games.toileticus.compiled import call
from pnp.games.toileticus.maps.model import Map, Route
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.routes.harbours import GRID_ERROR, Harbour
from pnp.games.toileticus.maps.waters import OPEN_SEA, Waters
from pnp.maps.plane import Flags, Floats, Integers, Positions, line_through

WAYPOINT_SPACING = 26
"""In mm, on the default board."""
LONGEST_LEG = 10
"""In waypoint spacings."""
NARROWS = 10.0
"""With less sea room than this, in mm, a channel gets a waypoint of its own."""
TURN = 100.0
"""What a turn costs, in millimetres of open water."""
HARBOUR_DUES = 500.0
"""Over the berth. A narrow landing is easy to miss, so a wide one is worth a detour."""


def plan_routes(
    game_map: Map, waters: Waters, harbours: Sequence[Harbour | None], spacing: int | None = None
) -> tuple[Route, ...]:
    """Return the cheapest route for each pair that has one.

    `harbours` go with the map's landings.
    """
    ports = [
        (game_map.index(x.land), h) for x, h in zip(game_map.landings, harbours, strict=True) if h
    ]
    if not ports:
        return ()
    spacing = spacing or round(WAYPOINT_SPACING * layout().scale(game_map.size) ** 0.6)
    least_room = game_map.clearance + GRID_ERROR
    # The first nodes are the offings, so a path's ends are numbered as the ports are.
    quays, offings = np.array([(harbour.quay, harbour.offing) for _, harbour in ports]).T
    nodes = np.concatenate([offings, _waypoints(waters, least_room, spacing)])
    legs = _leg_prices(nodes.astype(np.complex64), waters, least_room, LONGEST_LEG * spacing)

    dues = np.full((len(game_map.lands), len(nodes)), np.inf, dtype=np.float32)
    for node, (land, harbour) in enumerate(ports):
        dues[land, node] = HARBOUR_DUES / harbour.berth
    prices, previous = _cheapest(dues, legs)

    routes = []
    for start, end in combinations(range(len(game_map.lands)), 2):
        totals = prices[start] + dues[end]
        if np.isfinite(totals.min()):
            path = _path_to(int(totals.argmin()), previous[start])
            line = line_through([quays[path[0]], *nodes[path], quays[path[-1]]])
            routes.append(Route(game_map.lands[start].id, game_map.lands[end].id, line))
    return tuple(routes)


def _waypoints(waters: Waters, least_room: float, spacing: int) -> Positions:
    """Return each square's roomiest point in mid-channel, and its tightest if narrow.

    Each square decides alone, so a new reef moves no waypoint far from itself.
    """
    room = np.pad(waters.sea_room, [(0, -side % spacing) for side in waters.sea_room.shape])
    mid_channel = _on_ridge(room) & (room >= least_room)

    rows, columns = room.shape[0] // spacing, room.shape[1] // spacing
    grid = np.where(mid_channel, room, np.nan).reshape(rows, spacing, columns, spacing)
    squares = grid.swapaxes(1, 2).reshape(rows * columns, -1)
    corners = spacing * (np.arange(columns) + 1j * np.arange(rows)[:, None]).ravel()
    within = (np.arange(spacing) + 1j * np.arange(spacing)[:, None]).ravel() + (0.5 + 0.5j)
    wet = ~np.isnan(squares).all(axis=1)
    squares, corners = squares[wet], corners[wet]
    off_centre = (0.25 * np.abs(within - within.mean())).astype(np.float32)
    roomiest = corners + within[np.nanargmax(squares - off_centre, axis=1)]
    tightest = corners + within[np.nanargmin(squares, axis=1)]
    narrow = (np.nanmin(squares, axis=1) < NARROWS) & (np.abs(tightest - roomiest) > 5)
    return np.concatenate([roomiest, tightest[narrow]])


def _on_ridge(room: Floats) -> Flags:
    """Return the cells in open sea, and those from which the sea room falls away to both sides."""
    ridge = room >= OPEN_SEA
    for step in ((0, 2), (2, 0), (2, 2), (2, -2)):
        before, after = np.roll(room, step, (0, 1)), np.roll(room, np.negative(step), (0, 1))
        ridge |= (room > np.maximum(before, after)) & (2 * room - before - after > 1.5)
    return ridge


def _leg_prices(nodes: Positions, waters: Waters, least_room: float, longest: float) -> Floats:
    """Return the price of the straight leg between each two nodes: infinite where it is too tight.

    A millimetre with sea room d costs 1 + 15/d + 100/d².
    """
    prices = np.full((len(nodes), len(nodes)), np.inf, dtype=np.float32)
    grid = waters.sea_room, waters.sea_room.shape[1], waters.sea_room.size
    limits = map(float, (least_room, least_room - GRID_ERROR, longest, TURN))
    call("price_legs", *grid, nodes, len(nodes), *limits, outputs=[prices])
    return prices


def _cheapest(dues: Floats, legs: Floats) -> tuple[Floats, Integers]:
    """Return, from each Land to each node, the least price and the node before it."""
    nodes = len(legs)
    spare = 0, -nodes % 4  # they are priced four at a time
    prices = np.pad(dues, ((0, 0), spare), constant_values=np.inf)
    legs = np.pad(legs, spare, constant_values=np.inf)
    previous, waiting = np.full(prices.shape, -1, np.int32), np.empty(len(legs), np.float32)
    call("cheapest_paths", legs, len(legs), len(dues), waiting, outputs=[prices, previous])
    return prices[:, :nodes], previous[:, :nodes]


def _path_to(node: int, previous: Integers) -> list[int]:
    path = [node]
    while previous[path[0]] >= 0:
        path.insert(0, int(previous[path[0]]))
    return path
