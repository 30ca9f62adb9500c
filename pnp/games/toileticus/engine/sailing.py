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
    crew = game.ask(captain, "recruit", crews(game.box.rules.max_crew))
    if crew is not None:
        if crew != (ship := game.ships[captain]).crew:
            game.ships[captain] = replace(ship, crew=crew)
        game.events.append(("recruit", captain, crew))


def moves(game: GameState) -> tuple[Move, ...]:
    captain = game.captain
    ship = game.ships[captain]
    here = ship.land
    stay, plots = _stay_and_plots(here, len(game.lying))
    if not ship.crew:
        return stay
    found = stay
    for course in game.courses:
        if here in course.ends and captain in course.initials:
            one, other = course.ends
            found += (Move("follow", one + other - here, course),)
    return found + plots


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
        game.events.append(("follow" if plotted else "follow as navigator", captain, move.land))
    else:
        game.events.append(("stay", captain, move.land))
    return True


def free_lands(game: GameState) -> list[int]:
    lying = game.lying
    return [land for land in game.box.sea.abroad if lying[land] is None]


def put_back(game: GameState, seat: int) -> None:
    """Empty a ship's hold onto Lands of its owner's choosing."""
    for item in game.ships[seat].cargo:
        land = game.ask(seat, "put_back", free_lands(game), item)
        game.lying, ship = replaced(game.lying, land, item), game.ships[seat]
        game.ships[seat] = replace(ship, cargo=ship.cargo[1:])
        game.events.append(("put back", seat, item, land))


def go_down(game: GameState, seat: int) -> None:
    """Send a ship that has lost its crew to Olympus, and put its cargo back on Lands."""
    game.change(seat, crew=0, land=game.box.sea.olympus)
    put_back(game, seat)


def _plot(game: GameState, destination: int) -> bool:
    captain, navigator, ship = game.captain, game.navigator, game.ships[game.captain]
    game.events.append(("plot", captain, destination, ship.crew))
    end = landfall(game.box.sea.fates[ship.land][destination][ship.crew - 1], game.wind)
    if end < 0:
        for seat in (captain, navigator):
            game.change(seat, wrecks=game.ships[seat].wrecks + 1)
        fate = "time out" if end == ADRIFT else "wreck"
        game.events.append((fate, captain, ship.crew, navigator))
        go_down(game, captain)
        return False
    game.courses += (Course((ship.land, end), (captain, navigator)),)
    if end == destination:
        reward = game.box.rules.navigator_reward
        game.pay(navigator, reward)
        game.events.append(("arrive", captain, ship.crew, navigator, reward))
    else:
        game.events.append(("wrong landing", captain, ship.crew, end))
    if game.ask(captain, "dock", (True, False), end):
        game.ships[captain] = replace(ship, land=end)
    else:
        game.events.append(("decline to dock", captain, ship.land))
    return True


@cache
def crews(most: int) -> tuple[int | None, ...]:
    return None, *range(1, most + 1)


@cache
def _stay_and_plots(start: int, lands: int) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    plots = tuple(Move("plot", land) for land in range(lands) if land != start)
    return (Move("stay", start),), plots
