"""What a docked Captain may do: collect, fight a Monster, trade, and attack another ship."""

from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pnp.games.toileticus.engine.dice import DoubleDie, Lines, clash, pairings, roll
from pnp.games.toileticus.engine.sailing import go_down
from pnp.games.toileticus.engine.state import GameState
from pnp.games.tuples import replaced

MOST_OFFERS = 12
"""The most offers in one turn. People tire of haggling, and bots must be made to."""


class Action(Struct, frozen=True):
    verb: Literal["done", "collect", "attack", "trade"]
    other: int = -1
    """The seat to attack or trade with."""
    give: int | None = None
    take: int | None = None
    """The Items that the Captain offers and asks for. A larger deal is several trades."""


class Offer(Struct, frozen=True):
    trade: Action
    price: int
    """Chips that the Captain pays, or receives if it is below 0."""


class Roll(Struct, frozen=True):
    crew: tuple[DoubleDie, ...]
    monster: tuple[DoubleDie, ...]


DONE, COLLECT = Action("done"), Action("collect")


def act(game: GameState) -> None:
    """Play one attempt to collect, any trades and one attack, in any order."""
    done: list[str] = []
    while len(options := actions(game, done)) > 1:
        action = game.ask(game.captain, "act", options)
        if action.verb == "done":
            return
        if action.verb == "collect":
            _collect(game)
        elif action.verb == "attack":
            _attack(game, action.other)
        else:
            _trade(game, action)
        done.append(action.verb)


def actions(game: GameState, done: list[str]) -> list[Action]:
    ship, found = game.ships[game.captain], [DONE]
    here = ship.land
    if game.lying[here] is not None and "collect" not in done:
        found.append(COLLECT)
    for seat, other in enumerate(game.ships):
        if other.land == here and seat != game.captain:
            if ship.crew and "attack" not in done:
                found.append(Action("attack", seat))
            if (ship.cargo or other.cargo) and done.count("trade") < MOST_OFFERS:
                found += _trades(seat, ship.cargo, other.cargo)
    return found


@lru_cache(maxsize=4096)
def _trades(seat: int, ours: tuple[int, ...], theirs: tuple[int, ...]) -> tuple[Action, ...]:
    pairs = product((None, *ours), (None, *theirs))
    return tuple(Action("trade", seat, give, take) for give, take in pairs if give != take)


def _collect(game: GameState) -> None:
    captain = game.captain
    land = game.ships[captain].land
    item = game.lying[land]
    assert item is not None
    if game.box.strengths[item] and not _beat_monster(game, item):
        go_down(game, captain)
        return
    game.lying, ship = replaced(game.lying, land, None), game.ships[captain]
    game.ships[captain] = replace(ship, cargo=(*ship.cargo, item))
    game.events.append(("collect", captain, item))


def _beat_monster(game: GameState, item: int) -> bool:
    captain, crew, strength = game.captain, game.ship.crew, game.box.strengths[item]
    game.events.append(("fight", captain, item, crew))
    while crew and strength:
        monster = roll(strength, game.dice)
        sailors = roll(crew, game.dice)
        losses = game.ask(captain, "pair", pairings(sailors, monster), Roll(sailors, monster))
        crew, strength = crew - losses.ours, strength - losses.theirs
        if losses.ours:
            game.change(captain, crew=crew)
        game.events.append(("roll", captain, sailors, monster, losses))
    game.events.append(("beat monster" if crew else "lose to monster", captain, item))
    return crew > 0


def prices(game: GameState, trade: Action) -> range:
    return range(-game.ships[trade.other].chips, game.ships[game.captain].chips + 1)


def _trade(game: GameState, trade: Action) -> None:
    captain, other = game.captain, trade.other
    price = game.ask(captain, "price", prices(game, trade), trade)
    agreed = game.ask(other, "accept", (False, True), Offer(trade, price))
    kind = "trade" if agreed else "trade refused"
    game.events.append((kind, captain, other, trade.give, trade.take, price))
    if not agreed:
        return
    for item, giver, taker in ((trade.give, captain, other), (trade.take, other, captain)):
        if item is not None:
            game.change(giver, cargo=tuple(i for i in game.ships[giver].cargo if i != item))
            game.change(taker, cargo=(*game.ships[taker].cargo, item))
    game.pay(captain, -price)
    game.pay(other, price)


def _attack(game: GameState, defender: int) -> None:
    attacker = game.captain
    ours, theirs = game.ship.crew, game.ships[defender].crew
    game.events.append(("attack", attacker, defender, ours, theirs))
    while ours and theirs:
        slots = min(ours, theirs)
        our_line, their_line = _line_up(game, attacker, slots), _line_up(game, defender, slots)
        losses = clash(our_line, their_line)
        ours, theirs = ours - losses.ours, theirs - losses.theirs
        if losses.ours:
            game.change(attacker, crew=ours)
        if losses.theirs:
            game.change(defender, crew=theirs)
        game.events.append(("roll", attacker, our_line, their_line, losses))
    if not ours and not theirs:
        game.events.append(("both sink", attacker))
        go_down(game, attacker)
        go_down(game, defender)
        return
    winner, loser = (attacker, defender) if ours else (defender, attacker)
    plunder = game.ships[loser].cargo
    game.events.append(("attack won" if ours else "attack lost", winner, loser, plunder))
    game.change(winner, cargo=game.ships[winner].cargo + plunder)
    game.change(loser, cargo=())
    go_down(game, loser)


def _line_up(game: GameState, seat: int, slots: int) -> tuple[DoubleDie, ...]:
    """Return the dice that will fight, from the left. Each side sees only its own."""
    dice = roll(game.ships[seat].crew, game.dice)
    return game.ask(seat, "line_up", Lines(dice, slots), dice)
