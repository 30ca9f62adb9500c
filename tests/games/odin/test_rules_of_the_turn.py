"""Rules 1 to 10: setting up, moving, revealing, pursuit, and who meets whom."""

from collections import Counter
from dataclasses import replace

import pytest

from pnp.errors import InputError
from pnp.games.odin.engine import Art, play
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import GUILE, MAGIC, SHARDS, STEALTH, WAR
from pnp.games.odin.engine.turn import ABANDONED_AFTER
from pnp.games.odin.engine.worlds import home_arts_of
from tests.games.odin.scenes import (
    KIT,
    ROAD,
    Script,
    attack,
    chips,
    dealt,
    offered,
    put,
    scene,
    stack,
    tile,
    turn,
)

MIDDLING = (3, 3, 3, 3)
FEEBLE = (2, 2, 2, 2)


@pytest.fixture(scope="module")
def deals():
    return [dealt(Script(), number) for number in range(1500)]


def test_rule_1_the_fourth_shard_wins_at_once():
    game = scene((0, 0, 5, 0), holding="M0 A0 C0")
    put(game, (0, 2, 2, 2), "M0")
    put(game, (5, 5, 0, 5), "M0")
    game.bot.answers = {"move": tile("M0"), "attack": WAR}
    play(game)
    assert game.won
    assert (game.turn, game.conflicts) == (1, [(WAR, True)])


@pytest.mark.parametrize(
    ("rules", "turns"),
    [({}, 100), ({"last_turn": 12}, 12), ({"limit_turns": False}, ABANDONED_AFTER)],
)
def test_rule_1_the_game_is_lost_after_the_last_turn(rules, turns):
    game = scene(holding="M0 A0 C0", **rules)
    put(game, (0, 2, 2, 2), "M0")  # there for the taking, so the game is not conceded
    play(game)
    assert (game.won, game.turn) == (False, turns)


@pytest.mark.parametrize(
    ("rules", "deaths"), [({}, 2), ({"deaths": 0}, 0), ({"limit_deaths": False}, 5)]
)
def test_rule_1_deaths_are_limited(rules, deaths):
    game = scene(**rules)
    put(game, (2, 2, 0, 2), "M0")
    for _ in range(5):
        game.move_quester(tile("A0"))
        turn(game, "M0", attack=WAR, die=True)
    assert game.quester.deaths == deaths


@pytest.mark.parametrize("critters", [6, 4])
def test_rule_2_each_critter_has_a_chip_of_each_suit(critters):
    game = dealt(Script(), critters=critters)
    assert [[chip.suit for chip in one] for one in game.waiting] == [list(Art)] * critters
    assert len({*game.pool, *(chip for one in game.waiting for chip in one)}) == 24


def test_rule_2_four_blanks_on_one_critter_void_the_deal(deals):
    holders = Counter(sum(bool({*one} & {*SHARDS}) for one in game.waiting) for game in deals)
    assert any(game.events[Event.VOID_DEAL] for game in deals)
    shares = [holders[count] / len(deals) for count in (2, 3, 4)]
    assert holders[1] == 0
    assert shares == pytest.approx([35 / 215, 120 / 215, 60 / 215], abs=0.035)


def test_rule_3_the_dice_give_ratings_from_0_to_5(deals):
    for art in Art:
        assert {game.quester.ratings[art] for game in deals} == set(range(6))
    game, _ = attack((0, 0, 0, 0), (1, 1, 1, 1), WAR)
    assert game.conflicts == [(WAR, False)]


def test_rule_4_the_blanks_make_a_square_and_the_rest_are_shuffled(deals):
    game = deals[0]
    square = {(0, 0): "A0", (1, 0): "M0", (0, 1): "S0", (1, 1): "C0"}
    assert game.board.tiles == {cell: tile(name) for cell, name in square.items()}
    assert game.quester.tile == tile("A0")
    assert len(set(game.hidden_tiles)) == len({game.hidden_tiles[-1] for game in deals}) == 20


def test_rule_5_a_move_is_a_step_a_leap_or_a_stay():
    game = scene(at="A1", tiles={"A1": (-1, 0), "S1": (-1, 1), "A2": (2, 0), "A3": (3, 0)})
    turn(game, "A2")
    assert offered(game, "move") == [{None, tile("A0"), tile("S1"), tile("A2")}]
    assert game.quester.tile == tile("A2")
    turn(game)
    assert offered(game, "move") == [{None, tile("M0"), tile("A1"), tile("A3")}]


