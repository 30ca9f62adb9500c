from fractions import Fraction
from itertools import product
from statistics import mean

import pytest

from pnp.games.odin.odds import hide_chance, sneak_chance

QUESTERS = list(product(range(6), repeat=2))


@pytest.mark.parametrize(("stealth", "guile"), QUESTERS)
def test_a_sneak_passes_each_lower_moon_chip_and_the_ties_that_guile_settles(stealth, guile):
    expected = Fraction(6 * (stealth - 1) + guile, 36) if stealth else 0
    assert sneak_chance(stealth, guile) == expected


def test_a_hide_never_passes_a_blank():
    assert [36 * hide_chance(total) for total in range(11)] == [
        0,
        0,
        0,
        1,
        3,
        6,
        10,
        15,
        19,
        22,
        24,
    ]


def test_the_chances_of_a_random_quester():
    assert mean(sneak_chance(*quester) for quester in QUESTERS) == Fraction(145, 432)
    assert mean(hide_chance(sum(quester)) for quester in QUESTERS) == Fraction(145, 648)
