"""What a compiled game tells Python when it stops. `compiled/messages.h` writes these."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.json import Decoder

from pnp.games.toileticus.engine.ashore import Action, Offer, Roll, actions, prices
from pnp.games.toileticus.engine.dice import FACES, Lines, pairings
from pnp.games.toileticus.engine.olympus import Swap, swaps
from pnp.games.toileticus.engine.sailing import crews, free_lands, moves
from pnp.games.toileticus.engine.state import Course, GameState, Ship

EVENTS = (
    *("recruit", "plot", "follow", "follow as navigator", "stay", "arrive", "wrong landing"),
    *("wreck", "time out", "decline to dock", "collect", "beat monster", "lose to monster"),
    *("trade", "trade refused", "attack won", "attack lost", "both sink", "place card"),
    *("unload unmatched", "put back", "persuade", "fail to persuade"),
)
"""`Event` in `game.h`."""


class Changes(Struct, tag=True, array_like=True):
    """What has changed in a `GameState` since the last message. `None` is no change."""

    round: int
    captain: int
    navigator: int
    ships: list[tuple[int, Ship]]
    hands: list[tuple[int, frozenset[int]]]
    """This and the last have the seats whose ship or hand has changed."""
    lying: tuple[int | None, ...] | None
    board: tuple[tuple[int, ...], ...] | None
    courses: tuple[Course, ...] | None

    def apply_to(self, game: GameState) -> None:
        game.round, game.captain, game.navigator = self.round, self.captain, self.navigator
        for seat, ship in self.ships:
            game.ships[seat] = ship
        for seat, hand in self.hands:
            game.hands[seat] = hand
        game.lying, game.board = self.lying or game.lying, self.board or game.board
        if self.courses is not None:
            game.courses = self.courses


class Question(Changes):
    """A user's bot must choose."""

    seat: int
    kind: str
    numbers: list[int]
    """What it is about. See `options_of`."""


class Shortage(Struct, tag=True, array_like=True):
    """The game needs more random numbers."""

    generator: int
    """0 for the wind, 1 for the dice, and then each seat's bot."""


class Finish(Changes):
    ending: int
    counts: list[tuple[int, int, int]]
    """One of `EVENTS`, its crew or Item, and how often that happened."""


read_message = Decoder(Question | Shortage | Finish).decode


def options_of(question: Question, game: GameState) -> tuple[Sequence[Any], object]:
    """Return the options, as `compiled/picking.h` counts them, and what the choice is about."""
    numbers = question.numbers
    match question.kind:
        case "sail":
            return moves(game), None
        case "act":
            collected, attacked, offers = numbers
            done = ["collect"] * collected + ["attack"] * attacked + ["trade"] * offers
            return actions(game, done), None
        case "recruit":
            return crews(game.box.rules.max_crew), None
        case "dock":
            return (True, False), numbers[0]
        case "put_back":
            return free_lands(game), numbers[0]
        case "bid":
            return range(game.ships[question.seat].chips + 1), Swap(*numbers)
        case "persuade":
            return swaps(game), None
        case "pair":
            dice = tuple([FACES[face] for face in numbers])
            roll = Roll(dice[: game.ship.crew], dice[game.ship.crew :])
            return pairings(roll.crew, roll.monster), roll
        case "line_up":
            slots, *faces = numbers
            dice = tuple([FACES[face] for face in faces])
            return Lines(dice, slots), dice
        case "price":
            return prices(game, trade := _trade(*numbers)), trade
        case _:
            assert question.kind == "accept"
            return (False, True), Offer(_trade(*numbers[:3]), numbers[3])


def _trade(other: int, give: int, take: int) -> Action:
    return Action("trade", other, None if give < 0 else give, None if take < 0 else take)
