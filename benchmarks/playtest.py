"""Times `pnp playtest`, and repeats the experiments of docs/playtesting.md.

    .venv/bin/python benchmarks/playtest.py speed|fit|seats|maps [--help]

`speed` exits with 1 if a target is missed, and needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import click
import numpy as np

import pnp
from pnp.games.toileticus.engine.turns import new_game, play, standing
from pnp.games.toileticus.playtest import BOTS, set_up
from pnp.games.toileticus.sea import map_game
from pnp.kits.loader import load_kit
from pnp.maps.generate import raw_map
from pnp.maps.geojson import map_bytes
from pnp.maps.request import MapOptions
from pnp.playtest.game import Conditions, luck_of
from pnp.playtest.results import CAVEAT
from pnp.playtest.variants import parse_settings, written

GAMES = 10_000
MOST_SECONDS = 30
MOST_GROWTH = 1.15
"""Of memory, from a tenth of the games to all of them."""
TOLERANCE = 0.0125
"""From an equal share, when fitting: 2 points, less room for the luck of the games fitted to."""
MOST_CHIPS = 9
KIT = "toileticus"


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
@click.option("--seeds", default=(1, 6), type=(int, int), help="First and last, each of a map.")
@click.option("--games", default=1500, help="On each map, for each number of players.")
def fit(seeds: tuple[int, int], games: int) -> None:
    """Wins by seat as designed, and the fewest extra chips that would have levelled them."""
    scores: dict[int, list[list[float]]] = {players: [] for players in (2, 3, 4, 5)}
    for seed, players in product(range(seeds[0], seeds[1] + 1), scores):
        box = set_up(load_kit(KIT), Conditions(players, seed)).box
        for number in range(1, games + 1):
            game = new_game(box, [BOTS["competent"]] * players, luck_of(seed, number))
            play(game)
            # One number that ranks the seats as the rules do: all cards, score, then tie-breaks.
            ranks = [(not hand, *standing(game, seat)) for seat, hand in enumerate(game.hands)]
            scores[players].append(np.dot(ranks, (1e4, 1, 1e-2, 1e-4)).tolist())
    for players, table in scores.items():
        ranks = np.array(table)
        extras = sorted(product([0], *[range(MOST_CHIPS + 1)] * (players - 1)), key=sum)
        level = (e for e in extras if abs(_wins(ranks + e) - 1 / players).max() <= TOLERANCE)
        steps = [_wins(ranks + step * np.arange(players)) for step in range(1, 4)]
        click.echo(f"{players} players: {_percents(_wins(ranks))}")
        click.echo(f"  the fewest extra chips: {next(level, 'none will do')}")
        for step, wins in enumerate(steps, 1):
            click.echo(f"  each seat {step} more than the last: {_percents(wins)}")
    click.echo(CAVEAT)


@main.command()
@click.option("--seeds", default=(101, 110), type=(int, int), help="First and last, each of a map.")
@click.option("--games", default=1200, help="On each map, of each variant.")
@click.option("--bot", multiple=True)
@click.option("--set", "changes", multiple=True, default=["players=3,4,5", "seat_balance=true"])
@click.option("--workers", type=int)
def seats(
    seeds: tuple[int, int], games: int, bot: tuple[str, ...], changes: tuple[str, ...], workers: int
) -> None:
    """Wins by seat over many maps. By default, with `seat_balance` on maps it was not fitted to."""
    options = {"games": games, "bot": bot, "settings": parse_settings(changes), "workers": workers}
    runs = [_playtest(seed=seed, **options) for seed in range(seeds[0], seeds[1] + 1)]
    for variant in zip(*(run.get("variants", [run]) for run in runs), strict=True):
        rates = np.array([on_one_map["seat_win_rate"] for on_one_map in variant])
        wins = rates.mean(axis=0)
        error = 1.96 * np.sqrt(wins * (1 - wins) / (games * len(runs))).max()
        worst = 100 * abs(wins - 1 / len(wins)).max()
        rounds = np.mean([on_one_map["rounds"] for on_one_map in variant])
        click.echo(
            f"{written(variant[0]['settings'])}: {_percents(wins)} (±{100 * error:.1f}); "
            f"at worst {worst:.1f} points from equal; {rounds:.1f} rounds"
        )
    click.echo(CAVEAT)


@main.command()
@click.option("--seeds", default=(201, 224), type=(int, int), help="First and last.")
@click.option("--games", default=250, help="Of four players, on each map.")
@click.option("--workers", type=int)
def maps(seeds: tuple[int, int], games: int, workers: int) -> None:
    """How games vary over the certified maps of these seeds, and over their raw ones."""
    found: dict[str, list[dict[str, float]]] = {"certified": [], "raw": []}
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(seeds[0], seeds[1] + 1):
            raw = Path(scratch, "raw.geojson")
            raw.write_bytes(map_bytes(raw_map(MapOptions(), map_game(load_kit(KIT)), seed)))
            for kind, file in (("certified", None), ("raw", raw)):
                run = _playtest(seed=seed, map=file, games=games, players=4, workers=workers)
                found[kind].append(_traits(run))
    for trait, kind in product(found["raw"][0], found):
        values = np.array([traits[trait] for traits in found[kind]])
        click.echo(
            f"{trait:<26}{kind:<11}mean {values.mean():5.2f}   between maps: standard deviation "
            f"{values.std(ddof=1):.2f}, from {values.min():.2f} to {values.max():.2f}"
        )
    click.echo(CAVEAT)


def _traits(run: dict) -> dict[str, float]:
    variance = sum(share * (int(n) - run["rounds"]) ** 2 for n, share in run["length"].items())
    return {
        "rounds": run["rounds"],
        "their deviation on a map": variance**0.5,
        "wrecks": run["wrecks"],
        "lead": run["margin"],
        "first seat's wins, %": 100 * run["seat_win_rate"][0],
    }


def _playtest(**options) -> dict:
    with tempfile.TemporaryDirectory() as scratch:
        return pnp.run_playtest(KIT, out=scratch, **options).data


def _wins(ranks: np.ndarray) -> np.ndarray:
    return np.bincount(ranks.argmax(axis=1), minlength=ranks.shape[1]) / len(ranks)


def _percents(shares: np.ndarray) -> str:
    return ", ".join(f"{100 * share:.1f}" for share in shares)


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
