"""A test for each rule of the game, by its number in the design."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.errors import InputError
from pnp.games.toileticus.engine.ashore import COLLECT, DONE, MOST_OFFERS, Action
from pnp.games.toileticus.engine.dice import DoubleDie, Lines, Losses, clash, pairings, roll
from pnp.games.toileticus.engine.olympus import Swap
from pnp.games.toileticus.engine.sailing import Move, moves
from pnp.games.toileticus.engine.state import Course
from pnp.games.toileticus.engine.turns import Ending, new_game, play, standings, take_turn, winners
from pnp.games.toileticus.maps.voyages.helmsman import ADRIFT, WRECKED
from pnp.games.toileticus.playtest import set_up
from pnp.playtest.interface import Conditions, luck_of
from tests.games.toileticus.scenes import (
    BEACH,
    FAR,
    FLEECE,
    HYDRA,
    KIT,
    LYRE,
    MINOTAUR,
    OLYMPUS,
    SANDAL,
    SIREN,
    VILLAGE,
    Puppet,
    dice,
    plot,
    scene,
    tell,
    toy_box,
    view_of,
)
from tests.paper import FIXTURES

ATTACK = Action("attack", 1)


def dealt(players=4, number=1, **rules):
    return new_game(toy_box(**rules), [Puppet] * players, luck_of(0, number))


def after_turn(game, **answers):
    take_turn(tell(game, **answers))
    return game


def meeting(rolls=(), crew=1, defenders=1):
    """Seats 0 and 1 lie at one beach, with an Item each."""
    game = scene(land=BEACH, crew=crew, cargo=(FLEECE,), rolls=rolls)
    game.change(1, land=BEACH, crew=defenders, cargo=(LYRE,))
    return game


def with_board(game, rows):
    game.board = tuple(rows.get(item, ()) for item in range(12))
    return game


def real_sea():
    return set_up(KIT, Conditions(4, map=FIXTURES / "map-1.geojson")).box.sea


def test_rule_01_every_ship_starts_at_olympus_which_is_a_village():
    assert [ship.land for ship in dealt().ships] == [OLYMPUS] * 4
    sea = real_sea()
    assert sea.lands[sea.olympus] == "Olympus"
    assert {sea.olympus} < sea.villages < set(range(len(sea.lands)))


def test_rule_02_two_to_five_players_seek_twelve_items_of_which_four_are_monsters():
    assert sorted(toy_box().strengths) == [0] * 8 + [1, 2, 3, 4]
    for players in (1, 6):
        with pytest.raises(InputError, match=f"{players} players"):
            set_up(KIT, Conditions(players))


def test_rule_03_items_are_scattered_one_to_a_land_and_never_on_olympus():
    placements = {dealt(number=number).lying for number in range(20)}
    assert len(placements) == 20
    for lying in placements:
        assert sorted(item for item in lying if item is not None) == list(range(12))
        assert lying[OLYMPUS] is None


def test_rule_04_each_player_has_five_chips_and_a_secret_hand_of_eight():
    game = dealt()
    assert [ship.chips for ship in game.ships] == [5] * 4
    assert [len(hand) for hand in set(game.hands)] == [8] * 4
    seen = view_of(game, 0)
    game.hands[1:] = game.hands[:0:-1]
    assert view_of(game, 0) == seen
    assert seen.hand == game.hands[0]


def captains_and_navigators(rounds):
    game = dealt(players=3, last_round=rounds)
    turns = []
    for bot in game.bots:
        bot.choose = lambda view, _: turns.append((view.captain, view.navigator))
    play(game)
    return turns


def test_rule_05_the_first_seat_takes_the_spyglass_and_is_navigator():
    assert captains_and_navigators(1)[0][1] == 0


def test_rule_06_captains_go_clockwise_and_the_navigator_last_guided_from_the_left():
    assert captains_and_navigators(1) == [(1, 0), (2, 0), (0, 1)]


def test_rule_07_the_spyglass_passes_left():
    assert captains_and_navigators(3)[3:] == [(2, 1), (0, 1), (1, 2), (0, 2), (1, 2), (2, 0)]


def test_rule_08_a_turn_is_recruit_sail_act_deliver_persuade():
    game = with_board(scene(land=VILLAGE, cargo=(FLEECE,)), {FLEECE: (1,)})
    game.change(2, land=OLYMPUS)
    after_turn(game, sail=plot(OLYMPUS))
    kinds = [choice.kind for _, choice in game.bots[0].asked]
    assert kinds == ["recruit", "sail", "dock", "act", "put_back", "persuade"]


@pytest.mark.parametrize("order", [(COLLECT, ATTACK), (ATTACK, COLLECT)])
def test_rule_08_a_captain_collects_once_and_attacks_once_in_either_order(order):
    game = scene(land=BEACH, crew=1, lying={BEACH: SANDAL}, rolls=["66", "11"])
    game.change(1, land=BEACH, crew=1)
    game.change(2, land=BEACH, crew=1)
    after_turn(game, act=list(order))
    assert (game.ship.cargo, game.ships[1].crew) == ((SANDAL,), 0)
    assert {action.verb for action in game.bots[0].offered("act")[-1]} == {"done", "trade"}


def test_rule_09_a_sailor_is_two_independent_dice():
    faces = Counter(roll(7200, Random(0)))
    assert set(faces) == {DoubleDie(a, d) for a in range(1, 7) for d in range(1, 7)}
    assert 150 < min(faces.values()) <= max(faces.values()) < 250


def test_rule_10_a_crew_of_one_to_six_is_taken_at_a_village_and_nowhere_else():
    game = after_turn(scene(land=VILLAGE), recruit=[6])
    assert game.bots[0].offered("recruit") == [[None, 1, 2, 3, 4, 5, 6]]
    assert (game.ship.crew, game.ship.chips) == (6, 5)
    assert after_turn(scene(land=BEACH), recruit=[6]).ship.crew == 3
    assert moves(scene(crew=0)) == (Move("stay", OLYMPUS),)


def test_rule_11_a_course_is_plotted_for_any_other_land():
    named = [move.land for move in moves(scene(land=BEACH)) if move.verb == "plot"]
    assert named == [land for land in range(15) if land != BEACH]


def test_rule_12_a_larger_crew_has_less_time():
    box = toy_box(lambda start, destination, crew: destination if crew < 4 else ADRIFT)
    assert after_turn(scene(box), recruit=[3], sail=plot(FAR)).ship.land == FAR
    assert after_turn(scene(box), recruit=[4], sail=plot(FAR)).ship.wrecks == 1
    sea = real_sea()
    arrivals = [sum(sea.arrival(sea.olympus, to, c) for to in sea.abroad) for c in range(1, 7)]
    assert arrivals == sorted(set(arrivals), reverse=True)


def test_rule_13_voyages_end_as_the_simulated_helmsman_ended_them():
    sea = real_sea()
    destination = min(sea.abroad, key=lambda to: abs(sea.arrival(sea.olympus, to, 3) - 0.6))
    game, arrived = scene(replace(toy_box(), sea=sea)), 0
    for _ in range(1000):
        game.change(0, land=sea.olympus, crew=3)
        before = game.ships[1].chips
        after_turn(game, sail=plot(destination), dock=[False])
        arrived += game.ships[1].chips > before
        game.courses = ()
    assert arrived / 1000 == pytest.approx(sea.arrival(sea.olympus, destination, 3), abs=0.05)


@pytest.mark.parametrize(("docks", "land"), [(True, BEACH), (False, OLYMPUS)])
def test_rule_14_any_landing_ends_a_course_and_the_captain_may_dock(docks, land):
    game = after_turn(scene(toy_box(lambda *_: BEACH)), sail=plot(FAR), dock=[docks])
    assert game.ship.land == land
    assert game.courses == (Course(ends=(OLYMPUS, BEACH), initials=(0, 1)),)


@pytest.mark.parametrize(
    ("named", "docks", "chips"), [(BEACH, True, 8), (BEACH, False, 8), (FAR, True, 5)]
)
def test_rule_15_reaching_the_named_land_pays_the_navigator(named, docks, chips):
    game = after_turn(scene(toy_box(lambda *_: BEACH)), sail=plot(named), dock=[docks])
    assert [ship.chips for ship in game.ships] == [5, chips, 5]


@pytest.mark.parametrize("end", [WRECKED, ADRIFT])
def test_rule_16_a_wreck_costs_both_a_counter_and_the_captain_crew_cargo_and_turn(end):
    game = scene(toy_box(lambda *_: end), land=BEACH, cargo=(FLEECE,))
    game.change(2, land=OLYMPUS, cargo=(LYRE,))
    after_turn(game, sail=plot(FAR))
    assert [ship.wrecks for ship in game.ships] == [1, 1, 0]
    assert (game.ship.land, game.ship.crew, game.ship.cargo) == (OLYMPUS, 0, ())
    assert FLEECE in game.lying
    assert not game.courses
    assert not game.bots[0].offered("act")


def test_rule_17_the_captain_puts_items_back_on_free_lands_of_their_choice():
    game = after_turn(scene(cargo=(FLEECE, SANDAL), lying={VILLAGE: LYRE}), put_back=[9, 4])
    assert (game.lying[9], game.lying[4]) == (FLEECE, SANDAL)
    first, second = game.bots[0].offered("put_back")
    assert first == list(range(2, 15))
    assert set(first) - set(second) == {9}


@pytest.mark.parametrize("ends", [(BEACH, FAR), (FAR, BEACH)])
@pytest.mark.parametrize("initials", [(0, 1), (2, 0)])
def test_rule_18_a_course_with_ones_initials_is_followed_either_way_and_erased(ends, initials):
    game = scene(toy_box(lambda *_: WRECKED), land=BEACH)
    ours, others = Course(ends, initials), (Course(ends, (1, 2)), Course((FAR, VILLAGE), initials))
    game.courses = (ours, *others)
    follow = [move for move in moves(game) if move.verb == "follow"]
    assert follow == [Move("follow", FAR, ours)]
    after_turn(game, sail=follow)
    assert (game.ship.land, game.courses) == (FAR, others)
    assert [ship.chips for ship in game.ships] == [5, 5, 5]


def test_rule_19_an_item_is_picked_up_and_a_monster_must_be_beaten_first():
    game = after_turn(scene(land=BEACH, lying={BEACH: SANDAL}), act=[COLLECT])
    assert (game.ship.cargo, game.lying[BEACH]) == ((SANDAL,), None)
    game = scene(land=BEACH, crew=1, lying={BEACH: SIREN}, rolls=["66", "11"])
    assert after_turn(game, act=[COLLECT]).lying[BEACH] == SIREN


double_dice = st.lists(st.builds(DoubleDie, *[st.integers(1, 6)] * 2), min_size=1, max_size=6)


@given(double_dice, double_dice)
def test_rule_20_the_captain_may_have_any_pairing_with_any_surplus(crew, monster):
    every = {clash(order, monster) for order in permutations(crew)}
    every |= {clash(crew, order) for order in permutations(monster)}
    assert list(pairings(crew, monster)) == sorted(every)


def test_rule_20_surplus_dice_sit_out_one_roll_only():
    game = scene(land=BEACH, crew=1, lying={BEACH: HYDRA})
    game.dice.rolls = ["11 11 11 11", "66", "11 11 11", "66", "11 11", "66", "11", "66"]
    assert after_turn(game, act=[COLLECT]).ship.cargo == (HYDRA,)
    assert not game.dice.rolls


@pytest.mark.parametrize(
    ("ours", "theirs", "losses"),
    [("33", "33", (0, 0)), ("43", "33", (0, 1)), ("32", "33", (1, 0)), ("61", "25", (1, 1))],
)
def test_rule_21_a_die_falls_if_its_defence_is_lower_than_the_attack(ours, theirs, losses):
    assert clash(dice(ours), dice(theirs)) == losses


def test_rule_22_the_battle_goes_on_and_a_monster_starts_each_one_whole():
    rolls = ["33 33", "33", "11 66", "66", "66", "11", "66 66", "11"]
    game = scene(land=BEACH, crew=1, lying={BEACH: MINOTAUR}, rolls=rolls)
    after_turn(game, act=[COLLECT], pair=[Losses(0, 1)])
    assert game.dice.rolls == rolls[-2:]
    game.change(0, land=BEACH, crew=1)
    assert not after_turn(game, act=[COLLECT]).dice.rolls


def test_rule_23_the_survivors_take_the_monster():
    game = scene(land=BEACH, crew=2, lying={BEACH: SIREN}, rolls=["61", "21 11"])
    after_turn(game, act=[COLLECT], pair=[Losses(1, 1)])
    assert (game.ship.land, game.ship.crew, game.ship.cargo) == (BEACH, 1, (SIREN,))


@pytest.mark.parametrize("monster", ["66", "61"])
def test_rule_23_a_fallen_crew_loses_its_cargo_even_if_the_monster_fell_too(monster):
    game = scene(land=BEACH, crew=1, cargo=(FLEECE,), lying={BEACH: SIREN}, rolls=[monster, "21"])
    after_turn(game, act=[COLLECT], put_back=[FAR])
    assert (game.ship.land, game.ship.cargo, game.ship.wrecks) == (OLYMPUS, (), 0)
    assert (game.lying[BEACH], game.lying[FAR], game.board[FLEECE]) == (SIREN, FLEECE, ())


@pytest.mark.parametrize(
    ("agreed", "holds"),
    [(True, [((LYRE,), 3), ((FLEECE,), 7)]), (False, [((FLEECE,), 5), ((LYRE,), 5)])],
)
def test_rule_24_cargo_changes_hands_by_agreement(agreed, holds):
    game = tell(meeting(), 1, accept=[agreed])
    after_turn(game, act=[Action("trade", 1, FLEECE, LYRE)], price=[2])
    assert [(ship.cargo, ship.chips) for ship in game.ships[:2]] == holds


def test_rule_24_only_ships_at_one_land_trade_or_fight_and_haggling_ends():
    game = after_turn(meeting(), act=[Action("trade", 1, None, LYRE)] * MOST_OFFERS)
    offered = game.bots[0].offered("act")
    assert {action.other for action in offered[0] if action != DONE} == {1}
    assert offered[-1] == [DONE, ATTACK]


def test_rule_25_crews_line_up_in_secret_and_are_matched_from_the_left_until_one_is_gone():
    game = meeting(["11 66 33", "22 55", "66 11", "55"], crew=3, defenders=2)
    tell(game, 1, line_up=[dice("55 22")])
    after_turn(game, act=[ATTACK], line_up=[dice("33 66"), dice("66")])
    assert (game.ship.crew, game.ships[1].crew) == (2, 0)
    ((view, choice),) = game.bots[1].asked
    assert (view.seat, choice.about) == (1, dice("22 55"))


def test_rule_25_a_line_is_any_order_of_ones_own_dice_and_nothing_else():
    lines = Lines(dice("11 22 33 44"), 3)
    assert sorted(lines) == sorted(permutations(dice("11 22 33 44"), 3))
    assert all(line in lines for line in lines)
    for cheat in (dice("44 44 33"), dice("66 22 33"), dice("11 22"), None):
        assert cheat not in lines


@pytest.mark.parametrize(("rolls", "winner"), [(["66", "11"], 0), (["11", "66"], 1)])
def test_rule_26_the_loser_hands_over_all_cargo_and_goes_to_olympus(rolls, winner):
    game = after_turn(meeting(rolls), act=[ATTACK])
    won, lost = game.ships[winner], game.ships[1 - winner]
    assert (won.land, sorted(won.cargo)) == (BEACH, [FLEECE, LYRE])
    assert (lost.land, lost.cargo, lost.crew) == (OLYMPUS, (), 0)


def test_rule_26_if_both_crews_fall_each_puts_back_its_own_cargo_the_attacker_first():
    game = after_turn(meeting(["61", "61"]), act=[ATTACK])
    assert [ship.land for ship in game.ships[:2]] == [OLYMPUS, OLYMPUS]
    assert game.lying[1:3] == (FLEECE, LYRE)
    assert game.bots[1].offered("put_back") == [list(range(2, 15))]


def test_rule_27_docking_at_olympus_places_matching_cards_and_unloads_everything():
    game = with_board(scene(land=BEACH, cargo=(FLEECE, SANDAL, LYRE)), {LYRE: (2,)})
    after_turn(game, sail=plot(OLYMPUS))
    assert game.board[:3] == ((0,), (2, 0), ())
    assert (game.ship.cargo, game.hands[0]) == ((), {SIREN, HYDRA})
    assert {FLEECE, SANDAL, LYRE} <= set(game.lying)


def test_rule_28_the_spaces_of_a_row_are_worth_less_and_less():
    game = with_board(scene(toy_box(starting_chips=0), players=5), {LYRE: (0, 1, 2, 3, 4)})
    assert [standing.score for standing in standings(game)] == [10, 7, 5, 3, 2]


@pytest.mark.parametrize(
    ("bid", "reply", "row"), [(3, 2, (1, 0, 2)), (2, 2, (1, 2, 0)), (0, 4, (1, 2, 0))]
)
def test_rule_29_a_higher_bid_swaps_the_cards_and_the_bids_change_hands(bid, reply, row):
    game = with_board(scene(cargo=(FLEECE,)), {LYRE: (1, 2, 0)})
    after_turn(tell(game, 2, bid=[reply]), persuade=[Swap(LYRE, 2, 2)], bid=[bid])
    assert game.bots[0].offered("persuade") == [[None, Swap(LYRE, 2, 2)]]
    assert game.board[LYRE] == row
    assert [ship.chips for ship in game.ships] == [5 - bid + reply, 5, 5 + bid - reply]
    ((view, choice),) = game.bots[2].asked
    assert (view.ships[0].chips, list(choice.options)) == (5, [0, 1, 2, 3, 4, 5])


def test_rule_29_there_is_no_persuading_without_a_delivery():
    game = after_turn(with_board(scene(), {LYRE: (1, 0)}))
    assert not game.bots[0].offered("persuade")


def test_rule_30_placing_the_last_card_wins_at_once_whatever_the_score():
    game = with_board(scene(cargo=(FLEECE,), wrecks=9), {FLEECE: (1,)})
    game.hands[0] = frozenset({FLEECE})
    assert take_turn(game) is Ending.ALL_CARDS
    assert winners(standings(game)) == [0]
    assert not game.bots[0].offered("persuade")


@pytest.mark.parametrize(("rows", "ending"), [(3, None), (4, Ending.FULL_BOARD)])
def test_rule_31_the_game_ends_with_five_cards_a_player_on_the_board(rows, ending):
    game = scene(players=2, cargo=(FLEECE, LYRE))
    assert take_turn(with_board(game, dict.fromkeys(range(2, 2 + rows), (1, 0)))) is ending


def test_rule_31_the_game_ends_after_round_thirty():
    game = dealt()
    assert (play(game), game.round) == (Ending.LAST_ROUND, 30)


def test_rule_31_the_best_score_wins_then_more_cards_then_fewer_counters():
    game = with_board(scene(chips=9, wrecks=1), {FLEECE: (0, 1), LYRE: (2, 1)})
    game.change(1, chips=1)
    assert [standing.score for standing in standings(game)] == [16, 15, 15]
    assert winners(standings(game)) == [0]
    game.pay(0, -1)
    assert winners(standings(game)) == [1]
    game.pay(1, -1)
    assert winners(standings(game)) == [2]
    game.change(0, chips=5, wrecks=0)
    assert winners(standings(game)) == [0, 2]
