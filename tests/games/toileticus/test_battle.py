from itertools import permutations, product

import numpy as np
import pytest

from pnp.errors import InputError
from pnp.games.toileticus import battle
from pnp.games.toileticus.battle import battle_odds, is_exact, solve_battle

REFERENCE = {
    1: [0.368421053, 0.220329626, 0.160564212, 0.129651728],
    2: [0.901232538, 0.573350828, 0.480794050, 0.402346517],
    3: [0.991882580, 0.922193236, 0.726299889],
}


def test_the_odds_match_the_reference_values():
    assert battle_odds(1, 1) == pytest.approx(7 / 19, abs=1e-12)
    for sailors, row in REFERENCE.items():
        found = [battle_odds(sailors, strength) for strength in range(1, len(row) + 1)]
        assert found == pytest.approx(row, abs=1e-9)


def test_the_stored_table_is_what_the_solver_finds():
    for sailors, strength in product(range(1, 7), range(1, 5)):
        assert is_exact(sailors, strength)
        assert battle_odds(sailors, strength) == pytest.approx(
            solve_battle(sailors, strength), abs=1e-11
        )


@pytest.mark.parametrize(("sailors", "strength"), [(6, 4), (4, 4), (2, 4)])
def test_rolling_real_dice_and_trying_every_pairing_gives_the_same_worth(sailors, strength):
    rng = np.random.default_rng(0)
    attack, defence = rng.integers(1, 7, (2, sailors, 20_000))
    bite, hide = rng.integers(1, 7, (2, strength, 20_000))
    worth = np.array([[battle_odds(s, m) for m in range(strength + 1)] for s in range(sailors + 1)])
    pairs = min(sailors, strength)
    best = np.zeros(20_000)
    for chosen in map(list, permutations(range(max(sailors, strength)), pairs)):
        crew, monster = (chosen, slice(None)) if sailors > strength else (slice(None), chosen)
        lost = (defence[crew] < bite[monster]).sum(axis=0)
        killed = (hide[monster] < attack[crew]).sum(axis=0)
        best = np.maximum(best, worth[sailors - lost, strength - killed])
    error = best.std() / np.sqrt(len(best))
    assert best.mean() == pytest.approx(battle_odds(sailors, strength), abs=4 * error)


def test_beyond_the_table_the_odds_are_sampled_and_close():
    assert not is_exact(2, 5)
    assert battle_odds(2, 5) == pytest.approx(solve_battle(2, 5), abs=0.01)
    assert battle_odds(6, 5) < battle_odds(7, 5) < battle_odds(7, 4) < 1


def test_no_crew_loses_even_to_no_monster():
    assert (battle_odds(0, 0), battle_odds(0, 2), battle_odds(1, 0)) == (0, 0, 1)


def test_a_battle_too_large_to_work_out_is_refused():
    with pytest.raises(InputError, match="too large"):
        battle_odds(battle.MOST_DICE + 1, 1)
