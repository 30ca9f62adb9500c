"""All that lies on the table during a game, and the part of it that one player can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pnp.engine import Bot, Choice, ask
from pnp.games.toileticus.rules import Rules
from pnp.games.toileticus.voyages import Sea

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class GameSetup:
    """The rules, map and Items, which are the same in every game of a playtest."""

    rules: Rules
    sea: Sea
    items: tuple[str, ...]
    """Their names."""
    strengths: tuple[int, ...]
    """Of each Item: 0 unless it is a Monster."""


# Structs, since a game makes thousands of these, and a frozen dataclass is ten times as slow.
class Ship(Struct, frozen=True):
    land: int
    chips: int
    crew: int = 0
    cargo: tuple[int, ...] = ()
    wrecks: int = 0
    """Shipwreck Counters."""


class Course(Struct, frozen=True):
    ends: tuple[int, int]
    initials: tuple[int, int]
    """The seats of its Captain and its Navigator."""


class View(Struct, frozen=True):
    """What a player knows. Nothing in it can be changed, and it holds no other player's cards."""

    box: GameSetup
    seat: int
    hand: frozenset[int]
    """The Items whose cards this player has yet to place."""
    ships: tuple[Ship, ...]
    """By seat."""
    lying: tuple[int | None, ...]
    """By Land, the Item that lies there."""
    board: tuple[tuple[int, ...], ...]
    """By Item, the seats whose cards are in its row, from the left."""
    courses: tuple[Course, ...]
    round: int
    captain: int
    navigator: int

    @property
    def ship(self) -> Ship:
        return self.ships[self.seat]


def hand_of(items: Iterable[int]) -> frozenset[int]:
    """Return a set whose order does not depend on its history, so both engines give the same."""
    return frozenset(sorted(items))


Event = tuple[Any, ...]
"""Something that happened: its kind, a seat, and the facts that its line in `story.py` names."""


@dataclass(slots=True)
class GameState:
    """The whole state of a game, secrets included. Fields are described in `View`."""

    box: GameSetup
    bots: Sequence[Bot]
    wind: Random
    """Decides voyages."""
    dice: Random
    hands: list[frozenset[int]]
    ships: list[Ship]
    half_chips: list[float]
    """By seat, 0.5 if the chart gives it a half, which counts only in the final score."""
    lying: tuple[int | None, ...]
    board: tuple[tuple[int, ...], ...]
    courses: tuple[Course, ...] = ()
    round: int = 0
    captain: int = 0
    navigator: int = 0
    events: list[Event] = field(default_factory=list)
    """The log and the statistics are both made of these."""

    @property
    def ship(self) -> Ship:
        """The Captain's ship."""
        return self.ships[self.captain]

    def ask(self, seat: int, kind: str, options: Sequence[T], about: object = None) -> T:
        if len(options) == 1:  # spares making a view
            return options[0]
        view = View(
            self.box,
            seat,
            self.hands[seat],
            tuple(self.ships),
            self.lying,
            self.board,
            self.courses,
            self.round,
            self.captain,
            self.navigator,
        )
        return ask(self.bots[seat], view, Choice(kind, options, about))

    def change(self, seat: int, **changes: Any) -> None:
        """Replace some fields of a seat's ship."""
        self.ships[seat] = replace(self.ships[seat], **changes)

    def pay(self, seat: int, chips: int) -> None:
        if chips:
            self.ships[seat] = replace(self.ships[seat], chips=self.ships[seat].chips + chips)
