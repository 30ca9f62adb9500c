"""What the player knows. No hidden chip or tile can be reached from a `View`."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from pnp.games.odin.engine.board import Board
from pnp.games.odin.engine.piecepack import ARTS, SUPREME, WAR, Art, Chip, Tile
from pnp.games.odin.rules import Rules

Ratings = tuple[float, ...]
"""One for each Art, in the order of `ARTS`."""

HomeArts = Mapping[Art, frozenset[Art]]
"""For each world, the Arts in which its natives have a bonus."""


class Quester(NamedTuple):
    tile: Tile
    ratings: Ratings
    shards: tuple[Chip, ...] = ()
    aces: tuple[Chip, ...] = ()
    used: tuple[Chip, ...] = ()
    """The Shards that have re-rolled a die in this life."""
    deaths: int = 0

    def supreme(self, art: Art) -> bool:
        return self.ratings[art] == SUPREME

    def may_die(self, rules: Rules) -> bool:
        return not rules.limit_deaths or self.deaths < rules.deaths


class Sighting(NamedTuple):
    """A critter, as far as it has been seen."""

    number: int
    tile: Tile
    """On the map, or lost."""
    home: Art
    awake: bool
    shown: tuple[float | None, ...]
    """Its rating in each Art without bonus, or `None` while that chip is face down."""
    taken: tuple[Chip, ...]
    """Those of its own chips that it has given up."""
    plunder: tuple[Chip, ...]
    """What it has won from the Quester and still holds."""


class View(NamedTuple):
    rules: Rules
    home_arts: HomeArts
    turn: int
    board: Board
    quester: Quester
    critters: tuple[Sighting, ...]
    lost_tiles: tuple[Tile, ...]
    hidden_tiles: int
    waiting_critters: int
    pool: tuple[Art, ...]
    """The suits of its chips, which lie value side down."""
    discarded: frozenset[Chip] = frozenset()
    """The chips that were seen going to the pool, since a critter was last built from it."""

    def bonus(self, critter: Sighting, art: Art) -> int:
        """Return what the critter would add in a conflict where it stands."""
        return home_bonuses(self.home_arts, self.quester, critter.home, critter.tile)[art]


def home_bonuses(home_arts: HomeArts, quester: Quester, home: Art, tile: Tile) -> tuple[int, ...]:
    """Return what a native of `home` adds to each Art on a tile."""
    if tile.suit != home or quester.ratings[WAR] == SUPREME:
        return 0, 0, 0, 0
    return _bonuses(home_arts[home], tile.number)


@cache
def _bonuses(arts: frozenset[Art], bonus: int) -> tuple[int, ...]:
    return tuple(bonus if art in arts else 0 for art in ARTS)