def test_rule_5_any_other_move_is_refused():
    with pytest.raises(InputError, match="rules do not allow"):
        turn(scene(), "C0")


def test_rule_6_a_tile_in_sequence_goes_beside_its_predecessor():
    game = scene(hidden="C1 C2")
    game.waiting = [stack(MIDDLING)]
    turn(game, place=(1, 2))
    assert offered(game, "place") == [{(2, 1), (1, 2)}]
    assert game.board.cells[tile("C1")] == (1, 2)
    assert not game.critters


@pytest.mark.parametrize(("name", "waiting", "awake"), [("M1", 1, False), ("A1", 2, True)])
def test_rule_6_a_tile_in_sequence_gets_a_critter_when_enough_wait(name, waiting, awake):
    game = scene(hidden=name)
    game.waiting = [stack(MIDDLING)] * waiting
    turn(game)
    assert len(game.critters) == 1
    assert game.events[Event.PURSUIT] == awake


@pytest.mark.parametrize("moved", [True, False])
def test_rule_6_a_tile_of_the_questers_number_goes_beside_them_with_a_critter(moved):
    game = scene(at="A1" if moved else "A2", tiles=ROAD, hidden="C2 C1")
    game.waiting = [stack(MIDDLING)]
    turn(game, "A2" if moved else None)
    assert offered(game, "place") == [{(-2, -1), (-2, 1)}]
    assert [(c.tile, c.awake) for c in game.critters] == [(tile("C2"), moved)]


def test_rule_6_sequence_comes_before_the_same_number():
    game = scene(at="A1", tiles=ROAD, hidden="C1")
    turn(game)
    assert game.board.adjacent(tile("C1"), tile("C0"))


def test_rule_6_lost_tiles_keep_their_sleepers_and_join_their_predecessors():
    game = scene(hidden="C3 C2 C5 C1 S1")
    game.waiting = [stack(MIDDLING), stack(FEEBLE)]
    for _ in range(3):
        turn(game)
    assert game.lost_tiles == [tile("C3"), tile("C2"), tile("C5")]
    assert len(game.board.cells) == 4
    turn(game)
    assert game.lost_tiles == [tile("C5")]
    assert game.board.adjacent(tile("C1"), tile("C2"))
    assert game.board.adjacent(tile("C2"), tile("C3"))
    assert [(c.tile, c.awake) for c in game.critters] == [(tile("C3"), False), (tile("C2"), False)]


def test_rule_6_with_no_free_side_a_tile_takes_the_nearest_free_cell():
    game = scene(tiles={"S1": (-1, 0), "M1": (0, -1)}, hidden="A1")
    turn(game)
    assert offered(game, "place") == [
        {(-2, 0), (-1, -1), (0, -2), (1, -1), (2, 0), (-1, 1), (0, 2)}
    ]


def test_rule_7_with_none_waiting_a_critter_is_built_from_the_pool():
    game = scene(hidden="C5 C4")
    game.set_pool(list(chips("S2 S3 M1 A4 A5 C0")))
    turn(game)
    turn(game)
    (critter,) = game.critters
    assert [chip.suit for chip in critter.dealt] == list(Art)
    assert critter.shown == (None,) * 4
    assert sorted([*critter.dealt, *game.pool]) == sorted(chips("S2 S3 M1 A4 A5 C0"))


def test_rule_7_failing_that_the_nearest_sleeper_is_called_and_goes_native():
    game = scene(at="A2", tiles=ROAD, hidden="C2")
    far, near = put(game, MIDDLING, "A5"), put(game, MIDDLING, "A4")
    put(game, MIDDLING, "M0", awake=True)
    turn(game)
    assert (near.tile, near.home, near.awake) == (tile("C2"), GUILE, True)
    assert (far.tile, far.awake) == (tile("A5"), False)


