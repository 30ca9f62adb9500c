"""The compiled loops are what their source says, and agree with the Python that they mirror."""

from contextlib import closing
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from msgspec import structs

from pnp.games.toileticus.compiled import BINARY, Loops
from pnp.games.toileticus.compiled.build import build
from pnp.games.toileticus.engine.dice import Lines, clash, roll
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.maps.playing import model_of, voyages_for_play
from pnp.games.toileticus.maps.voyages.simulator import Simulator
from pnp.games.toileticus.playtest import BOTS, set_up
from pnp.games.toileticus.simulation.games import GameModel
from pnp.games.toileticus.simulation.hands import hand_advantage
from pnp.games.toileticus.simulation.replay import compiled_results
from pnp.games.toileticus.simulation.seats import player_counts, seat_chips
from pnp.games.toileticus.simulation.ship_battles import battle_ends
from pnp.games.toileticus.statistics import records_of
from pnp.playtest.interface import Conditions, luck_of
from tests.games.toileticus.maps.seas import FIXTURE, GAME, saved_map
from tests.games.toileticus.scenes import KIT


@pytest.fixture(scope="module")
def model():
    return model_of(saved_map(), GAME, voyages_for_play(saved_map()))


def test_the_binary_is_what_the_source_builds(tmp_path):
    build(tmp_path / BINARY.name)
    assert (tmp_path / BINARY.name).read_bytes() == BINARY.read_bytes(), "Run `make loops`."


def test_compiled_voyages_end_as_those_in_numpy_do():
    slow, fast = (
        Simulator(replace(saved_map(), helmsman_version=version))
        .sail_every_route(100, np.random.default_rng(0))
        .chances
        for version in (2, 3)
    )
    assert fast.mean(axis=(0, 1)) == pytest.approx(slow.mean(axis=(0, 1)), abs=0.012)
    # Trip by trip, they differ by no more than two runs of one model would.
    both = (slow + fast) / 2
    assert np.sum((slow - fast) ** 2) < 1.25 * np.sum(2 * both * (1 - both) / 100)


