"""The best goal on the map for the walk to it, when some tiles are risky to pass."""

from collections.abc import Mapping
from heapq import heappop, heappush

from pnp.games.odin.engine import Tile, View
from pnp.games.odin.engine.piecepack import MAGIC

Route = tuple[Tile, ...]


def best_route(
    view: View, goals: Mapping[Tile, float], tolls: Mapping[Tile, float], may_move_into: bool
) -> Route:
    """Return the cheapest route to the goal that is worth most for its cost, or the first such.

    A route costs its turns, and the tolls of its tiles before the last. One to the Quester's own
    tile goes out and back, unless they `may_move_into` it.
    """
    here, crosses = view.quester.tile, view.quester.supreme(MAGIC)
    board, moves = view.board, view.board.moves
    came_from = {here: here} if may_move_into else {}
    merits = {here: goals[here] / 2} if may_move_into and here in goals else {}
    best, most = merits.get(here, 0), max(goals.values())
    queue: list[tuple[float, Tile]] = [(0, here)]
    while len(merits) < len(goals):
        cost, tile = heappop(queue)
        cost += 1
        if most / (cost + 1) < best:  # no goal that is further off can be better
            break
        for onward in (*moves[tile], *board.alike(tile)) if crosses else moves[tile]:
            if onward not in came_from:
                came_from[onward] = tile
                heappush(queue, (cost + tolls.get(onward, 0), onward))
                if onward in goals:
                    merits[onward] = goals[onward] / (cost + 1)
                    best = max(merits.values())
    tile = next(goal for goal in goals if merits.get(goal) == best)
    route: Route = (tile,)
    while (tile := came_from[tile]) != here:
        route = (tile, *route)
    return route
