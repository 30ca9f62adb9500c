"""Rules 11 to 16: sneaking, hiding, the initiative and ties."""

from fractions import Fraction
from itertools import product

import pytest

from pnp.games.odin.engine import SUPREME, AcePlay, Art
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import GUILE, MAGIC, STEALTH, WAR
from pnp.games.odin.odds import hide_chance, sneak_chance
from tests.games.odin.scenes import ROAD, ambush, attack, offered, put, scene, tile, turn


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ((4, 2, 5, 5), (None, 2, 5, None)),
        ((4, 3, 5, 2), (None, 3, 5, 2)),
        ((4, 3, 5, 3), (None, 3, None, 3)),
    ],
)
def test_rule_11_a_sneak_compares_stealth_then_guile_and_a_win_shows_another_chip(values, shown):
    game, critter = attack((3, 3, 3, 3), values, None, sneak=True, peek=WAR)
    assert (game.conflicts, critter.shown, critter.awake) == ([], shown, False)


@pytest.mark.parametrize(("stealth", "guile", "hidden"), [(1, 4, 1), (2, 4, 0), (5, 2, 0)])
def test_rule_12_a_hide_must_exceed_the_critters_sum(stealth, guile, hidden):
    game, critter = ambush((3, 3, 3, 3), (5, stealth, 5, guile), hide=True)
    assert (game.events[Event.HIDE], len(game.conflicts)) == (hidden, 1 - hidden)
    assert (critter.shown[STEALTH], critter.shown[GUILE]) == (stealth, guile)


@pytest.mark.parametrize(("stealth", "guile"), list(product(range(6), repeat=2)))
def test_rules_11_and_12_give_the_printed_odds(stealth, guile):
    game, chips = scene(), list(product(range(6), repeat=2))
    quester = game.quester._replace(ratings=(0, stealth, 0, guile))
    for (moon, crown), move in product(chips, ["M0", None]):
        game.quester, game.critters = quester, []
        put(game, (3, moon, 3, crown), "M0", awake=True)
        turn(game, move, sneak=True, hide=True)
    assert Fraction(game.events[Event.SNEAK], len(chips)) == sneak_chance(stealth, guile)
    assert Fraction(game.events[Event.HIDE], len(chips)) == hide_chance(stealth + guile)


def test_rule_13_after_success_the_quester_may_move_into_the_same_tile_next_turn():
    game, _ = attack((3, 3, 3, 3), (2, 2, 2, 2), None, sneak=True)
    turn(game, "M0", attack=WAR)
    assert game.conflicts == [(WAR, True)]
    turn(game)
    assert tile("M0") not in offered(game, "move")[0]


def test_rule_13_after_success_an_awake_critter_moves_into_the_same_tile():
    game, _ = ambush((3, 3, 3, 3), (2, 2, 5, 2), hide=True)
    turn(game)
    assert game.conflicts == [(WAR, False)]


def test_rule_13_a_failed_sneak_gives_the_critter_the_initiative():
    game, _ = attack((5, 1, 5, 1), (2, 2, 2, 2), WAR, sneak=True)
    assert game.conflicts == [(GUILE, False)]


def test_rule_14_a_blank_beats_every_number_and_any_aces():
    game, _ = attack((5, 5, 5, 5), (1, 1, 0, 1), WAR, "S1 M1 A1 C1", aces=AcePlay(0, 4))
    assert game.conflicts == [(WAR, False)]


def test_rule_14_a_supreme_art_beats_every_number_and_ties_with_a_blank():
    game = scene((SUPREME, 0, 0, 0), at="A4", tiles=ROAD)
    put(game, (5, 5, 5, 5), "A5")
    turn(game, "A5", attack=MAGIC)
    assert game.conflicts == [(MAGIC, True)]
    game, _ = attack((SUPREME, 0, 3, 0), (0, 2, 2, 2), [MAGIC, WAR])
    assert game.conflicts == [(WAR, True)]


@pytest.mark.parametrize("values", [(1, 0, 1, 1), (1, 1, 1, 0)])
def test_rule_14_a_blank_moon_or_crown_chip_defeats_any_hide(values):
    game, _ = ambush((5, 5, 5, SUPREME), values, hide=True)
    assert game.events[Event.HIDE_FAILS] == 1


@pytest.mark.parametrize("art", Art)
def test_rule_15_a_quester_who_moved_in_picks_any_art(art):
    game, critter = attack((3, 3, 3, 3), (4, 4, 4, 4), art)
    assert game.conflicts == [(art, False)]
    assert critter.shown == tuple(4 if other == art else None for other in Art)


@pytest.mark.parametrize(("guile", "art"), [(3, WAR), (1, GUILE)])
def test_rule_15_a_critter_picks_its_strongest_art_unless_it_has_more_guile(guile, art):
    game, _ = ambush((0, 0, 0, guile), (3, 4, 5, 2))
    assert game.conflicts == [(art, False)]


@pytest.mark.parametrize(
    ("spread", "arts"), [(2, {MAGIC, STEALTH, WAR}), (1, {MAGIC, STEALTH}), (0, {MAGIC})]
)
def test_rule_15_with_equal_guile_it_picks_at_random_near_its_strongest(spread, arts):
    game = scene((0, 0, 0, 1), choice_spread=spread)
    critter = put(game, (5, 4, 3, 1), "A0")
    for _ in range(40):
        critter.awake = True
        turn(game)
    assert {art for art, _ in game.conflicts} == arts


def test_rule_15_the_home_bonus_counts_when_a_critter_picks():
    game = scene((0, 0, 0, 3), at="C2", tiles={"C2": (2, 1)})
    put(game, (1, 1, 5, 2), "C2", awake=True)
    turn(game)
    assert game.conflicts == [(GUILE, False)]


def test_rule_16_a_quester_who_surprised_a_sleeper_picks_the_second_art():
    game, _ = attack((1, 3, 3, 4), (5, 2, 1, 4), [GUILE, STEALTH])
    assert offered(game, "attack")[1] == {MAGIC, STEALTH, WAR}
    assert game.conflicts == [(STEALTH, True)]


@pytest.mark.parametrize(("stealth", "outcome"), [(2, (WAR, True)), (5, (STEALTH, False))])
def test_rule_16_otherwise_the_highest_remaining_rating_names_it(stealth, outcome):
    game, critter = attack((1, 1, 3, 4), (1, stealth, 1, 4), GUILE, awake=True)
    assert game.conflicts == [outcome]
    assert None not in critter.shown


def test_rule_16_after_a_failed_sneak_the_quester_does_not_pick():
    game, _ = attack((1, 1, 4, 5), (2, 2, 4, 1), None, sneak=True)
    assert (game.events[Event.TIE], game.conflicts) == (1, [(GUILE, True)])


def test_rule_16_the_player_breaks_a_tie_between_arts():
    game, _ = attack((1, 1, 3, 4), (3, 2, 1, 4), GUILE, awake=True, break_tie=WAR)
    assert offered(game, "break tie") == [{MAGIC, WAR}]
    assert game.conflicts == [(WAR, True)]


def test_rule_16_a_second_tie_is_a_stand_off():
    game, critter = attack((1, 1, 3, 4), (1, 2, 3, 4), GUILE, "S0", awake=True)
    assert (game.conflicts, critter.awake, len(game.quester.shards)) == ([], False, 1)
