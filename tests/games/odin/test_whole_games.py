"""What must hold of every game, under any rules and with either bot."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.games.odin.bots import BOTS
from pnp.games.odin.bots.prospects import Prospects
from pnp.games.odin.engine import play, play_turn
from pnp.games.odin.engine.board import open_to
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import CHIPS, MAGIC, START, TILES
from tests.games.odin.scenes import Script, dealt

numbers = st.integers(1, 10**6)
bots = st.sampled_from(list(BOTS.values()))
rules = st.fixed_dictionaries(
    {
        "difficulty": st.sampled_from(["easy", "normal", "hard"]),
        "last_turn": st.integers(10, 80),
        "deaths": st.integers(0, 8),
        "critters": st.integers(1, 6),
        "pursuit_range": st.integers(1, 9),
        "choice_spread": st.integers(0, 5),
        "ace_kept": st.integers(0, 9),
        "ace_spent": st.integers(0, 9),
        "fewest_chips": st.integers(1, 4),
    }
    | {name: st.booleans() for name in ("limit_deaths", "loot", "world_bonus", "midgard_bonus")}
)


class Watched:
    """Passes each choice on to a bot, once `check` has seen it."""

    def __init__(self, bot, check):
        self.bot, self.check = bot, check

    def choose(self, view, choice):
        self.check(view, choice)
        return self.bot.choose(view, choice)


def every_chip(game):
    held = [chip for critter in game.critters for chip in critter.possessions]
    waiting = [chip for stack in game.waiting for chip in stack]
    return [*held, *waiting, *game.pool, *game.quester.shards, *game.quester.aces]


@given(numbers, bots, rules)
def test_chips_and_tiles_are_conserved_and_everyone_stands_where_they_may(number, bot, rules):
    game = dealt(bot(Random(number)), number, **rules)
    while not game.won and game.turn < game.rules.last_turn:
        play_turn(game)
        assert sorted(every_chip(game)) == sorted(CHIPS)
        assert sorted([*game.board.tiles.values(), *game.lost_tiles, *game.hidden_tiles]) == [
            *TILES
        ]
        assert game.board.distances(START).keys() == game.board.cells.keys()
        assert game.quester.tile in game.board.cells
        assert all(open_to(critter.home, critter.tile) for critter in game.critters)
        assert game.hidden_tiles or not (game.lost_tiles or game.waiting)


@given(numbers, bots, rules)
def test_every_game_ends_and_offers_only_legal_moves(number, bot, rules):
    def check(view, choice):
        assert len(set(choice.options)) == len(choice.options) > 1
        if choice.kind == "place":
            assert not set(choice.options) & view.board.tiles.keys()
        if choice.kind == "move":
            here = view.quester.tile
            for there in filter(None, choice.options):
                assert (
                    view.board.adjacent(here, there)
                    or there in (here.predecessor, here.successor)
                    or (there.number == here.number and view.quester.supreme(MAGIC))
                    or (there == here and here in [critter.tile for critter in view.critters])
                )

    game = dealt(Watched(bot(Random(number)), check), number, **rules)
    play(game)
    assert game.won or game.events[Event.CONCEDE] or game.turn == rules["last_turn"]
    assert game.quester.deaths <= game.rules.deaths or not rules["limit_deaths"]


@settings(max_examples=15)
@given(numbers, bots, rules)
def test_a_seed_replays_exactly_with_or_without_a_log(number, bot, rules):
    logs = [], []
    games = [
        dealt(bot(Random(1)), number, log, **rules) for log in (logs[0].append, logs[1].append)
    ]
    games.append(dealt(bot(Random(1)), number, **rules))
    for game in games:
        play(game)
    assert logs[0] == logs[1] != []
    assert (games[0].events, games[0].quester) == (games[2].events, games[2].quester)


@settings(max_examples=30)
@given(numbers, st.integers(1, 25))
def test_a_view_does_not_depend_on_what_is_hidden(number, turns):
    game = dealt(BOTS["competent"](Random(number)), number)
    for _ in range(turns):
        play_turn(game)
    before = game.view()
    game.hidden_tiles.reverse()
    game.waiting = [tuple(chip._replace(value=5) for chip in stack) for stack in game.waiting]
    game.set_pool([chip._replace(value=5) for chip in reversed(game.pool)])
    for critter in game.critters:
        faces = zip(critter.dealt, critter.shown, strict=True)
        critter.dealt = tuple(c._replace(value=5) if shown is None else c for c, shown in faces)
    assert game.view() == before


@settings(max_examples=20)
@given(numbers, bots, rules)
def test_what_is_remembered_between_choices_is_never_out_of_date(number, bot, rules):
    remembered = Prospects()

    def check(view, _):
        assert view.pool == tuple(sorted(chip.suit for chip in game.pool))
        assert tuple(map(tuple, view.critters)) == tuple(
            (c.number, c.tile, c.home, c.awake, c.shown, c.taken, c.loot + c.stolen)
            for c in game.critters
        )
        assert remembered.on_map(view) == Prospects().on_map(view)

    game = dealt(Watched(bot(Random(number)), check), number, **rules)
    play(game)


def test_a_bot_can_treat_its_view_as_named_tuples():
    game = dealt(Script())
    for _ in range(8):
        play_turn(game)
    view = game.view()
    tile, ratings, *_ = view.quester
    assert (tile, ratings, len(view.quester)) == (START, view.quester[1], 6)
    assert view._replace(turn=99)._asdict() == view._asdict() | {"turn": 99}
    assert [critter.number for critter in sorted({*view.critters})][:2] == [1, 2]
    with pytest.raises(AttributeError):
        view.quester.deaths = 0


def test_no_chip_is_seen_before_a_rule_shows_it():
    game = dealt(Script())
    for _ in range(8):
        play_turn(game)
    assert {critter.shown for critter in game.view().critters} == {(None,) * 4}


def test_every_event_occurs_in_play_and_can_be_told():
    seen = Counter()
    for number in range(150):
        bot = BOTS["random" if number % 3 == 0 else "competent"](Random(number))
        game = dealt(bot, number, [].append, last_turn=50, loot=number % 2 == 0)
        play(game)
        seen += game.events
    assert set(Event) - set(seen) <= {Event.VOID_DEAL}  # one deal in 216
