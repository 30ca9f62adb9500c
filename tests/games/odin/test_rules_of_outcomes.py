"""Rules 16 to 21: the eight outcomes, loot, death and treasure."""

import pytest

from pnp.games.odin.engine import SUPREME, AcePlay, Art, Chip, Quester, Reroll
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import GUILE, MAGIC, STEALTH, WAR
from tests.games.odin.scenes import (
    ROAD,
    Loaded,
    ambush,
    attack,
    chips,
    held,
    offered,
    put,
    scene,
    tile,
    turn,
)

STRONG, WEAK = (5, 5, 5, 5), (1, 1, 1, 1)
SHARD = Chip(MAGIC, 0)


@pytest.mark.parametrize("art", [WAR, MAGIC])
def test_rule_16_war_and_magic_destroy_a_critter(art):
    game, _ = attack(STRONG, (2, 0, 3, 1), art)
    assert (game.critters, held(game), game.pool) == ([], {*chips("M0 C1")}, [*chips("S2 A3")])


@pytest.mark.parametrize(("arts", "awake"), [([STEALTH], False), ([WAR, STEALTH], True)])
def test_rule_16_stealth_wins_only_shards_and_wakes_the_critter_as_a_second_art(arts, awake):
    game, critter = attack(STRONG, (0, 2, 5, 1), arts)
    assert (held(game), critter.awake, game.pool) == ({SHARD}, awake, [])


def test_rule_16_guile_wins_only_shards_and_the_critter_pursues_from_the_next_turn():
    game, critter = attack(STRONG, (0, 2, 5, 1), GUILE)
    assert (held(game), len(game.conflicts)) == ({SHARD}, 1)
    turn(game, "C0", hide=True)
    assert critter.tile == tile("C0")


@pytest.mark.parametrize("art", [WAR, MAGIC])
def test_rule_16_a_defeat_by_war_or_magic_costs_everything_and_allows_death(art):
    game, _ = attack(WEAK, STRONG, art, "S0 M0 A1 C1")
    assert (held(game), game.pool) == (set(), [*chips("A1 C1")])
    assert offered(game, "die") == [{True, False}]
    assert game.quester.tile == tile("A0" if art == MAGIC else "M0")


@pytest.mark.parametrize(
    ("magic", "rules", "lands_on"),
    [(2, {"world_bonus": False}, "A2"), (1, {}, "A0"), (0, {"world_bonus": False}, "A0")],
)
def test_rule_16_magic_throws_the_quester_back_no_farther_than_the_start(magic, rules, lands_on):
    game = scene((0, 0, 0, 0), at="A3", tiles=ROAD, **rules)
    put(game, (magic, 2, 2, 2), "A4")
    turn(game, "A4", attack=MAGIC)
    assert game.quester.tile == tile(lands_on)


@pytest.mark.parametrize(("magic", "lands_on"), [(2, "A4"), (5, "A3")])
def test_rule_16_a_pursuer_throws_away_from_itself_then_towards_the_start(magic, lands_on):
    game = scene((0, 0, 0, 5), at="A2", tiles=ROAD, world_bonus=False)
    put(game, (magic, 1, 1, 1), "A1", awake=True)
    turn(game)
    assert game.quester.tile == tile(lands_on)


def test_rule_16_a_throw_with_no_line_takes_a_shortest_way_of_the_players_choice():
    game = scene((0, 0, 0, 5), at="C1", tiles={"C1": (2, 1)}, world_bonus=False)
    put(game, (2, 1, 1, 1), "C1", awake=True)
    turn(game, fall_back=tile("S0"))
    assert offered(game, "fall back") == [{tile("S0"), tile("M0")}]
    assert game.quester.tile == tile("S0")


@pytest.mark.parametrize(("holding", "left"), [("S0 M0 A1", "M0 A1"), ("A1 C1", "C1"), ("", "")])
def test_rule_16_a_defeat_by_stealth_costs_one_shard_or_else_one_ace(holding, left):
    game, _ = attack(WEAK, STRONG, STEALTH, holding)
    assert (held(game), offered(game, "die")) == ({*chips(left)}, [])


