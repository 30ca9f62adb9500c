"""The suits, tiles and chips of the piecepack, and what they mean in this game."""

from enum import IntEnum
from math import inf
from typing import NamedTuple

from pnp.games.odin.rules import VALUES

BLANK, ACE = 0, 1

SUPREME = inf
"""The rating of a critter's blank and of a Supreme Art: above every number, and beyond aces."""


class Art(IntEnum):
    """A way to fight. Each is also a suit and a world, which therefore go by its name."""

    MAGIC = 0
    STEALTH = 1
    WAR = 2
    GUILE = 3

    def __str__(self) -> str:
        return self.name.title()

    @property
    def suit(self) -> str:
        return ("Suns", "Moons", "Arms", "Crowns")[self]


ARTS = tuple(Art)
MAGIC, STEALTH, WAR, GUILE = ARTS
SUNS, MOONS, ARMS, CROWNS = ARTS


class Tile(NamedTuple):
    suit: Art
    number: int

    def __str__(self) -> str:
        return f"the {face(self.number)} of {self.suit.suit}"

    @property
    def predecessor(self) -> "Tile":
        return Tile(self.suit, self.number - 1)

    @property
    def successor(self) -> "Tile":
        return Tile(self.suit, self.number + 1)


class Chip(NamedTuple):
    suit: Art
    value: int

    def __str__(self) -> str:
        return f"the {'Shard' if self.value == BLANK else face(self.value)} of {self.suit.suit}"


TILES = tuple(Tile(suit, number) for suit in ARTS for number in VALUES)
CHIPS = tuple(Chip(suit, value) for suit in ARTS for value in VALUES)
SHARDS = tuple(chip for chip in CHIPS if chip.value == BLANK)
START = Tile(ARMS, BLANK)


def face(value: int) -> str:
    return {BLANK: "blank", ACE: "ace"}.get(value, str(value))
