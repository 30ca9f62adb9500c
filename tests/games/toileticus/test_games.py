"""Whole games on a real map."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.errors import InputError
from pnp.games.toileticus.battle import ship_odds
from pnp.games.toileticus.bots import CompetentBot, PirateBot
from pnp.games.toileticus.engine.ashore import COLLECT, act
from pnp.games.toileticus.engine.turns import new_game, play, standings, take_turn, winners
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.kit_maps import map_game
from pnp.games.toileticus.playtest import BOTS, set_up
from pnp.games.toileticus.statistics import records_of, result_of
from pnp.playtest.bots import RandomBot
from pnp.playtest.interface import Conditions, luck_of
from pnp.tables import Row
from tests.games.toileticus.scenes import (
    BEACH,
    FAR,
    FLEECE,
    KIT,
    MINOTAUR,
    OLYMPUS,
    SANDAL,
    scene,
    view_of,
)
from tests.paper import FIXTURES

seatings = st.lists(st.sampled_from(list(BOTS.values())), min_size=2, max_size=5)
numbers = st.integers(1, 10**6)


@cache
def table(players=4, **rules):
    kit = replace(KIT, rules={**KIT.rules, **rules})
    return set_up(kit, Conditions(players, map=FIXTURES / "map-1.geojson", as_printed=KIT))


def assert_nothing_is_lost(game, dealt, chips):
    places = [*game.lying, *(item for ship in game.ships for item in ship.cargo)]
    assert sorted(item for item in places if item is not None) == list(range(12))
    assert game.lying[game.box.sea.olympus] is None
    for seat, hand in enumerate(game.hands):
        placed = [item for item, row in enumerate(game.board) for card in row if card == seat]
        assert sorted([*hand, *placed]) == sorted(dealt[seat])
    assert sum(ship.chips for ship in game.ships) == chips
    for ship in game.ships:
        assert ship.chips >= 0
        assert 0 <= ship.crew <= game.box.rules.max_crew
        assert ship.crew or ship.land == game.box.sea.olympus


@given(seatings, numbers)
def test_pieces_are_conserved_after_every_turn(bots, number):
    game = new_game(table().box, bots, luck_of(0, number))
    dealt, players = list(game.hands), len(bots)
    for turn in range(12 * players):
        game.round, game.captain = 1 + turn // players, turn % players
        game.navigator = (turn + 1) % players
        take_turn(game)
        kinds = [kind for kind, *_ in game.events]
        assert_nothing_is_lost(game, dealt, 5 * players + 3 * kinds.count("arrive"))
        wrecks = kinds.count("wreck") + kinds.count("time out")
        assert sum(ship.wrecks for ship in game.ships) == 2 * wrecks
        followed = kinds.count("follow") + kinds.count("follow as navigator")
        assert len(game.courses) == kinds.count("plot") - wrecks - followed


@given(seatings, numbers)
def test_every_game_ends_with_a_winner_and_a_seed_replays_it(bots, number):
    told, again = [], []
    record = table(len(bots)).play(bots, luck_of(0, number), told.append)
    table(len(bots)).play(bots, luck_of(0, number), again.append)
    assert told == again
    assert table(len(bots)).play(bots, luck_of(0, number), None).entries == record.entries
    assert 1 <= record.entries["rounds", None][1] <= 30
    shares = [record.entries["seat_win_rate", seat + 1][1] for seat in range(len(bots))]
    assert sum(shares) == pytest.approx(1)


@pytest.mark.parametrize(
    "rules",
    [
        {"chip_points": 0, "starting_chips": 0, "navigator_reward": 0},
        {"space_values": (1, 1, 5, 9, 9), "shipwreck_penalty": 99},
        {"discards": 11},
        {"discards": 0, "cards_per_player_to_end": 99},
        {"max_crew": 3, "timers": (1, 1, 1)},
    ],
)
def test_the_bots_can_play_odd_rules(rules):
    for number in range(8):
        game = new_game(table(**rules).box, [*BOTS.values(), PirateBot], luck_of(0, number))
        dealt, chips = list(game.hands), sum(ship.chips for ship in game.ships)
        play(game)
        chips += game.box.rules.navigator_reward * sum(e[0] == "arrive" for e in game.events)
        assert_nothing_is_lost(game, dealt, chips)


@pytest.mark.parametrize(
    "kind",
    ["recruit", "sail", "dock", "act", "pair", "price", "accept", "line_up", "put_back", "bid"],
)
@pytest.mark.parametrize("cheats", [2, 4], ids=["compiled", "in Python"])
def test_an_illegal_answer_is_refused(kind, cheats):
    class Cheat(PirateBot):
        def choose(self, view, choice):
            return 1000 if choice.kind == kind else super().choose(view, choice)

    with pytest.raises(InputError, match=f"Cheat answered '{kind}' with 1000"):
        bots = [Cheat] * cheats + [PirateBot] * (4 - cheats)
        table().play_many(bots, [luck_of(0, number) for number in range(50)])


def test_a_bot_cannot_change_the_game_through_its_view():
    view = view_of(scene(), 0)
    with pytest.raises(AttributeError):
        view.ship.chips = 99
    parts = [view.hand, view.ships, view.lying, view.board, *view.board, view.courses]
    assert {type(part) for part in [*parts, view.ship.cargo]} == {frozenset, tuple}


def test_the_competent_bot_beats_random_ones_from_any_seat():
    wins = 0
    for number in range(60):
        bots = [CompetentBot if seat == number % 4 else RandomBot for seat in range(4)]
        game = new_game(table().box, bots, luck_of(0, number))
        play(game)
        wins += winners(standings(game)) == [number % 4]
    assert wins >= 54


def turn_of(bot, game):
    game.bots[0] = bot(game.wind)
    take_turn(game)
    return game.ship


def test_the_competent_bot_fetches_what_it_wants_and_brings_it_home():
    game = scene(lying={BEACH: SANDAL, FAR: FLEECE})
    assert turn_of(CompetentBot, game).cargo == (FLEECE,)
    game.round += 1
    assert turn_of(CompetentBot, game).land == OLYMPUS
    assert (game.board[FLEECE], game.courses) == ((0,), ())


def test_the_competent_bot_does_not_stake_its_cargo_on_a_hopeless_fight():
    game = scene(land=BEACH, crew=1, cargo=(FLEECE,), lying={BEACH: MINOTAUR})
    game.hands[0] |= {MINOTAUR}
    bot, options = CompetentBot(game.wind), [COLLECT]
    assert bot.act(view_of(game, 0), options, None) != COLLECT
    game.change(0, crew=4)
    assert bot.act(view_of(game, 0), options, None) == COLLECT


def test_competent_bots_swap_items_that_each_has_no_card_for():
    game = scene(land=BEACH, crew=1, cargo=(SANDAL,))
    game.change(1, land=BEACH, crew=6, cargo=(FLEECE,))
    game.hands[1] = frozenset({SANDAL})
    game.bots[1] = CompetentBot(game.wind)
    game.bots[0] = CompetentBot(game.wind)
    act(game)
    assert (game.ship.cargo, game.ships[1].cargo) == ((FLEECE,), (SANDAL,))


def test_an_expert_names_a_legal_price_for_any_trade():
    prices = set()

    class Haggler(ExpertBot):
        def act(self, view, actions, about):
            trades = [action for action in actions if action.verb == "trade"]
            return self.rng.choice([*trades, super().act(view, actions, about)])

        def price(self, view, options, trade):
            prices.add(price := super().price(view, options, trade))
            return price

    table().play_many([Haggler] * 4, [luck_of(0, number) for number in range(10)])
    assert min(prices) < 0 < max(prices)


@pytest.mark.parametrize(("bot", "cargo"), [(PirateBot, (FLEECE,)), (CompetentBot, ())])
def test_only_the_pirate_goes_after_a_laden_ship(bot, cargo):
    game = scene(rolls=["66 66 66 66 66 66", "11"])
    game.change(1, land=FAR, crew=1, cargo=(FLEECE,))
    assert turn_of(bot, game).cargo == cargo


def test_one_sailor_against_another_wins_as_against_the_weakest_monster():
    assert ship_odds(1, 1) == pytest.approx(7 / 19)


def test_the_statistics_agree_with_the_table_at_the_end():
    game = new_game(table().box, [PirateBot] * 4, luck_of(0, 3))
    (record,) = records_of(game.box, [result_of(game, play(game))])
    entries = record.entries

    def total(measure, part=1):
        return sum(entry[part] for (name, _), entry in entries.items() if name == measure)

    chips, counters = (sum(getattr(s, name) for s in game.ships) for name in ("chips", "wrecks"))
    assert total("wrecks") == total("wrecks_by_crew") == counters / 2 > 0
    assert total("voyages") == total("wrecks_by_crew", 0) == entries["rules", "Plot a Course"][1]
    assert total("item_points", 0) == 4 * 8
    assert total("item_points") + chips - 3 * counters == total("seat_score")
    assert entries["rules", "Place a card"][1] == sum(map(len, game.board))
    assert total("monsters") == entries["rules", "Beat a Monster"][1]


def test_the_map_takes_strengths_as_a_spreadsheet_may_write_them():
    items = [
        Row({**item, "strength": f"{item['strength'] or 0}.0"}, {}, "")
        for item in KIT.tables["items"]
    ]
    assert map_game(replace(KIT, tables={**KIT.tables, "items": items})) == map_game(KIT)


def test_the_story_counts_one_chip_in_the_singular():
    lines = []
    table(navigator_reward=1).play([CompetentBot] * 4, luck_of(0, 1), lines.append)
    assert any("takes 1 chip as Navigator" in line for line in lines)
