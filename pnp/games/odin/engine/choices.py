"""Every decision that the rules leave to the player."""

from enum import StrEnum
from typing import NamedTuple

from pnp.games.odin.engine.piecepack import Art, Chip
from pnp.games.odin.engine.view import Sighting


class Ask(StrEnum):
    """The `kind` of a `Choice`. In an encounter its `about` is the critter's `Sighting`."""

    REROLL = "reroll"
    """A `Reroll`, or `None` to start the turn."""
    MOVE = "move"
    """A `Tile`, or `None` to stay. The Quester's own tile means moving "into" it."""
    PLACE = "place"
    """The `Cell` for the tile that it is `about`."""
    CALL = "call"
    """The `Sighting` of one of the nearest sleepers, to wake on the tile that it is `about`."""
    MEET = "meet"
    """The `Sighting` of the critter to meet next."""
    SNEAK = "sneak"
    """`True` to sneak, `False` to attack."""
    HIDE = "hide"
    """`True` to hide, `False` to face the critter."""
    FIGHT = "fight"
    """Whether a Quester Supreme in Stealth wants a conflict."""
    PEEK = "peek"
    """The `Art` whose chip a successful sneak shows."""
    ATTACK = "attack"
    """The `Art` of a conflict, or its second Art after a tie."""
    BREAK_TIE = "break tie"
    """One of the `Art`s that are level when the rules name the highest."""
    ACES = "aces"
    """An `AcePlay`, for the `Comparison` that it is `about`."""
    GIVE_UP = "give up"
    """The `Chip` to lose or to spend."""
    TAKE_ACES = "take aces"
    """Whether a Quester Supreme in Guile takes all that the beaten critter has."""
    FALL_BACK = "fall back"
    """The next `Tile` of a throw, where several ways to the start are as short."""
    DIE = "die"
    """Whether to choose death."""


class Reroll(NamedTuple):
    shard: Chip
    art: Art


class AcePlay(NamedTuple):
    kept: int
    spent: int


class Comparison(NamedTuple):
    critter: Sighting
    art: Art
    against: float
    """The critter's rating, bonus included."""
