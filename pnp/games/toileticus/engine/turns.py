"""A whole game: setting up, rounds and turns, the end and the score."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from pnp.engine import BotMaker, Luck
from pnp.games.toileticus.engine.ashore import act
from pnp.games.toileticus.engine.olympus import deliver, persuade
from pnp.games.toileticus.engine.sailing import recruit, sail
from pnp.games.toileticus.engine.state import GameSetup, GameState, Ship


class Ending(Enum):
    ALL_CARDS = "A player places every card"
    FULL_BOARD = "The board holds enough cards"
    LAST_ROUND = "The last round ends"


class Standing(NamedTuple):
    """A player's score and tie-breaks, which compare so that the greater wins."""

    score: float
    cards: int
    fewer_wrecks: int


def new_game(box: GameSetup, bots: Sequence[BotMaker], luck: Luck) -> GameState:
    deal, items, seats = luck("deal"), range(len(box.items)), range(len(bots))
    placed = dict(zip(deal.sample(box.sea.abroad, len(items)), items, strict=True))
    chips = box.rules.chips_by_seat(len(seats), box.sea.seat_chips)
    return GameState(
        box,
        bots=[bots[seat](luck(f"bot {seat}")) for seat in seats],
        wind=luck("wind"),
        dice=luck("dice"),
        hands=[frozenset(deal.sample(items, len(items) - box.rules.discards)) for _ in seats],
        ships=[Ship(box.sea.olympus, int(each)) for each in chips],
        half_chips=[each % 1 for each in chips],
        lying=tuple(map(placed.get, range(len(box.sea.lands)))),
        board=((),) * len(items),
    )


def play(game: GameState) -> Ending:
    players = len(game.ships)
    while game.round < game.box.rules.last_round:
        game.round += 1
        spyglass = (game.round - 1) % players
        game.note("round", spyglass, round=game.round)
        left = (spyglass + 1) % players
        for place in range(players):
            game.captain = (left + place) % players
            game.navigator = left if game.captain == spyglass else spyglass
            if ending := take_turn(game):
                return ending
    return Ending.LAST_ROUND


def take_turn(game: GameState) -> Ending | None:
    sea = game.box.sea
    if game.ships[game.captain].land in sea.villages:
        recruit(game)
    if not sail(game):
        return None
    act(game)
    ship = game.ships[game.captain]
    if ship.land != sea.olympus or not ship.cargo:
        return None
    deliver(game)
    if not game.hands[game.captain]:
        return Ending.ALL_CARDS
    persuade(game)
    enough = game.box.rules.cards_per_player_to_end * len(game.ships)
    return Ending.FULL_BOARD if sum(map(len, game.board)) >= enough else None


def standing(game: GameState, seat: int) -> Standing:
    rules, ship = game.box.rules, game.ships[seat]
    chips = ship.chips + game.half_chips[seat]
    spaces = [rules.space_values[row.index(seat)] for row in game.board if seat in row]
    score = sum(spaces) + rules.chip_points * chips - rules.shipwreck_penalty * ship.wrecks
    return Standing(score, len(spaces), -ship.wrecks)


def winners(game: GameState) -> list[int]:
    """Return the winning seats: more than one only if every tie-break fails."""
    seats = range(len(game.ships))
    if finished := [seat for seat in seats if not game.hands[seat]]:
        return finished
    standings = [standing(game, seat) for seat in seats]
    best = max(standings)
    return [seat for seat in seats if standings[seat] == best]
