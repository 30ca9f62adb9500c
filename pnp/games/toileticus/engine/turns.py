"""A whole game: setting up, rounds and turns, the end and the score."""

from collections.abc import Sequence
from enum import Enum
from functools import cache

from msgspec import Struct

from pnp.engine import BotMaker, Luck
from pnp.games.toileticus.engine.ashore import act
from pnp.games.toileticus.engine.olympus import deliver, persuade
from pnp.games.toileticus.engine.sailing import recruit, sail
from pnp.games.toileticus.engine.state import GameSetup, GameState, Ship, hand_of


class Ending(Enum):
    ALL_CARDS = "A player places every card"
    FULL_BOARD = "The board holds enough cards"
    LAST_ROUND = "The last round ends"


class Standing(Struct, frozen=True, order=True):
    """A player's score and tie-breaks, which compare so that the greater wins."""

    placed_every_card: bool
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
        hands=[hand_of(deal.sample(items, len(items) - box.rules.discards)) for _ in seats],
        ships=[Ship(box.sea.olympus, int(each)) for each in chips],
        half_chips=[each % 1 for each in chips],
        lying=tuple(map(placed.get, range(len(box.sea.lands)))),
        board=((),) * len(items),
    )


def play(game: GameState) -> Ending:
    players = len(game.ships)
    while game.round < game.box.rules.last_round:
        spyglass = game.round % players
        game.round += 1
        game.events.append(("round", spyglass, game.round))
        for game.captain, game.navigator in _turn_order(players, spyglass):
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


@cache
def _turn_order(players: int, spyglass: int) -> list[tuple[int, int]]:
    """Return the Captain and the Navigator of each turn in a round."""
    others = [(spyglass + place) % players for place in range(1, players)]
    return [*((captain, spyglass) for captain in others), (spyglass, others[0])]


def standings(game: GameState) -> list[Standing]:
    """Return each seat's standing."""
    rules, found = game.box.rules, []
    spaces: list[list[int]] = [[] for _ in game.ships]
    for row in game.board:
        for space, seat in enumerate(row):
            spaces[seat].append(rules.space_values[space])
    for seat, ship in enumerate(game.ships):
        chips = rules.chip_points * (ship.chips + game.half_chips[seat])
        score = sum(spaces[seat]) + chips - rules.shipwreck_penalty * ship.wrecks
        found.append(Standing(not game.hands[seat], score, len(spaces[seat]), -ship.wrecks))
    return found


def winners(by_seat: Sequence[Standing]) -> list[int]:
    """Return the winning seats: more than one only if every tie-break fails."""
    best = max(by_seat)
    return [seat for seat, standing in enumerate(by_seat) if standing == best]
