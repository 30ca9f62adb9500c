"""Plays games on many Hail Toileticus maps, for the figures on their fairness.

    python benchmarks/fairness.py raw      # what differs between raw maps, and what predicts it
    python benchmarks/fairness.py fresh    # how fair new certified maps are

Each map's results are kept in --cache, so a run can be stopped and taken up again.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import comb
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np
from msgspec.structs import asdict

from pnp.games.toileticus.map_maker import game_for
from pnp.games.toileticus.maps.fairness import others
from pnp.games.toileticus.maps.fairness.early_gates import EARLY_GATES, even_setup
from pnp.games.toileticus.maps.fairness.evidence import gather_evidence
from pnp.games.toileticus.maps.fairness.gaps import busiest_gap
from pnp.games.toileticus.maps.fairness.gates import GATES
from pnp.games.toileticus.maps.fairness.verdict import judge
from pnp.games.toileticus.maps.generate import fair_map, raw_map
from pnp.games.toileticus.maps.geojson import map_bytes, read_map
from pnp.games.toileticus.maps.playing import hotspots, model_of, play
from pnp.games.toileticus.maps.request import MapOptions
from pnp.games.toileticus.maps.voyages.people import USUAL, other_people
from pnp.games.toileticus.maps.voyages.simulator import Simulator

GAME = game_for(None)
RAW_SEEDS, FRESH_SEEDS = range(1, 111), range(8001, 8051)
CHOSEN_ON = 60
"""The gates were chosen on the raw maps up to this seed, so only later ones can test them."""
USUAL_GAMES, OTHER_GAMES, RAW_GAMES = 60_000, 16_000, 4_000
USUAL_VOYAGES, OTHER_VOYAGES = 4_000, 1_500
"""On each trip. With only 400, the errors in their chances move a seat by 0.3 to 0.4 points."""
CACHE = click.option("--cache", type=Path, default=Path("output/fairness"))


@click.group()
def main() -> None:
    pass


def cached(folder: Path, seeds: range, measure: Callable[[int, Path], dict]) -> Iterator[dict]:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        file = folder / f"{seed}.json"
        if not file.exists():
            file.write_text(json.dumps(measure(seed, file.with_suffix(".geojson")), default=str))
        if found := json.loads(file.read_text()):
            yield found


def mean(values, scale: float = 1) -> str:
    """With its 95 % interval over the maps."""
    values = scale * np.asarray(values)
    return f"{values.mean():.2f} ± {1.96 * values.std(ddof=1) / len(values) ** 0.5:.2f}"


def share(passed) -> str:
    """With Wilson's 95 % interval."""
    count, n = int(np.sum(passed)), np.size(passed)
    middle, margin = count + 1.92, 1.96 * (count * (n - count) / n + 0.96) ** 0.5
    low, high = ((middle + sign * margin) / (n + 3.84) for sign in (-1, 1))
    return f"{count} of {n} ({100 * low:.0f} to {100 * high:.0f} %)"


def spearman(one, other) -> float:
    ranks = [
        (x[:, None] > x).sum(1) + (x[:, None] == x).sum(1) / 2 for x in map(np.array, (one, other))
    ]
    return np.corrcoef(ranks)[0, 1]


def measure_raw(seed: int, file: Path) -> dict:
    if not file.exists():
        file.write_bytes(map_bytes(raw_map(MapOptions(), GAME, seed)))
    game_map, rng = read_map(file), np.random.default_rng(seed)
    if len(game_map.routes) < comb(len(game_map.lands), 2):
        return {}
    simulator = Simulator(game_map)
    # The gates see other voyages than the games do.
    counts, voyages = (simulator.sail_every_route(each, rng) for each in (60, 200))
    seen, early = (
        gather_evidence(simulator, GAME, counts, rng, 1, crew=crew) for crew in (None, 3)
    )
    fixed = replace(game_map, setup=even_setup(early, rng))
    gates = {name: gate(seen) for name, gate in GATES.items()}
    gates |= {name: gate(replace(early, game_map=fixed)) for name, gate in EARLY_GATES.items()}
    found = {"seed": seed, "gates": {name: float(each.values[0]) for name, each in gates.items()}}
    model = model_of(game_map, GAME, voyages)
    for name, board in (("fixed", fixed), ("scattered", game_map)):
        for players in (2, 4):
            outcome, results = play(board, model, players, RAW_GAMES, seed)
            found[f"{name} {players}"] = asdict(outcome)
    return found | asdict(hotspots(simulator, results.plotted, results.docked, seed))


@main.command()
@CACHE
def raw(cache: Path) -> None:
    maps = list(cached(cache / "raw", RAW_SEEDS, measure_raw))
    outcomes = {
        "rounds": [m["scattered 4"]["rounds"] for m in maps],
        "wrecks": [m["scattered 4"]["wrecks"] for m in maps],
        "seat gap": [100 * np.ptp(m["scattered 4"]["seat_wins"]) for m in maps],
        "hands": [100 * m["fixed 4"]["hand_advantage"] for m in maps],
        **{key: [100 * m[f"{key}_share"] for m in maps] for key in ("land", "gap", "wreck")},
    }
    print(f"{len(maps)} sailable raw maps, 4 players:", *outcomes, sep=" | ")
    for percentile in (0, 10, 50, 90, 100):
        print(f"p{percentile}", *(f"{np.percentile(y, percentile):.1f}" for y in outcomes.values()))
    unseen = np.array([m["seed"] > CHOSEN_ON for m in maps])
    print(f"Spearman's correlation on the {unseen.sum()} maps that the gates were not chosen on:")
    for name in maps[0]["gates"]:
        values = np.array([m["gates"][name] for m in maps])[unseen]
        print(
            f"{name:11}",
            *(f"{spearman(values, np.array(y)[unseen]):6.2f}" for y in outcomes.values()),
        )
    for key in ("fixed 2", "fixed 4", "scattered 2", "scattered 4"):
        print(f"Hand advantage, {key}:", mean([m[key]["hand_advantage"] for m in maps], 100))


