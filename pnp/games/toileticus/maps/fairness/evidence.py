"""Voyage counts made ready for the gates, with its sampling error."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from pnp.games.toileticus.maps.fairness.standard import Standard, measured_crew, standard
from pnp.games.toileticus.maps.fairness.tours import cheapest_turns, first_stops
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.voyages.simulator import Simulator, Trip, VoyageCounts
from pnp.maps.plane import Floats, Integers


@dataclass(frozen=True)
class Evidence:
    """The gates are worked out on many tables of chances at once.

    The first table is the estimate. Each other is a draw: what the truth might be, given so few
    voyages. A gate on which the draws disagree is in doubt, and worth more voyages.
    """

    game_map: Map
    game: MapRules
    simulator: Simulator
    log: VoyageCounts
    chance: Floats
    """P by [draw, start, destination]."""
    turns: Floats
    """The cost of the cheapest chain, by [draw, start, destination]."""
    errors: Floats
    """A standard normal number for each draw, 0 for the first: for measures with a known error."""
    caution: float
    """How many times as widely as the sampling error the draws scatter."""
    placement_seed: int

    @cached_property
    def standard(self) -> Standard:
        return standard(self.game_map.difficulty)

    @cached_property
    def abroad(self) -> Integers:
        """Every Land but Olympus."""
        return np.delete(np.arange(len(self.game_map.lands)), self.game_map.home)

    @cached_property
    def first_stop(self) -> Integers:
        """Where the cheapest chain goes first in the estimate, by [start, destination]."""
        return first_stops(self.chance[0])

    def name(self, land: int | np.integer) -> str:
        return self.game_map.lands[land].name

    def chain(self, start: int, destination: int) -> list[Trip]:
        """Return the trips that make up the cheapest way from one Land to another."""
        trips = []
        while start != destination:
            trips.append((start, int(self.first_stop[start, destination])))
            start = trips[-1][1]
        return trips


def gather_evidence(
    simulator: Simulator,
    game: MapRules,
    log: VoyageCounts,
    rng: Generator,
    draws: int,
    caution: float = 1.0,
    crew: int | None = None,
) -> Evidence:
    """Return the evidence for a crew: by default, the one that the map's own gates measure."""
    game_map = simulator.game_map
    usual = (
        measured_crew(game_map)
        if game_map.has_early_gates
        else standard(game_map.difficulty).gate_crew
    )
    estimate = log.arrival[..., min(crew or usual, len(game_map.timers)) - 1]
    # Agresti and Coull's adjustment: a trip that has always succeeded might still fail.
    tempered = (estimate * log.sailed + 1) / (log.sailed + 2)
    error = caution * np.sqrt(tempered * (1 - tempered) / (log.sailed + 2)) * (log.sailed > 0)
    scatter = rng.standard_normal((draws, *estimate.shape), dtype=np.float32)
    scatter[0] = 0
    chance = np.clip(estimate + error * scatter, 0, 1).astype(np.float32)
    errors = caution * np.append(0, rng.standard_normal(draws - 1))
    seed = int(rng.integers(2**32))
    return Evidence(
        game_map, game, simulator, log, chance, cheapest_turns(chance), errors, caution, seed
    )
