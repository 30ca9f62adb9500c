"""Plays games on a map: to give its seats their chips, and to report how it plays."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from pnp.games.toileticus.maps.fairness.gaps import busiest_gap
from pnp.games.toileticus.maps.fairness.standard import standard
from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.model import HELMSMAN_VERSION, Map
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.voyages.helmsman import WRECKED
from pnp.games.toileticus.maps.voyages.simulator import Simulator, VoyageCounts
from pnp.games.toileticus.simulation.games import GameModel, Results
from pnp.games.toileticus.simulation.hands import hand_advantage
from pnp.games.toileticus.simulation.seats import player_counts, seat_chips
from pnp.maps.plane import Integers

VOYAGES = 400
"""On each route in each direction, which gives a chance to within 5 points."""
FIRST_GAMES = 800
MORE_VOYAGES = 40_000
"""For the seats' chips, besides the verdict's. They are shared out by the first games' traffic."""
SPOT = 15.0
"""Wrecks within so many mm of a place are at that spot."""
SPOT_VOYAGES = 6_000


class Tally(Struct, frozen=True):
    """How the games of one number of players went. Margins are of 95 % intervals."""

    chips: tuple[float, ...]
    games: int
    seat_wins: tuple[float, ...]
    rounds: float
    usual_rounds: tuple[int, int]
    """Eight games in ten last so long."""
    wrecks: float

    @property
    def players(self) -> int:
        return len(self.chips)

    @property
    def seat_margin(self) -> float:
        return float(1.96 * np.sqrt((self.players - 1) / self.games) / self.players)

    @property
    def worst_seat(self) -> float:
        """How far the seat that is farthest from an equal share is from it."""
        return max(abs(share - 1 / self.players) for share in self.seat_wins)


class Outcome(Tally, frozen=True):
    """A tally of enough games to measure the hands."""

    hand_advantage: float
    """How much more often the best fifth of hands win than the worst fifth."""
    hand_margin: float


class Hotspots(Struct, frozen=True):
    """How much of the play is at one place."""

    land: str
    land_share: float
    """Of the dockings away from Olympus."""
    wreck_spot: complex | None
    wreck_share: float
    gap: complex | None
    gap_share: float
    """Of the plotted Courses."""


def simulator_for(game_map: Map) -> Simulator:
    """Return a simulator that is compiled if it can be: version 2 is the same model as 3."""
    version = 1 if game_map.helmsman_version == 1 else HELMSMAN_VERSION
    return Simulator(replace(game_map, helmsman_version=version))


def voyages_for_play(game_map: Map) -> VoyageCounts:
    """Return the voyages that playtests draw from. They depend on the map and on no seed."""
    return _voyages(replace(game_map, seat_chips=()))


@lru_cache(maxsize=1)
def _voyages(game_map: Map) -> VoyageCounts:
    return simulator_for(game_map).sail_every_route(VOYAGES, np.random.default_rng(0))


def model_of(game_map: Map, game: MapRules, voyages: VoyageCounts) -> GameModel:
    assert game.play
    villages = sorted(map(game_map.index, game_map.villages))
    return GameModel(game.play, voyages.chances, game_map.home, villages)


def first_games(verdict: Verdict) -> tuple[Results, ...]:
    """Return a few games for each number of players, on its voyages and without extra chips."""
    if verdict.first_games:
        return verdict.first_games
    model = model_of(verdict.sea, verdict.game, verdict.log)
    return tuple(
        model.play((0,) * players, _placement(verdict.sea), FIRST_GAMES, verdict.seed)
        for players in player_counts(model.rules)
    )


def with_seat_chips(verdict: Verdict) -> Verdict:
    """Give the map extra chips for its seats, unless it has some or is of an old version."""
    game_map, game = verdict.sea, verdict.game
    if game_map.seat_chips or game_map.has_early_gates or not game.play:
        return verdict
    first = first_games(verdict)
    model = model_of(game_map, game, _voyages_by_traffic(verdict, first))
    chips = seat_chips(model, _placement(game_map), first, seed=0)
    return replace(verdict, sea=replace(game_map, seat_chips=chips), first_games=first)


def _voyages_by_traffic(verdict: Verdict, games: Sequence[Results]) -> VoyageCounts:
    """Sail each trip the more, the more it is plotted. A dozen trips make up most of the play."""
    if not games:
        return verdict.log
    weights = games[0].plotted.sum(axis=-1) ** 0.75
    wanted = verdict.log.sailed + (MORE_VOYAGES * weights / max(1, weights.sum())).astype(int)
    return verdict.simulator.top_up(verdict.log, wanted, np.random.default_rng(0))


def play(
    game_map: Map, model: GameModel, players: int, games: int, seed: int
) -> tuple[Outcome, Results]:
    """Play with the set-up that the chart prints. The results are of half of the games."""
    chips, placement = _chips(game_map, players), _placement(game_map)
    one, other = (model.play(chips, placement, games // 2, 100 + 2 * seed + n) for n in (0, 1))
    advantage, error = np.mean([hand_advantage(one, other), hand_advantage(other, one)], axis=0)
    tally = asdict(tally_of(game_map, one, other))
    return Outcome(**tally, hand_advantage=float(advantage), hand_margin=float(1.96 * error)), one


def tally_of(game_map: Map, *runs: Results) -> Tally:
    rounds = np.concatenate([run.rounds for run in runs])
    wins = np.concatenate([run.wins() for run in runs]).mean(axis=0)
    low, high = np.quantile(rounds, [0.1, 0.9], method="nearest").tolist()
    return Tally(
        _chips(game_map, len(wins)),
        len(rounds),
        tuple(wins.tolist()),
        float(rounds.mean()),
        (low, high),
        float(np.mean([run.wrecks for run in runs])),
    )


def _placement(game_map: Map) -> list[int]:
    return [game_map.index(land) for land in game_map.setup]


def _chips(game_map: Map, players: int) -> tuple[float, ...]:
    return game_map.chips_for(players) or (0,) * players


def hotspots(simulator: Simulator, plotted: Integers, docked: Integers, seed: int) -> Hotspots:
    """Find the busiest Land and gap, and the worst rocks, from the counts of some games."""
    game_map, traffic = simulator.game_map, plotted.sum(axis=-1) / max(1, plotted.sum())
    abroad = np.where(np.arange(len(docked)) == game_map.home, 0, docked)
    land = game_map.lands[abroad.argmax()].name, float(abroad.max() / max(1, abroad.sum()))
    trips = [trip for trip in simulator.routes if traffic[trip] * SPOT_VOYAGES >= 3]
    if not trips:
        return Hotspots(*land, None, 0, None, 0)
    shares = np.array([traffic[trip] for trip in trips])
    repeats = np.rint(shares * SPOT_VOYAGES).astype(int)
    voyages = simulator.sail(trips, repeats, np.random.default_rng(seed))
    wrecks = voyages.where[voyages.end == WRECKED]
    centres = wrecks[:: 1 + len(wrecks) // 300]
    near = (np.abs(centres[:, None] - wrecks) < SPOT).sum(axis=1) / max(1, len(wrecks))
    spot = (complex(centres[near.argmax()]), float(near.max())) if len(wrecks) else (None, 0.0)
    narrow = standard(game_map.difficulty).gap_widths[0]
    routes = [simulator.routes[trip] for trip in trips]
    gap = busiest_gap(routes, simulator.waters, narrow, narrow + 0.1, shares)
    return Hotspots(*land, *spot, *((gap.where, float(gap.weights @ shares)) if gap else (None, 0)))