@pytest.mark.parametrize(("prize", "rules"), [("A1", {}), ("S0", {"loot": False})])
def test_rule_16_a_thief_holds_its_prize_for_a_turn(prize, rules):
    game, thief = attack(WEAK, STRONG, STEALTH, prize, rules=rules)
    assert (thief.stolen, game.pool) == (chips(prize), [])
    turn(game)
    assert (thief.stolen, game.pool) == ((), [*chips(prize)])


def test_rule_16_the_quester_may_move_in_on_a_thief_to_win_the_prize_back():
    game, _ = attack((1, 1, 5, 1), (4, 4, 4, 4), STEALTH, "A1")
    turn(game, "M0", attack=WAR)
    assert held(game) == {*chips("A1")}


@pytest.mark.parametrize(
    ("holding", "crown", "left"), [("S0 A1", 4, "S0"), ("S0", 4, ""), ("S0", 3, "S0")]
)
def test_rule_16_a_defeat_by_guile_costs_an_ace_or_a_shard_without_the_bonus(holding, crown, left):
    game = scene((3, 3, 3, 3), tiles={"C2": (-1, 0)}, holding=holding)
    put(game, (2, 2, 2, crown), "C2")
    turn(game, "C2", attack=GUILE)
    assert (game.conflicts, held(game)) == ([(GUILE, False)], {*chips(left)})


def test_rule_17_a_critter_that_lost_its_shard_still_rates_blank():
    game, _ = attack(STRONG, (0, 2, 2, 2), GUILE)
    turn(game)
    assert game.conflicts == [(GUILE, True), (MAGIC, False)]


@pytest.mark.parametrize("arts", [[GUILE], [WAR, STEALTH]])
def test_rule_17_beaten_with_no_shard_to_lose_it_sleeps(arts):
    game, critter = attack(STRONG, (2, 2, 5, 2), arts)
    assert game.conflicts[0][1] and not critter.awake


@pytest.mark.parametrize("art", Art)
def test_rule_17_a_critter_that_wins_falls_asleep(art):
    _, critter = attack(WEAK, STRONG, art, awake=True)
    assert not critter.awake


@pytest.mark.parametrize("art", Art)
def test_rule_18_loot_changes_no_rating_and_is_given_up_on_any_defeat(art):
    game, critter = attack(WEAK, (2, 2, 2, 2), WAR, "S0 M0")
    assert (critter.loot, game.pool) == (chips("S0 M0"), [])
    game.quester = Quester(tile("A0"), (3, 3, 3, 3))
    turn(game, "M0", attack=art)
    assert (held(game), critter.loot) == ({*chips("S0 M0")}, ())


@pytest.mark.parametrize("art", [WAR, MAGIC, GUILE])
def test_rule_18_as_designed_lost_shards_go_to_the_pool(art):
    game, critter = attack(WEAK, STRONG, art, "S0", rules={"loot": False})
    assert (critter.loot, game.pool) == ((), [SHARD])


def test_rule_19_death_rolls_a_new_quester_at_the_start_and_leaves_the_rest():
    game = scene((SUPREME, 1, 1, 1), at="A2", tiles=ROAD, holding="S0")
    game.quester, game.dice = game.quester._replace(used=(SHARD,)), Loaded(0, 2, 3, 4)
    critter, board = put(game, STRONG, "A3"), game.board
    turn(game, "A3", attack=WAR, die=True)
    assert game.quester == Quester(tile("A0"), (0, 2, 3, 4), deaths=1)
    assert (game.board, game.critters, critter.tile) == (board, [critter], tile("A3"))


@pytest.mark.parametrize(
    ("old", "faces", "new"), [(4, (4, 4, 1), 1), (4, (0,), SUPREME), (0, (0,), SUPREME)]
)
def test_rule_20_a_shard_rerolls_a_die_until_it_shows_another_number(old, faces, new):
    game = scene((3, 3, old, 3), holding="S0")
    game.dice = Loaded(*faces)
    turn(game, reroll=Reroll(SHARD, WAR))
    assert (game.quester.ratings, held(game)) == ((3, 3, new, 3), {SHARD})


