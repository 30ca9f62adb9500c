"""What the templates of Wand of Odin print that is worked out and not typed in."""

from fractions import Fraction
from typing import Any

from pnp.games.odin.odds import hide_chance, sneak_chance
from pnp.games.odin.rules import VALUES, rules_of
from pnp.kits.model import Kit


def values(kit: Kit) -> dict[str, Any]:
    """`odds.sneak[stealth][guile]` and `odds.hide[stealth + guile]`, in whole per cent."""
    rules_of(kit)  # nothing is printed from rules that cannot be played
    sneak = [[_per_cent(sneak_chance(stealth, guile)) for guile in VALUES] for stealth in VALUES]
    hide = [_per_cent(hide_chance(total)) for total in range(2 * max(VALUES) + 1)]
    return {"odds": {"sneak": sneak, "hide": hide}}


def _per_cent(chance: Fraction) -> int:
    return round(100 * chance)
