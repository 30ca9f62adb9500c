"""How games go on a map, for `pnp map check --play` and the top of the report."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.model import with_half
from pnp.games.toileticus.maps.playing import (
    Hotspots,
    Outcome,
    Tally,
    first_games,
    hotspots,
    model_of,
    play,
    simulator_for,
    tally_of,
)
from pnp.games.toileticus.maps.voyages.people import USUAL, other_people
from pnp.games.toileticus.maps.voyages.simulator import VoyageCounts
from pnp.games.toileticus.simulation.games import Results
from pnp.games.toileticus.simulation.seats import player_counts
from pnp.maps.plane import xy_text

GAMES, OTHER_GAMES = 16_000, 4_000
VOYAGES, OTHER_VOYAGES = 400, 200
BOTS = "Expert bots played these games, not people."


class Played(Struct, frozen=True):
    outcomes: dict[str, list[Outcome]]
    """For each helmsman, one for each number of players."""
    hotspots: Hotspots
    """With the usual helmsman, and the most players but one."""


class Glance(Struct, frozen=True):
    """What the report says of games, which have the usual helmsman."""

    tallies: list[Tally]
    hotspots: Hotspots


def can_be_played(verdict: Verdict) -> bool:
    return (
        bool(verdict.sailable and verdict.game.play) and len(verdict.sea.lands) > verdict.game.items
    )


def play_thoroughly(verdict: Verdict) -> Played:
    """Play with every helmsman, on voyages that the map's chips were not fitted to."""
    usual, rng = simulator_for(verdict.sea), np.random.default_rng([verdict.seed, 1])
    outcomes, runs = _play(verdict, usual.sail_every_route(VOYAGES, rng), GAMES)
    played = Played({USUAL: outcomes}, _hotspots(verdict, runs))
    for name in verdict.people[1:]:
        simulator = usual.steered_by(other_people()[name].helmsman_on(verdict.sea))
        voyages = simulator.sail_every_route(OTHER_VOYAGES, rng)
        played.outcomes[name] = _play(verdict, voyages, OTHER_GAMES)[0]
    return played


def glance_at(verdict: Verdict) -> Glance:
    runs = first_games(verdict)
    return Glance([tally_of(verdict.sea, run) for run in runs], _hotspots(verdict, runs))


def _play(
    verdict: Verdict, voyages: VoyageCounts, games: int
) -> tuple[list[Outcome], list[Results]]:
    game_map, model = verdict.sea, model_of(verdict.sea, verdict.game, voyages)
    runs = [play(game_map, model, n, games, verdict.seed) for n in player_counts(model.rules)]
    return [outcome for outcome, _ in runs], [results for _, results in runs]


def _hotspots(verdict: Verdict, runs: Sequence[Results]) -> Hotspots:
    results = runs[max(0, len(runs) - 2)]
    simulator = simulator_for(verdict.sea) if verdict.sea.has_early_gates else verdict.simulator
    return hotspots(simulator, results.plotted, results.docked, verdict.seed)


def played_text(played: Played) -> str:
    row = "  {:<9}{:<19}{:<38}{:<14}{:<17}{}".format
    lines = [row("players", "extra chips", "wins by seat, %", "best hands", "rounds", "wrecks")]
    for each in played.outcomes[USUAL]:
        wins = " ".join(f"{100 * share:.1f}" for share in each.seat_wins)
        cells = (
            " ".join(map(with_half, each.chips)),
            f"{wins} (±{100 * each.seat_margin:.1f})",
            f"{100 * each.hand_advantage:+.1f} (±{100 * each.hand_margin:.1f})",
            "{:.1f} ({} to {})".format(each.rounds, *each.usual_rounds),
        )
        lines.append(row(each.players, *cells, f"{each.wrecks:.1f}"))
    lines += ["", "'best hands' is the best fifth's wins less the worst fifth's, in points."]
    if others := {name: each for name, each in played.outcomes.items() if name != USUAL}:
        first = next(iter(others.values()))
        counts = ", ".join(str(each.players) for each in first)
        margin = 100 * first[0].seat_margin
        lines += [
            f"Points from the worst seat to an equal share, for {counts} players (±{margin:.1f}):"
        ]
        lines += [
            f"  {name:<12}" + "".join(f"{100 * each.worst_seat:5.1f}" for each in outcomes)
            for name, outcomes in others.items()
        ]
    places = played.hotspots
    lines += ["", f"{places.land} has {places.land_share:.0%} of the dockings away from Olympus."]
    if places.gap is not None:
        lines.append(f"{places.gap_share:.0%} of Courses pass the gap at {xy_text(places.gap)}.")
    if places.wreck_spot is not None:
        lines.append(
            f"{places.wreck_share:.0%} of wrecks on rocks are near {xy_text(places.wreck_spot)}."
        )
    return "\n".join([*lines, BOTS])


def played_data(played: Played) -> dict[str, Any]:
    places = {
        key: [round(value.real, 1), round(value.imag, 1)] if isinstance(value, complex) else value
        for key, value in asdict(played.hotspots).items()
    }
    helmsmen = {
        name: [{"players": o.players, **asdict(o), "seat_margin": o.seat_margin} for o in outcomes]
        for name, outcomes in played.outcomes.items()
    }
    return {"helmsmen": helmsmen, **places, "note": BOTS}
