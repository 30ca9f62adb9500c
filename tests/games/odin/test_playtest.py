"""The bots, the figures and the levels of difficulty, as a user meets them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pnp.errors import InputError
from pnp.games.odin import printed, statistics
from pnp.games.odin.bots import BOTS
from pnp.games.odin.engine.piecepack import WAR
from pnp.games.odin.rules import rules_of
from tests.games.odin.scenes import KIT, chips, kit_with, put, scene, turn
from tests.games.odin.test_kit import copy_with, words
from tests.paper import printed as printout_of
from tests.paper import run

GAMES = 150


def played(out, *options):
    common = ["--games", GAMES, "--seed", 7, "--workers", 1, "--json", "--out", out]
    result = run("playtest", "odin", *common, *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def levels(tmp_path_factory):
    data = played(tmp_path_factory.mktemp("levels"), "--set", "difficulty=easy,normal,hard")
    return dict(zip(["easy", "normal", "hard"], data["variants"], strict=True))


def test_each_level_is_won_about_as_often_as_the_book_says(levels):
    rates = [figures["win_rate"] for figures in levels.values()]
    stated = [rules_of(KIT).difficulties[name].bot_wins / 100 for name in levels]
    assert rates == sorted(rates, reverse=True)
    assert rates == pytest.approx(stated, abs=0.09)


@pytest.mark.parametrize("other", list(BOTS)[1:])
def test_the_default_bot_clearly_beats_every_other(levels, tmp_path, other):
    rival = played(tmp_path, "--bot", other, "--games", 40)
    assert rival["win_rate"] < levels["normal"]["win_rate"] - 0.4


def test_the_bot_in_the_manual_plays(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[3] / "docs/playtesting-odin.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"(?s)```python\n(.*?)```", manual)
    monkeypatch.chdir(tmp_path)
    exec(example.replace("games=500", "games=10, workers=1"), {})
    assert "10 games; the Miser bot" in capsys.readouterr().out


def test_the_figures_agree_with_each_other(levels):
    figures = levels["normal"]
    won, lost = figures["win_rate"], 1 - figures["win_rate"]
    turns_to_lose = (figures["turns"] - won * figures["turns_to_win"]) / lost
    assert 20 < turns_to_lose < 65
    assert 0.7 * lost < figures["rules"]["concession"] <= lost
    assert figures["rules"]["death"] == figures["deaths"] > 0
    assert all(times > 0 for times in figures["outcomes"].values())
    assert sum(figures["losses"].values()) == pytest.approx(1, abs=0.001)
    assert levels["hard"]["deaths"] == 0


@pytest.mark.parametrize(
    ("holding", "pool", "rules", "cause"),
    [
        ("", "", {}, statistics.LIVES_LEFT),
        ("", "", {"deaths": 0}, statistics.NO_LIVES),
        ("S1", "", {}, statistics.TOO_SLOW),
        ("S1", "M0", {}, statistics.STRANDED),
    ],
)
def test_a_loss_is_put_down_to_what_stood_in_the_way(holding, pool, rules, cause):
    game = scene((3, 3, 3, 3), holding=holding, **rules)
    game.set_pool(list(chips(pool)))
    put(game, (0, 4, 4, 3), "M0")
    assert statistics.cause_of_loss(game) == cause


def test_the_log_tells_a_conflict_step_by_step():
    game, lines = scene((1, 1, 4, 1)), []
    put(game, (0, 2, 3, 4), "M0")
    game.log = lines.append
    turn(game, "M0", attack=WAR)
    assert [line.strip() for line in lines] == [
        "Turn 1",
        "The Quester moves to the blank of Moons.",
        "The Quester attacks critter 1 by War.",
        "Now critter 1 shows War 3.",
        "The Quester wins in War, with 4 against 3.",
        "Now critter 1 shows Magic blank, Stealth 2, Guile 4.",
        "The Quester takes the Shard of Suns.",
        "That destroys critter 1.",
    ]


def test_the_log_of_a_whole_game_says_how_it_ended():
    result = run("playtest", "odin", "--seed", 7, "--log", 1)
    last_turn = re.findall(r"(?m)^Turn (\d+)$", result.stdout)[-1]
    assert re.fullmatch(rf"(Won|Lost): .*, on turn {last_turn}\.", result.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, (2, 1, 2)),
        ({"difficulty": "easy"}, (4, 2, 3)),
        ({"difficulty": "hard"}, (0, 1, 2)),
        ({"difficulty": "hard", "deaths": 3}, (1, 1, 2)),
        ({"difficulty": "hard", "deaths": 1}, (0, 1, 2)),
        ({"difficulty": "easy", "deaths": 8}, (8, 2, 3)),
    ],
)
def test_a_level_adds_to_the_kits_numbers(rules, expected):
    found = rules_of(kit_with(**rules))
    assert (found.deaths, found.ace_kept, found.ace_spent) == expected


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match=r"no level 'eazy'\. Did you mean 'easy'"):
        rules_of(kit_with(difficulty="eazy"))


def test_the_print_follows_the_level(tmp_path):
    kit = copy_with(tmp_path, difficulty='"easy"')
    only = ["--only", "rules", "--only", "quester-sheet"]
    printout = printout_of("build", kit, *only, out=tmp_path / "out")
    book = words(printout, "rules")
    assert "You have 5 lives" in book and "may add 2 to your rating" in book
    assert f"hard 1 1, or 2 if spent {rules_of(KIT).difficulties['hard'].bot_wins}%" in book
    assert "5 4 3 2 1 Lives" in words(printout, "quester-sheet")


def test_win_rates_are_printed_only_for_the_rules_they_were_measured_under():
    def wins(**rules):
        return [level["bot_wins"] for level in printed.values(kit_with(**rules))["levels"]]

    assert None not in wins(die_size=19, difficulty="hard")
    assert wins(loot=False) == [None] * 3
    assert wins(loot=False, difficulties={"normal": {"bot_wins": 7}}) == [7]
    suits = [{**suit, "no_bonus_in": "War"} for suit in KIT.tables["suits"]]
    other_worlds = replace(KIT, tables={**KIT.tables, "suits": suits})
    assert [level["bot_wins"] for level in printed.values(other_worlds)["levels"]] == [None] * 3
