"""Recruiting, plotting a Course and following one."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pnp.games.toileticus.engine.state import Course, GameState
from pnp.games.toileticus.maps.voyages.helmsman import ADRIFT
from pnp.games.toileticus.voyages import landfall
from pnp.games.tuples import replaced, without


class Move(Struct, frozen=True):
    verb: Literal["stay", "plot", "follow"]
    land: int
    """Where it is meant to end."""
    course: Course | None = None
    """The one to follow."""


def recruit(game: GameState) -> None:
    """Let a Captain who is at a village take on a new crew."""
    captain = game.captain
    crew = game.ask(captain, "recruit", _crews(game.box.rules.max_crew))
    if crew is not None:
        if crew != (ship := game.ships[captain]).crew:
            game.ships[captain] = replace(ship, crew=crew)
        game.note("recruit", captain, crew, crew=crew)


def moves(game: GameState) -> tuple[Move, ...]:
    captain = game.captain
    ship = game.ships[captain]
    here = ship.land
    found: tuple[Move, ...] = (Move("stay", here),)
    if not ship.crew:
        return found
    for course in game.courses:
        if here in course.ends and captain in course.initials:
            found += (Move("follow", sum(course.ends) - here, course),)
    return found + _plots(here, len(game.lying))


def sail(game: GameState) -> bool:
    """Plot, follow or stay. Return False if a wreck has ended the turn."""
    captain = game.captain
    move = game.ask(captain, "sail", moves(game))
    if move.verb == "plot":
        return _plot(game, move.land)
    if move.course:
        game.courses = without(game.courses, move.course)
        game.ships[captain] = replace(game.ships[captain], land=move.land)
        plotted = move.course.initials[0] == captain
        game.note("follow" if plotted else "follow as navigator", captain, land=move.land)
    else:
        game.note("stay", captain, land=move.land)
    return True


def put_back(game: GameState, seat: int) -> None:
    """Empty a ship's hold onto Lands of its owner's choosing."""
    for item in game.ships[seat].cargo:
        ship, lying = game.ships[seat], game.lying
        free = [land for land in game.box.sea.abroad if lying[land] is None]
        land = game.ask(seat, "put_back", free, item)
        game.lying = replaced(lying, land, item)
        game.ships[seat] = replace(ship, cargo=ship.cargo[1:])
        game.note("put back", seat, item=item, land=land)


def go_down(game: GameState, seat: int) -> None:
    """Send a ship that has lost its crew to Olympus, and put its cargo back on Lands."""
    game.change(seat, crew=0, land=game.box.sea.olympus)
    put_back(game, seat)


def _plot(game: GameState, destination: int) -> bool:
    captain, navigator, ship = game.captain, game.navigator, game.ships[game.captain]
    game.note("plot", captain, land=destination, crew=ship.crew)
    end = landfall(game.box.sea.fates[ship.land][destination][ship.crew - 1], game.wind)
    if end < 0:
        for seat in (captain, navigator):
            game.change(seat, wrecks=game.ships[seat].wrecks + 1)
        game.note("time out" if end == ADRIFT else "wreck", captain, ship.crew, other=navigator)
        go_down(game, captain)
        return False
    game.courses += (Course((ship.land, end), (captain, navigator)),)
    if end == destination:
        reward = game.box.rules.navigator_reward
        game.pay(navigator, reward)
        game.note("arrive", captain, ship.crew, other=navigator, chips=reward)
    else:
        game.note("wrong landing", captain, ship.crew, land=end)
    if game.ask(captain, "dock", (True, False), end):
        game.ships[captain] = replace(game.ships[captain], land=end)
    else:
        game.note("decline to dock", captain, land=ship.land)
    return True


@cache
def _crews(most: int) -> tuple[int | None, ...]:
    return None, *range(1, most + 1)


@cache
def _plots(start: int, lands: int) -> tuple[Move, ...]:
    return tuple(Move("plot", land) for land in range(lands) if land != start)
