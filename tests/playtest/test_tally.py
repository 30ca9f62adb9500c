import pickle
from random import Random

import pytest

from pnp.playtest.measures import Kind, Measure, Record, Records
from pnp.playtest.tally import Tally


def tallied(measure, games):
    """Each game is a list of (label, value)."""
    tally = Tally([measure])
    for game in games:
        record = Record()
        for label, value in game:
            record.add(measure.name, label, value)
        tally.add([record])
    return tally


def estimates(kind, games, **more):
    measure = Measure("m", "M", kind, **more)
    return tallied(measure, games).estimates(measure)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_a_rate_has_wilsons_interval(wins, games, interval):
    rate = estimates(Kind.RATE, [[(None, game < wins)] for game in range(games)])[None]
    assert rate.value == wins / games
    assert rate.interval == pytest.approx(interval, abs=1e-4)


def test_a_mean_has_the_usual_interval_and_that_of_one_game_has_none():
    mean = estimates(Kind.MEAN, [[(None, value)] for value in (2, 4, 4, 4, 5, 5, 7, 9)])[None]
    margin = 1.96 * (32 / 7 / 8) ** 0.5
    assert mean.interval == pytest.approx((5 - margin, 5 + margin), abs=1e-3)
    assert estimates(Kind.MEAN, [[(None, 3)]])[None].interval is None


def test_records_taken_for_a_batch_are_those_taken_game_by_game():
    batch = Records(3)
    batch.add("m", "a", [2, 0, 5], [1, 0, 2])
    batch.count("m", "a", [0, 0, 3])
    batch.count("m", "unseen", [0, 0, 0])
    assert [record.entries for record in batch] == [{("m", "a"): (1, 2)}, {}, {("m", "a"): (5, 8)}]
    measure = Measure("m", "M", Kind.SHARE)
    tally = Tally([measure])
    tally.add(batch)
    assert tally.estimates(measure) == estimates(Kind.SHARE, [[("a", 2)], [], [("a", 8)]])


def test_events_that_go_together_in_a_game_count_as_one():
    once = estimates(Kind.RATE, [[("a", game % 3 == 0)] for game in range(90)])["a"]
    tenfold = estimates(Kind.RATE, [[("a", game % 3 == 0)] * 10 for game in range(90)])["a"]
    assert tenfold.interval == pytest.approx(once.interval)


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (Kind.SHARE, {"never": 0, "a": 0.25, "b": 0.75}),
        (Kind.PER_GAME, {"never": 0, "a": 0.25, "b": 0.75}),
        (Kind.MEAN, {"a": 1, "b": 1.5}),
    ],
)
def test_what_a_game_does_not_mention(kind, values):
    found = estimates(kind, [[("b", 2), ("a", 1)], [("b", 1)], [], []], labels=("never",))
    assert [(label, e.value) for label, e in found.items()] == list(values.items())


@pytest.mark.parametrize(
    ("kind", "truth"), [(Kind.SHARE, 0.5), (Kind.PER_GAME, 2), (Kind.RATE, 2 / 3)]
)
def test_nineteen_intervals_in_twenty_hold_the_truth(kind, truth):
    rng = Random(1)

    def game():
        mood = rng.random()  # ties the events of a game together
        events = ["a" if rng.random() < mood else "b" for _ in range(rng.randrange(9))]
        return [(label, rng.random() < mood if kind is Kind.RATE else 1) for label in events]

    intervals = [estimates(kind, [game() for _ in range(60)])["a"].interval for _ in range(300)]
    assert 0.91 < sum(low <= truth <= high for low, high in intervals) / 300 < 0.98


def test_merged_tallies_give_what_one_would_and_take_no_more_room():
    measure = Measure("m", "M", Kind.SHARE)
    games = [[(game % 3, 1), (game % 5, 2)] for game in range(3000)]
    merged = tallied(measure, games[:300])
    size = len(pickle.dumps(merged))
    merged.merge(tallied(measure, games[300:]))
    assert merged.estimates(measure) == tallied(measure, games).estimates(measure)
    assert len(pickle.dumps(merged)) < 1.2 * size
