"""Each gate fails on a map built to fail it, and a verdict says for whom it holds."""

from dataclasses import replace

import numpy as np
import pytest

from pnp.games.toileticus.maps.fairness import others
from pnp.games.toileticus.maps.fairness.early_gates import EARLY_GATES
from pnp.games.toileticus.maps.fairness.gates import GATES
from pnp.games.toileticus.maps.fairness.standard import standard
from pnp.games.toileticus.maps.fairness.verdict import judge
from pnp.games.toileticus.maps.presets import Limit, difficulties
from pnp.games.toileticus.maps.report.summary import verdict_data, verdict_text
from pnp.games.toileticus.maps.voyages.people import Person, other_people
from tests.games.toileticus.maps.seas import (
    GAME,
    certified,
    grid,
    saved_map,
    square_islands,
    verdict_on,
    with_reefs,
)


def gate(verdict, name):
    return next(gate for gate in verdict.gates if gate.name == name)


def usual_map():
    return certified(1, style="archipelago").sea


def gap_gate(width):
    islands = square_islands([(60, 190), (60, 300), *grid(2, 2, left=330, bottom=150)], shores="ew")
    walls = (200, 0, 210, 190 - width / 2), (200, 190 + width / 2, 210, 380)
    return gate(verdict_on(with_reefs(islands, *walls)), "gap")


def test_distance_fails_when_everything_is_near_and_when_everything_is_far():
    near = verdict_on(square_islands(grid(3, 2, step=65), shores="ew"))
    far = verdict_on(replace(near.sea, timers=(4, 4, 4, 4, 4, 4)))
    assert gate(near, "distance").value < gate(near, "distance").limit.least
    assert gate(far, "distance").value > gate(far, "distance").limit.most
    assert not gate(near, "distance").passed and not gate(far, "distance").passed


def test_farthest_and_stopover_fail_for_a_chain_of_stepping_stones():
    row = [(60 + 450 * n, 150) for n in range(4)]
    verdict = verdict_on(square_islands(row, (1500, 300), timers=GAME.timers))
    farthest, stopover = gate(verdict, "farthest"), gate(verdict, "stopover")
    assert (farthest.passed, farthest.culprit) == (False, "Isle3")
    assert (stopover.passed, stopover.culprit) == (False, "Isle1")
    assert stopover.value == pytest.approx(1, abs=0.01)


def test_a_gap_counts_in_full_up_to_30_mm_and_then_fades_with_no_cliff():
    gates = {width: gap_gate(width) for width in (16, 21, 29, 33, 36, 39, 44)}
    values = [each.value for each in gates.values()]
    assert values[:3] == pytest.approx([0.8] * 3) and values[-1] == 0
    assert all(0 < step < 0.3 for step in -np.diff(values[2:]))
    assert not gates[21].passed and abs(gates[21].where - (205 + 190j)) < 12


def test_the_early_gates_can_be_read_by_name_but_decide_nothing():
    verdict = judge(usual_map(), GAME)
    assert [gate.name for gate in verdict.deciding] == list(GATES)
    assert [gate["name"] for gate in verdict_data(verdict)["gates"]] == [*GATES, *EARLY_GATES]
    assert 0 < gate(verdict, "hands").value < 1 and gate(verdict, "hands").limit == Limit()
    assert len(verdict.hand_costs()) == 495
    assert "hands" not in verdict_text(verdict)


def test_a_map_of_an_earlier_release_keeps_its_gates_and_its_set_up():
    verdict = verdict_on(saved_map())
    assert [gate.name for gate in verdict.deciding] == list(EARLY_GATES)
    assert verdict.certified and verdict.sea == saved_map() and verdict.people == ["usual"]


@pytest.mark.parametrize("held_out", [False, True])
def test_a_certificate_needs_every_helmsman_but_one_that_is_held_out(monkeypatch, held_out):
    game_map = usual_map()
    monkeypatch.setitem(other_people(), "hopeless", Person(steadiness=0.3, held_out=held_out))
    verdict = judge(game_map, GAME)
    assert verdict.fair and verdict.certified == held_out
    assert verdict.holds_for("clumsy") and not verdict.holds_for("hopeless")
    assert "hopeless" in verdict_text(verdict).split("Not for:")[1]


def test_a_map_with_too_few_lands_for_the_items_is_sailable_but_not_fair():
    verdict = verdict_on(square_islands(grid(2, 2)))
    assert verdict.sailable and not verdict.fair
    assert any("cannot hold 12 Items" in complaint for complaint in verdict.complaints)


@pytest.mark.parametrize("difficulty", difficulties())
def test_every_difficulty_has_a_limit_for_every_gate_and_for_nothing_else(difficulty):
    assert set(standard(difficulty).limits) == {*GATES, *EARLY_GATES}


def test_a_slow_helmsman_may_make_a_stop_that_the_usual_one_has_no_need_of(monkeypatch):
    def farthest(detours):
        monkeypatch.setattr(others, "DETOURS", detours)
        (gate,) = (g for g in judge(game_map, GAME).gates_for("slower") if g.name == "farthest")
        return gate.value

    game_map, usual = usual_map(), others.DETOURS
    monkeypatch.setitem(other_people(), "slower", Person(speed=0.5))
    assert farthest(usual) == pytest.approx(farthest((np.inf,)), rel=0.1)
    assert farthest(usual[:1]) > 2 * farthest(usual)
