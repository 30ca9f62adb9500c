"""What the templates of Wand of Odin print that is worked out and not typed in."""

from fractions import Fraction
from typing import Any

from msgspec.structs import asdict, replace

from pnp.games.odin.odds import hide_chance, sneak_chance
from pnp.games.odin.rules import VALUES, Rules, neglected_arts, rules_of
from pnp.kits.loader import BUILT_IN, load_kit
from pnp.kits.model import Kit


def values(kit: Kit) -> dict[str, Any]:
    """Return the `rules` at the kit's difficulty, those at each of the `levels`, and the `odds`.

    `odds.sneak[stealth][guile]` and `odds.hide[stealth + guile]` are in whole per cent.
    """
    rules, built_in = rules_of(kit), load_kit(BUILT_IN / "odin")
    levels = [
        asdict(rules_of(kit, level)) | {"bot_wins": _bot_wins(kit, level, built_in)}
        for level in rules.difficulties
    ]
    sneak = [[_per_cent(sneak_chance(stealth, guile)) for guile in VALUES] for stealth in VALUES]
    hide = [_per_cent(hide_chance(total)) for total in range(2 * max(VALUES) + 1)]
    return {"rules": asdict(rules), "levels": levels, "odds": {"sneak": sneak, "hide": hide}}


def _bot_wins(kit: Kit, level: str, built_in: Kit) -> int | None:
    """Return a level's win rate, unless a copy changed the rules and kept the built-in figure."""
    wins = rules_of(kit).difficulties[level].bot_wins
    measured = rules_of(built_in).difficulties.get(level)
    inherited = measured is not None and wins == measured.bot_wins
    return None if inherited and _in_play(kit, level) != _in_play(built_in, level) else wins


def _in_play(kit: Kit, level: str) -> tuple[Rules, dict[str | None, str | None]]:
    """Return the settings that affect how a game goes."""
    return replace(rules_of(kit, level), difficulties={}, die_size=0), neglected_arts(kit)


def _per_cent(chance: Fraction) -> int:
    return round(100 * chance)
