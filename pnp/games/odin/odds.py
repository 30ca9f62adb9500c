"""The exact chances of avoiding a conflict with a critter of which no chip has been seen."""

from fractions import Fraction
from itertools import product
from math import inf

from pnp.games.odin.rules import VALUES

# A critter's blank beats every number, while the Quester's blank is a plain 0.
_RATINGS = [value or inf for value in VALUES]
_CRITTERS = list(product(_RATINGS, repeat=2))
"""Every pair of a Moon chip and a Crown chip, all equally likely."""


def sneak_chance(stealth: int, guile: int) -> Fraction:
    """Stealth decides, then Guile, and a double tie lets the Quester pass."""
    return Fraction(sum((stealth, guile) >= critter for critter in _CRITTERS), len(_CRITTERS))


def hide_chance(total: int) -> Fraction:
    """`total` is the Quester's Stealth plus Guile, which must exceed the critter's."""
    return Fraction(sum(total > sum(critter) for critter in _CRITTERS), len(_CRITTERS))