def measure_fresh(seed: int, file: Path) -> dict:
    """Every voyage and game here uses random numbers that the solver never saw."""
    if not file.exists():
        file.write_bytes(map_bytes(fair_map(MapOptions(), GAME, seed).sea))
    game_map, rng = read_map(file), np.random.default_rng(seed)
    verdict, usual = judge(game_map, GAME, seed), Simulator(game_map)
    routes = [route for (start, _), route in usual.routes.items() if start == game_map.home]
    gap = busiest_gap(routes, usual.waters, 30, 30.1)
    found = {"gap": float(gap.weights.mean()) if gap else 0}
    with patch.object(others, "DETOURS", (np.inf,)):  # so that each sails every trip
        for name in verdict.people:
            verdict.gates_for(name)
    for name in verdict.people:
        other, pairs = (
            other_people().get(name),
            zip(verdict.gates_for(name), verdict.deciding, strict=True),
        )
        strictly = not any(own.limit.shortfall(np.array(gate.value)) for gate, own in pairs)
        found[name] = {"holds": verdict.holds_for(name), "holds strictly": strictly}
        simulator = usual.steered_by(other.helmsman_on(game_map)) if other else usual
        voyages, games = (OTHER_VOYAGES, OTHER_GAMES) if other else (USUAL_VOYAGES, USUAL_GAMES)
        model = model_of(game_map, GAME, simulator.sail_every_route(voyages, rng))
        played = [play(game_map, model, players, games, seed) for players in (2, 3, 4, 5)]
        found[name]["outcomes"] = [asdict(outcome) for outcome, _ in played]
        if not other:
            found[name] |= asdict(hotspots(usual, played[2][1].plotted, played[2][1].docked, seed))
    return found


def compare_helmsmen(maps: list[dict], players: int) -> None:
    """Chips move a seat's wins alike for all helmsmen, so they cannot close a gap between two."""
    outcomes = {n: [m[n]["outcomes"][players - 2] for m in maps] for n in (USUAL, *other_people())}
    wins = {n: 100 * np.array([o["seat_wins"] for o in row]) for n, row in outcomes.items()}
    targets = {name: 2 if name == USUAL else 3 for name in wins}
    lowest = np.max([wins[name] - targets[name] for name in wins], axis=0)
    highest = np.min([wins[name] + targets[name] for name in wins], axis=0)
    apart = np.median(np.abs(wins["steady"] - wins["clumsy"]).max(axis=1))
    rounds = {n: round(np.mean([o["rounds"] for o in row]).item()) for n, row in outcomes.items()}
    print(f"{players} players: steady and clumsy seats are {apart:.1f} apart; rounds {rounds}")
    print(f"  no chips could meet every target on {(lowest > highest).any(axis=1).sum()} maps")


@main.command()
@CACHE
@click.option("--maps", "count", default=len(FRESH_SEEDS))
def fresh(cache: Path, count: int) -> None:
    maps = list(cached(cache / "fresh", FRESH_SEEDS[:count], measure_fresh))
    print(f"Most routes from Olympus through one gap: {max(m['gap'] for m in maps):.0%}")
    for name in (USUAL, *other_people()):
        strictly = share([m[name]["holds strictly"] for m in maps])
        print(f"{name}: holds on {share([m[name]['holds'] for m in maps])}; strictly {strictly}")
        target, within = 2 if name == USUAL else 3, []
        for row in zip(*(m[name]["outcomes"] for m in maps), strict=True):
            players, games = len(row[0]["chips"]), row[0]["games"]
            off = 100 * (np.array([outcome["seat_wins"] for outcome in row]) - 1 / players)
            worst, luck = np.abs(off).max(axis=1), 100 * ((players - 1) / games) ** 0.5 / players
            hands = mean([outcome["hand_advantage"] for outcome in row], 100)
            within.append(worst <= target)
            print(
                f"  {players} players: within {target} on {share(within[-1])}; worst seat "
                f"{mean(worst)}, at most {worst.max():.1f}; a seat's error {luck:.2f}; mean seats "
                f"{off.mean(axis=0).round(1)}; hands {hands}"
            )
        print(f"  every count at once: {share(np.all(within, axis=0))}")
    for players in (4, 5):
        compare_helmsmen(maps, players)
    for key in ("rounds", "wrecks"):
        values = [m[USUAL]["outcomes"][2][key] for m in maps]
        print(f"4 players, {key}:", np.percentile(values, [0, 10, 50, 90, 100]).round(1))
    for key in ("land_share", "gap_share", "wreck_share"):
        values = [100 * m[USUAL][key] for m in maps]
        print(f"4 players, {key}:", np.percentile(values, [0, 10, 50, 90, 100]).round(1))


if __name__ == "__main__":
    main()
