"""The compiled loops are what their source says, and agree with the Python that they mirror."""

from dataclasses import replace

import numpy as np
import pytest

from pnp.games.toileticus.compiled import BINARY
from pnp.games.toileticus.compiled.build import build
from pnp.games.toileticus.engine.turns import play
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.maps.playing import model_of, voyages_for_play
from pnp.games.toileticus.maps.voyages.simulator import Simulator
from pnp.games.toileticus.playtest import BOTS, set_up
from pnp.games.toileticus.simulation import replay
from pnp.games.toileticus.simulation.games import GameModel
from pnp.games.toileticus.simulation.hands import hand_advantage
from pnp.games.toileticus.simulation.replay import compiled_records
from pnp.games.toileticus.simulation.seats import player_counts, seat_chips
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
@pytest.mark.parametrize("table", ["expert", "competent", "pirate", "pirate expert competent"])
def test_a_compiled_game_is_the_engines_game(table, players, games, rules, monkeypatch):
    """Only the experts' last games use up their random numbers, and so go to the engine."""
    in_python = []
    monkeypatch.setattr(replay, "play", lambda game: in_python.append(game) or play(game))
    setup = set_up(replace(KIT, rules=KIT.rules | rules), Conditions(players, map=FIXTURE))
    bots = [BOTS[name] for name in (table.split() * players)[:players]]
    lucks = [luck_of(0, number) for number in range(games)]
    compiled = [record.entries for record in compiled_records(setup.box, bots, lucks)]
    assert compiled == [setup.play(bots, luck, None).entries for luck in lucks]
    assert bool(in_python) == ("timers" in rules and table == "expert")


def test_the_solvers_games_go_as_a_playtests_do(model):
    chips, games = (0, 2.5, 9), 1_500
    box = set_up(KIT, Conditions(3, map=FIXTURE)).box
    box = replace(box, sea=replace(box.sea, seat_chips=(chips,)))
    keys = [("rounds", None), ("wrecks", None), *(("seat_score", seat) for seat in (1, 2, 3))]
    records = compiled_records(
        box, [ExpertBot] * 3, [luck_of(0, number) for number in range(games)]
    )
    rows = [[record.entries[key][1] for key in keys] for record in records]
    fast = model.play(chips, (), 15_000, 0)
    means = np.column_stack([fast.rounds, fast.wrecks, fast.scores])
    errors = (np.mean(rows, axis=0) - means.mean(axis=0)) / np.std(rows, axis=0) * games**0.5
    assert np.abs(errors).max() < 3.5


def chips_for(model):
    first = [model.play((0,) * players, (), 1_200, 0) for players in player_counts(model.rules)]
    return seat_chips(model, (), first, seed=0)


def test_the_chips_even_out_seats_that_are_uneven_without_them(model):
    chips = chips_for(model)
    assert [len(row) for row in chips] == [2, 3, 4, 5] and all(min(row) == 0 for row in chips)
    plain, evened = (
        model.play(row, (), 8_000, 99).wins().mean(axis=0) for row in ((0,) * 4, chips[2])
    )
    assert np.abs(evened - 0.25).max() < 0.02 < 0.05 < np.abs(plain - 0.25).max()


def test_no_chips_are_given_where_they_score_nothing(model):
    worthless = replace(model, rules=replace(model.rules, chip_points=0, space_values=(9, 5, 1)))
    assert chips_for(worthless) == ((0, 0), (0, 0, 0))


def test_a_card_that_cannot_be_placed_shows_as_an_unfair_deal(model):
    def advantage(played: GameModel, placement):
        return hand_advantage(*(played.play((0, 0), placement, 3_000, seed) for seed in (1, 2)))[0]

    abroad = [land for land in range(len(model.fates)) if land != model.olympus]
    fates = model.fates.copy()
    fates[:, abroad[:4]] = np.eye(fates.shape[-1])[-1]
    assert advantage(replace(model, fates=fates), abroad[:12]) > 0.15
    assert abs(advantage(model, ())) < 0.06
