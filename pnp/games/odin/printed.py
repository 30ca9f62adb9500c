"""What the templates of Wand of Odin print that is worked out and not typed in."""

from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from pnp.games.odin.odds import hide_chance, sneak_chance
from pnp.games.odin.rules import VALUES, rules_of
from pnp.kits.model import Kit


def values(kit: Kit) -> dict[str, Any]:
    """The `rules` at the kit's level of difficulty, those at each of the `levels`, and the odds.

    `odds.sneak[stealth][guile]` and `odds.hide[stealth + guile]` are in whole per cent.
    """
    rules = rules_of(kit)
    levels = [
        asdict(rules_of(kit, name)) | {"bot_wins": level.bot_wins}
        for name, level in rules.difficulties.items()
    ]
    sneak = [[_per_cent(sneak_chance(stealth, guile)) for guile in VALUES] for stealth in VALUES]
    hide = [_per_cent(hide_chance(total)) for total in range(2 * max(VALUES) + 1)]
    return {"rules": asdict(rules), "levels": levels, "odds": {"sneak": sneak, "hide": hide}}


def _per_cent(chance: Fraction) -> int:
    return round(100 * chance)