def test_rule_20_each_shard_rerolls_once_in_a_life_even_if_it_is_won_again():
    game = scene((3, 3, 3, 3), holding="S0")
    game.dice = Loaded(5)
    put(game, (4, 4, 4, 4), "M0")
    turn(game, "M0", reroll=Reroll(SHARD, WAR), attack=MAGIC)
    assert not held(game)
    turn(game, "M0", attack=WAR)
    turn(game)
    assert (held(game), offered(game, "reroll")) == ({SHARD}, [])


def test_rule_20_supreme_magic_moves_to_any_tile_of_the_same_number():
    game = scene((SUPREME, 0, 0, 0), at="A2", tiles={**ROAD, "C2": (2, 1), "C3": (3, 1)})
    turn(game, "C2")
    assert offered(game, "move") == [{None, tile("A1"), tile("A3"), tile("C2")}]
    assert game.quester.tile == tile("C2")


def test_rule_20_supreme_war_denies_natives_their_bonus():
    game = scene((3, 0, SUPREME, 0), at="A4", tiles=ROAD)
    put(game, (2, 2, 2, 2), "A5")
    turn(game, "A5", attack=MAGIC)
    assert game.conflicts == [(MAGIC, True)]


@pytest.mark.parametrize("wanted", [True, False])
def test_rule_20_supreme_stealth_sees_all_and_fights_only_if_it_wants(wanted):
    game, critter = ambush((1, SUPREME, 1, 1), (2, 0, 3, 4), fight=wanted)
    assert (critter.shown, len(game.conflicts)) == ((2, SUPREME, 3, 4), wanted)


def test_rule_20_supreme_guile_may_take_aces_too_and_leaves_the_critter_asleep():
    game, critter = attack((0, 0, 0, SUPREME), (1, 2, 3, 4), GUILE, awake=True, take_aces=True)
    assert (held(game), critter.shown, critter.awake) == ({*chips("S1")}, (0, 2, 3, 4), False)
    game, critter = attack((0, 0, 0, SUPREME), (1, 0, 3, 4), GUILE, take_aces=False)
    assert (held(game), critter.awake) == ({*chips("M0")}, True)


@pytest.mark.parametrize(("fewest", "pool"), [(3, "A3 C4"), (2, "")])
def test_rule_20_supreme_guile_destroys_a_critter_left_with_too_few_chips(fewest, pool):
    rules = {"fewest_chips": fewest}
    game, _ = attack((0, 0, 0, SUPREME), (1, 0, 3, 4), GUILE, rules=rules, take_aces=True)
    assert (held(game), game.pool) == ({*chips("S1 M0")}, [*chips(pool)])
    assert bool(game.critters) == (not pool)


@pytest.mark.parametrize(
    ("play", "rules", "total"),
    [
        (AcePlay(2, 0), {}, 3),
        (AcePlay(1, 1), {}, 4),
        (AcePlay(0, 2), {}, 5),
        (AcePlay(2, 0), {"ace_kept": 2}, 5),
        (AcePlay(0, 1), {"ace_spent": 3}, 4),
    ],
)
def test_rule_21_an_ace_adds_1_and_is_kept_or_2_and_is_spent(play, rules, total):
    plays = [play, AcePlay(0, 0)]
    game, _ = attack(WEAK, (1, 1, total, 1), [WAR, MAGIC], "S1 M1", rules=rules, aces=plays)
    assert game.events[Event.STAND_OFF] == 1
    assert (len(game.quester.aces), len(game.pool)) == (2 - play.spent, play.spent)


def test_rule_21_aces_are_declared_after_the_chip_is_shown_once_in_each_comparison():
    game, _ = attack(WEAK, (5, 1, 2, 5), [WAR, STEALTH], "S1", aces=AcePlay(1, 0))
    first = next(choice for choice in game.bot.asked if choice.kind == "aces")
    assert (first.about.against, first.about.critter.shown[WAR]) == (2, 2)
    assert offered(game, "aces") == [{AcePlay(0, 0), AcePlay(1, 0), AcePlay(0, 1)}] * 2
    assert game.conflicts == [(STEALTH, True)]
