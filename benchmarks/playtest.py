"""Times `pnp playtest`, and gives the figures of the two games' playtesting pages.

    .venv/bin/python benchmarks/playtest.py speed|bots|odin

`speed` exits with 1 if a target is missed, and needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import product

import click
import numpy as np

import pnp
from pnp.games.odin.statistics import NO_LIVES, STRANDED
from pnp.games.toileticus.engine.turns import new_game, play, standings, winners
from pnp.games.toileticus.playtest import BOTS, set_up
from pnp.kits.loader import load_kit
from pnp.kits.rule_changes import written
from pnp.playtest.interface import Conditions, luck_of
from pnp.playtest.results import CAVEAT

GAMES = 10_000
MOST_SECONDS = 30
MOST_GROWTH = 1.15
"""Of memory, from a tenth of the games to all of them."""
KIT = "toileticus"
DUEL_MAPS, DUEL_GAMES = range(101, 104), 1_800
DUELS = ("expert:pirate", "pirate:expert", "expert:competent")


@dataclass(frozen=True)
class Run:
    printed: bytes
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Of the largest process."""


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("kits", nargs=-1)
def speed(kits: tuple[str, ...]) -> None:
    """10,000 games on two workers, as a whole command, map and report included."""
    missed = False
    for kit in kits or ("toileticus", "odin"):
        full, tenth, alone = (
            _run(kit, GAMES, 2),
            _run(kit, GAMES // 10, 2),
            _run(kit, GAMES // 10, 1),
        )
        cpu = f"{full.cpu_seconds:.1f} s of CPU"
        checks = {
            f"{GAMES:,} games in {full.seconds:.1f} s ({cpu})": full.seconds <= MOST_SECONDS,
            f"{full.megabytes:.0f} MB, and {tenth.megabytes:.0f} MB for a tenth of them": (
                full.megabytes <= MOST_GROWTH * tenth.megabytes
            ),
            "the same JSON from one worker and from two": alone.printed == tenth.printed,
        }
        for check, passed in checks.items():
            click.echo(f"{kit}: {check}: {'ok' if passed else 'MISSED'}")
        missed |= not all(checks.values())
    sys.exit(missed)


@main.command()
@click.option("--players", "counts", multiple=True, default=[2, 4, 5])
@click.argument("pairs", nargs=-1)
def bots(counts: tuple[int, ...], pairs: tuple[str, ...]) -> None:
    """How often one bot beats a table of another, such as expert:pirate, from each seat in turn."""
    boxes = {seed: set_up(load_kit(KIT), Conditions(2, seed)).box for seed in DUEL_MAPS}
    for players, pair in product(counts, pairs or DUELS):
        wins, (one, others) = [], pair.split(":")
        for seed, box in boxes.items():
            for number in range(DUEL_GAMES // len(DUEL_MAPS)):
                seat = number % players
                table = [BOTS[one if n == seat else others] for n in range(players)]
                play(game := new_game(box, table, luck_of(seed, number)))
                won = winners(standings(game))
                wins.append((seat in won) / len(won))
        margin = 1.96 * np.std(wins) / len(wins) ** 0.5
        click.echo(f"{players} players, {one} against {others}: {np.mean(wins):.1%} ± {margin:.1%}")
    click.echo(CAVEAT)


@main.command()
def odin() -> None:
    """Wand of Odin: its levels, how the normal one goes, and what single rules are worth."""
    names = ["easy", "normal", "hard"]
    _, normal, _ = levels = _playtest("odin", seed=1, games=4000, settings={"difficulty": names})
    for run in levels:
        click.echo(f"{_won(run)}, in {run['turns_to_win']:.0f} turns")
    _tell_of_odin(normal)
    changes = {"loot": False, "last_turn": 60, "midgard_bonus": False, "world_bonus": False}
    for key, value in changes.items():
        (run,) = _playtest("odin", seed=1, games=2000, settings={key: [value]})
        stranded = run["losses"][STRANDED] * (1 - run["win_rate"])
        click.echo(f"{_won(run)}; {stranded:.0%} of games end with a Shard stranded")
    (run,) = _playtest("odin", seed=1, games=2000, bot="random")
    click.echo(f"The random bot wins {2000 * run['win_rate']:.0f} of 2,000.\n{CAVEAT}")


def _tell_of_odin(run: dict) -> None:
    lost = 1 - run["win_rate"]
    turns = (run["turns"] - run["win_rate"] * run["turns_to_win"]) / lost
    conceded = run["rules"]["concession"] / lost
    click.echo(f"Normal: {conceded:.0%} of losses are conceded, and a loss takes {turns:.0f} turns")
    click.echo(f"  {NO_LIVES}: {run['losses'][NO_LIVES]:.0%} of losses")
    for roll in ("5", "10", "15"):
        click.echo(f"  dice that add up to {roll} win {run['win_rate_by_roll'][roll]:.0%}")
    initiatives = ("Quester has the initiative", "critter has the initiative")
    for rule in (*initiatives, "death", "re-roll", "Supreme"):
        click.echo(f"  {rule}: {run['rules'][rule]:.1f} in a game")


def _won(run: dict) -> str:
    low, high = run["intervals"]["win_rate"]
    return f"{written(run['settings'])}: {run['win_rate']:.1%} won ({low:.1%} to {high:.1%})"


def _playtest(kit: str, **options) -> list[dict]:
    """The figures of each variant."""
    with tempfile.TemporaryDirectory() as scratch:
        data = pnp.run_playtest(kit, out=scratch, **options).data
    return data.get("variants", [data])


def _run(kit: str, games: int, workers: int) -> Run:
    options = ["--games", games, "--workers", workers, "--seed", 1, "--json"]
    command = [sys.executable, "-m", "pnp", "playtest", kit, *map(str, options)]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as printed:
        began = time.monotonic()
        child = subprocess.Popen(command, cwd=scratch, stdout=printed, stderr=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - began
        if child.returncode:
            raise click.ClickException(f"This failed: {' '.join(command)}")
        printed.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(printed.read(), seconds, usage.ru_utime + usage.ru_stime, megabytes)


if __name__ == "__main__":
    main()
