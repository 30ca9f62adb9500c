"""The numbers and switches of Wand of Odin, as the `[rules]` of its kit give them."""

from typing import Annotated

import msgspec
from msgspec import Meta

from pnp.kits.model import Kit
from pnp.schema import convert

VALUES = range(6)
"""What a tile, chip or die can show: 0 is the blank and 1 the ace."""


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """No field has a default, so that each number lives in `kit.toml` alone."""

    limit_deaths: bool
    deaths: Annotated[int, Meta(ge=0, le=8)]
    """How often the Quester may choose death, if `limit_deaths`."""
    limit_turns: bool
    last_turn: Annotated[int, Meta(ge=10, le=200)]
    """The game is lost when this turn ends, if `limit_turns`."""
    loot: bool
    """Whether a victor keeps the Shards that the Quester loses. If not, they go to the pool."""
    world_bonus: bool
    midgard_bonus: bool
    """Whether Midgard has the bonus of the other worlds. It has none without `world_bonus`."""
    critters: Annotated[int, Meta(ge=1, le=len(VALUES))]
    """How many are made at the start. The chips left over begin in the pool."""
    pursuit_range: Annotated[int, Meta(ge=1, le=9)]
    choice_spread: Annotated[int, Meta(ge=0, le=5)]
    """A critter as cunning as the Quester picks among the Arts within this of its strongest."""
    ace_kept: Annotated[int, Meta(ge=0, le=9)]
    ace_spent: Annotated[int, Meta(ge=0, le=9)]
    fewest_chips: Annotated[int, Meta(ge=1, le=4)]
    """A critter that Supreme Guile leaves with fewer chips is destroyed."""
    die_size: Annotated[float, Meta(ge=10, le=25)]
    """In millimetres. The Quester sheet has room for no larger die."""


def rules_of(kit: Kit) -> Rules:
    return convert(dict(kit.rules), Rules, f"{kit.folder / 'kit.toml'}, [rules]")