@pytest.mark.parametrize(("sleeper_on", "revealed"), [("S4", "C2"), ("A4", "C5")])
def test_rule_7_no_sleeper_is_called_from_or_to_a_lost_tile(sleeper_on, revealed):
    game = scene(at="A2", tiles=ROAD, hidden=revealed)
    game.lost_tiles = [tile("S4")]
    sleeper = put(game, MIDDLING, sleeper_on)
    turn(game)
    assert (sleeper.tile, sleeper.awake) == (tile(sleeper_on), False)


@pytest.mark.parametrize(
    ("critter_on", "awake", "rules", "comes"),
    [
        ("A2", True, {}, True),
        ("A2", False, {}, False),
        ("A3", True, {}, False),
        ("A3", True, {"pursuit_range": 3}, True),
        ("M1", True, {}, True),
    ],
)
def test_rule_8_awake_critters_within_two_moves_pursue(critter_on, awake, rules, comes):
    game = scene(tiles={**ROAD, "M1": (2, 0)}, **rules)
    critter = put(game, MIDDLING, critter_on, awake)
    turn(game)
    assert critter.tile == tile("A0" if comes else critter_on)


@pytest.mark.parametrize("quester_on", ["A1", "A0"])
def test_rule_8_a_critter_neither_enters_nor_crosses_another_world(quester_on):
    game = scene(at=quester_on, tiles={**ROAD, "C2": (-1, -1)})
    critter = put(game, MIDDLING, "C2", awake=True)
    turn(game)
    assert critter.tile == tile("C2")


@pytest.mark.parametrize(
    ("name", "rules", "bonuses"),
    [
        ("S3", {}, [3, 0, 3, 3]),
        ("M2", {}, [0, 2, 2, 2]),
        ("A4", {}, [4, 4, 4, 0]),
        ("C1", {}, [1, 1, 0, 1]),
        ("A4", {"midgard_bonus": False}, [0, 0, 0, 0]),
        ("S3", {"midgard_bonus": False}, [3, 0, 3, 3]),
        ("S3", {"world_bonus": False}, [0, 0, 0, 0]),
        ("A4", {"world_bonus": False}, [0, 0, 0, 0]),
    ],
)
def test_rule_9_a_native_adds_the_number_of_the_tile(name, rules, bonuses):
    for art, bonus in zip(Art, bonuses, strict=True):
        game = scene((1 + bonus,) * 4, tiles={name: (-1, 0)}, **rules)
        put(game, (1, 1, 1, 1), name)
        turn(game, name, attack=[art, MAGIC if art != MAGIC else STEALTH])
        assert game.events[Event.TIE] == 1


def test_rule_9_there_is_no_bonus_in_sneaking_or_hiding():
    game = scene(at="A4", tiles=ROAD)
    put(game, FEEBLE, "A5", awake=True)
    turn(game, "A5", sneak=True)
    turn(game, hide=True)
    assert (game.events[Event.SNEAK], game.events[Event.HIDE], game.conflicts) == (1, 1, [])


def test_rule_9_the_neglected_arts_are_those_of_the_printed_table():
    suits = [{**row, "no_bonus_in": "War"} for row in KIT.tables["suits"]]
    assert home_arts_of(replace(KIT, tables={"suits": suits}))[MAGIC] == {MAGIC, STEALTH, GUILE}
    with pytest.raises(InputError, match="no_bonus_in"):
        home_arts_of(replace(KIT, tables={"suits": suits[1:]}))


def test_rule_10_residents_come_first_in_the_players_order_and_once_each():
    game = scene()
    put(game, FEEBLE, "C0", awake=True)
    put(game, FEEBLE, "M0", awake=True)
    second = put(game, FEEBLE, "M0")
    turn(game, "M0", meet=second.sighting(), sneak=True, hide=True)
    met = [(c.kind, c.about.number) for c in game.bot.asked if c.kind in ("sneak", "hide")]
    assert met == [("sneak", 3), ("sneak", 2), ("hide", 1)]


def test_rule_10_encounters_stop_at_the_first_defeat():
    game = scene(FEEBLE)
    for at in "M0", "M0", "C0":
        put(game, MIDDLING, at, awake=True)
    turn(game, "M0", attack=WAR)
    assert game.conflicts == [(WAR, False)]


def test_rule_10_staying_with_a_sleeper_starts_no_encounter():
    game = scene()
    put(game, FEEBLE, "A0")
    turn(game)
    assert [choice.kind for choice in game.bot.asked] == ["move"]