@pytest.mark.parametrize(
    ("players", "games", "rules"),
    [
        (2, 25, {}),
        (5, 25, {}),
        (3, 15, {"starting_chips": 40, "discards": 8, "space_values": (0, 9, 4)}),
        (4, 10, {"starting_chips": 0, "chip_points": 0, "last_round": 8, "discards": 0}),
        (5, 2, {"timers": (7,) * 6, "last_round": 200, "cards_per_player_to_end": 9}),
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        *("expert", "competent", "pirate", "pirate expert competent", "random pirate expert"),
        *("own expert competent", "competent own own", "own_pirate random"),
    ],
)
def test_a_compiled_game_is_the_engines_game(table, players, games, rules):
    """A user's bot sees the same in both, and what it keeps stays as it was."""
    setup = set_up(replace(KIT, rules=KIT.rules | rules), Conditions(players, map=FIXTURE))
    seen = []
    makers = BOTS | {"own": spy(BOTS["random"], seen), "own_pirate": spy(BOTS["pirate"], seen)}
    bots = [makers[name] for name in (table.split() * players)[:players]]
    lucks = [luck_of(0, number) for number in range(games if table in BOTS else 1 + games // 5)]
    compiled = records_of(setup.box, compiled_results(setup.box, bots, lucks))
    seen_in_compiled, seen[:] = seen[:], []
    assert [record.entries for record in compiled] == [
        setup.play(bots, luck, None).entries for luck in lucks
    ]
    assert seen_in_compiled == seen
    assert bool(seen) == ("own" in table)


def spy(base, seen):
    """Return a user's bot that keeps what it is shown, and disturbs the lists that it is given."""

    class Spy(base):
        def choose(self, view, choice):
            answer, options = super().choose(view, choice), choice.options
            listed = len(options) if choice.kind == "line_up" else options[:]
            seen.append((view, list(view.hand), choice.kind, listed, choice.about))
            if isinstance(options, list):
                options.reverse()
            return answer

    return Spy


def test_a_bot_may_play_other_games_while_its_own_waits():
    setup, lucks = set_up(KIT, Conditions(2, map=FIXTURE)), [luck_of(0, 1)]

    class Dreamer(ExpertBot):
        def recruit(self, view, crews, about):
            if view.round == 3:
                setup.play_many([ExpertBot] * 2, [luck_of(0, 2)])
            return super().recruit(view, crews, about)

    (dreamt,), (plain,) = (setup.play_many([bot, ExpertBot], lucks) for bot in (Dreamer, ExpertBot))
    assert dreamt.entries == plain.entries


def test_a_bare_call_that_fails_says_so():
    """It uses private names of wasmtime's. Here the game is told to read outside its memory."""
    with closing(Loops()) as loops:
        loops.call("open_replay", *[-1024] * 13)
        with pytest.raises(RuntimeError, match="resume_replay failed"):
            loops.bare("resume_replay")()


def test_the_solvers_games_go_as_a_playtests_do(model):
    chips, games = (0, 2.5, 9), 1_500
    box = set_up(KIT, Conditions(3, map=FIXTURE)).box
    box = replace(box, sea=replace(box.sea, seat_chips=(chips,)))
    keys = [("rounds", None), ("wrecks", None), *(("seat_score", seat) for seat in (1, 2, 3))]
    lucks = [luck_of(0, number) for number in range(games)]
    records = records_of(box, compiled_results(box, [ExpertBot] * 3, lucks))
    rows = [[record.entries[key][1] for key in keys] for record in records]
    fast = model.play(chips, (), 15_000, 0)
    means = np.column_stack([fast.rounds, fast.wrecks, fast.scores])
    errors = (np.mean(rows, axis=0) - means.mean(axis=0)) / np.std(rows, axis=0) * games**0.5
    assert np.abs(errors).max() < 3.5


def test_bad_luck_comes_to_nothing_in_the_long_run_and_loses_games(model):
    """If it did not, weighting the games by it would tilt the chips."""
    played = model.play((0,) * 4, (), 20_000, 0)
    luck = played.bad_luck.astype(float)
    assert np.abs(luck.mean(axis=0) / luck.std(axis=0) * 20_000**0.5).max() < 3.5
    with_wins = np.corrcoef(played.wins().ravel(), luck.reshape(-1, 2).T)[0, 1:]
    assert (with_wins < (-0.2, -0.05)).all()


@pytest.mark.parametrize("crews", [(1, 1), (6, 3), (2, 5), (12, 11), (3, 0)])
def test_the_table_of_ship_battles_agrees_with_rolled_dice(crews):
    dice, bot, battles = Random(0), ExpertBot(Random(0)), 3_000
    counts = np.zeros(25)
    for _ in range(battles):
        ours, theirs = crews
        while slots := min(ours, theirs):
            rolls = roll(ours, dice), roll(theirs, dice)
            losses = clash(*(bot.line_up(None, Lines(each, slots), each) for each in rolls))
            ours, theirs = ours - losses.ours, theirs - losses.theirs
        counts[12 + ours - theirs] += 1
    expected = battles * battle_ends(12)[crews]
    assert expected.sum() == pytest.approx(battles)
    assert (np.abs(counts - expected) < 3.5 * np.sqrt(expected + 1)).all()


def chips_for(model):
    first = [model.play((0,) * players, (), 1_200, 0) for players in player_counts(model.rules)]
    return seat_chips(model, (), first, seed=0)


def test_the_chips_even_out_seats_that_are_uneven_without_them(model):
    chips = chips_for(model)
    assert [len(row) for row in chips] == [2, 3, 4, 5] and all(min(row) == 0 for row in chips)
    plain, evened = (
        model.play(row, (), 20_000, 99).wins().mean(axis=0) for row in ((0,) * 4, chips[2])
    )
    assert np.abs(evened - 0.25).max() < 0.02 < 0.05 < np.abs(plain - 0.25).max()


def test_no_chips_are_given_where_they_score_nothing(model):
    rules = structs.replace(model.rules, chip_points=0, space_values=(9, 5, 1))
    worthless = structs.replace(model, rules=rules)
    assert chips_for(worthless) == ((0, 0), (0, 0, 0))


def test_a_card_that_cannot_be_placed_shows_as_an_unfair_deal(model):
    def advantage(played: GameModel, placement):
        return hand_advantage(*(played.play((0, 0), placement, 8_000, seed) for seed in (1, 2)))[0]

    abroad = [land for land in range(len(model.fates)) if land != model.olympus]
    fates = model.fates.copy()
    fates[:, abroad[:4]] = np.eye(fates.shape[-1])[-1]
    assert advantage(structs.replace(model, fates=fates), abroad[:12]) > 0.15
    assert abs(advantage(model, ())) < 0.06
