"""Judges a map: the exact check first, then the gates, with voyages spent where one is in doubt."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.random import Generator

from pnp.games.toileticus.maps.fairness.early_gates import (
    EARLY_GATES,
    TOUR_GATES,
    best_crews,
    even_setup,
)
from pnp.games.toileticus.maps.fairness.evidence import Evidence, gather_evidence
from pnp.games.toileticus.maps.fairness.gates import GATES
from pnp.games.toileticus.maps.fairness.others import gates_for
from pnp.games.toileticus.maps.fairness.reading import Gate, Reading
from pnp.games.toileticus.maps.fairness.standard import measured_crew
from pnp.games.toileticus.maps.fairness.tours import all_hands, cheapest_turns, tour_costs
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.presets import Limit
from pnp.games.toileticus.maps.routes.sailable import sailing_faults
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.voyages.helmsman import Helmsman, Voyages, helmsman_for
from pnp.games.toileticus.maps.voyages.people import USUAL, other_people
from pnp.games.toileticus.maps.voyages.simulator import Simulator, VoyageCounts
from pnp.games.toileticus.simulation.games import Results
from pnp.maps.plane import Floats, Integers
from pnp.wording import plural

CAVEAT = "Chances come from a simulated helmsman whose parameters are guesses, not measurements."

FIRST_VOYAGES = 100
"""On every trip, before anything is known."""
ROUNDS = 5
ROUND_VOYAGES = 40_000
"""The most that one gate in doubt is given in one round."""
DRAWS = 200
CAUTION = 1.5
"""Sampling errors are taken to be this much larger: a second check has errors of its own."""


@dataclass(frozen=True)
class Verdict:
    """An unsailable map has faults, and no gates or chances."""

    sea: Map
    """The map. Programs written for the first release read it by this name."""
    game: MapRules = field(repr=False)
    seed: int
    """Of the random numbers that the voyages used."""
    faults: tuple[str, ...]
    deciding: tuple[Gate, ...]
    """The gates that decide whether it is fair."""
    log: VoyageCounts = field(repr=False)
    """`log.fates(start, destination, crew)` gives the chances of any trip."""
    first_games: tuple[Results, ...] = field(default=(), repr=False, compare=False)
    """What `playing.first_games` gave, if it has been asked: chips and the report both use it."""
    _others: dict[str, tuple[Gate, ...]] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def gates(self) -> tuple[Gate, ...]:
        """The deciding gates, and then the early ones, which have no limits on a later map."""
        if self.sea.has_early_gates or not self.sailable:
            return self.deciding
        seen, decided = self._early_evidence, {gate.name for gate in self.deciding}
        early = {name: gate for name, gate in EARLY_GATES.items() if name not in decided}
        return (*self.deciding, *(gate(seen).gate(name, Limit()) for name, gate in early.items()))

    @property
    def people(self) -> list[str]:
        """The helmsmen that it is tried with."""
        return [USUAL, *([] if self.sea.has_early_gates or self.faults else other_people())]

    def gates_for(self, person: str) -> tuple[Gate, ...]:
        """Return the deciding gates with one of `people` steering."""
        if person == USUAL:
            return self.deciding
        if person not in self._others:
            sailed = {gate.name: gate for gate in gates_for(person, self._evidence, self.seed)}
            self._others[person] = tuple(sailed.get(gate.name, gate) for gate in self.deciding)
        return self._others[person]

    def holds_for(self, person: str) -> bool:
        return self.sailable and all(gate.passed for gate in self.gates_for(person))

    @property
    def helmsman(self) -> Helmsman:
        """As the map's profile has made it."""
        return helmsman_for(self.sea)

    @property
    def sailable(self) -> bool:
        return not self.faults

    @property
    def fair(self) -> bool:
        return self.sailable and all(gate.passed for gate in self.deciding)

    @property
    def settled(self) -> bool:
        """Fair by a margin that sampling error cannot explain."""
        return self.fair and not any(gate.close for gate in self.deciding)

    @property
    def certified(self) -> bool:
        """Settled, and fair for a range of helmsmen."""
        required = (name for name in self.people[1:] if not other_people()[name].held_out)
        return self.settled and all(map(self.holds_for, required))

    @property
    def complaints(self) -> list[str]:
        return [*self.faults, *(f"The gate {gate}." for gate in self.deciding if not gate.passed)]

    def turns(self) -> Floats:
        """Return the cost of the cheapest chain, by [start, destination]."""
        return cheapest_turns(self.log.arrival[..., measured_crew(self.sea) - 1])

    def hand_costs(self) -> dict[tuple[int, ...], float]:
        """Return the turns of each hand's best tour, on the set-up that that gate measures."""
        if not self.sailable or not (setup := self._early_evidence.game_map.setup):
            return {}
        placement = np.array([[self.sea.index(land) for land in setup]])
        costs = tour_costs(self.turns(), self.sea.home, placement, self.game.hand)[0]
        return dict(zip(all_hands(self.game.items, self.game.hand), costs.tolist(), strict=True))

    def best_crews(self) -> Integers:
        """Return the crew likeliest to arrive and win, or 0, by [start, destination, Monster]."""
        return best_crews(self.log.arrival, self.game.battle_odds)

    def sample_voyages(self, trips: Iterable[tuple[str, str]], each: int) -> Voyages:
        """Return new voyages with their tracks, between Lands given by id."""
        numbered = [(self.sea.index(start), self.sea.index(end)) for start, end in trips]
        rng = np.random.default_rng(self.seed)
        return self.simulator.sail(numbered, each, rng, tracks=True)

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.sea)

    @cached_property
    def _evidence(self) -> Evidence:
        return gather_evidence(
            self.simulator, self.game, self.log, np.random.default_rng(self.seed), 1
        )

    @cached_property
    def _early_evidence(self) -> Evidence:
        """For the early gates, with a fixed placement if the map has room for one."""
        rng, crew = np.random.default_rng(self.seed), measured_crew(self.sea)
        seen = gather_evidence(self.simulator, self.game, self.log, rng, 1, crew=crew)
        if self.sea.setup or len(seen.abroad) < self.game.items:
            return seen
        return replace(seen, game_map=replace(self.sea, setup=even_setup(seen, rng)))


def judge(game_map: Map, game: MapRules, seed: int | None = None) -> Verdict:
    """Return the verdict on a map that has its routes, timers and set-up (see `complete_map`).

    Without a seed the random numbers follow from the map itself. So no search can have seen them,
    and a saved map gets the verdict that it was certified with.
    """
    seed = fingerprint(game_map) if seed is None else seed
    if faults := sailing_faults(game_map):
        return Verdict(game_map, game, seed, tuple(faults), (), VoyageCounts.blank(game_map))
    rng = np.random.default_rng(seed)
    simulator = Simulator(game_map)
    log = simulator.sail_every_route(FIRST_VOYAGES, rng)
    measures = EARLY_GATES if game_map.has_early_gates else GATES
    unmeasured = TOUR_GATES if len(game_map.lands) <= game.items else ()
    for rounds_left in reversed(range(ROUNDS + 1)):
        seen = gather_evidence(simulator, game, log, rng, DRAWS, CAUTION)
        readings = {name: gate(seen) for name, gate in measures.items() if name not in unmeasured}
        gates = {
            name: reading.gate(name, seen.standard.limits[name])
            for name, reading in readings.items()
        }
        unsettled = [readings[name] for name, gate in gates.items() if gate.close]
        if not unsettled or not rounds_left:
            break
        log = sail_more(seen, unsettled, ROUND_VOYAGES, rng)
    ordered = [
        gates.get(name) or _unmeasured(name, seen)
        for name in {**measures, **dict.fromkeys(unmeasured)}
    ]
    return Verdict(game_map, game, seed, (), tuple(ordered), log)


def _unmeasured(name: str, seen: Evidence) -> Gate:
    lands = len(seen.abroad)
    reason = f"{lands} {plural('Land', lands)} besides Olympus cannot hold {seen.game.items} Items"
    return Gate(name, None, seen.standard.limits[name], reason, passed=False)


def sail_more(
    seen: Evidence, unsettled: Iterable[Reading], budget: int, rng: Generator
) -> VoyageCounts:
    """Return counts with up to four times the voyages on the trips that these gates hang on."""
    sailed = seen.log.sailed
    wanted = sailed.copy()
    for reading in unsettled:
        trips = set(reading.hangs_on)
        for trip in trips:
            more = min(3 * sailed[trip], budget // len(trips))
            wanted[trip] = max(wanted[trip], sailed[trip] + more)
    return seen.simulator.top_up(seen.log, wanted, rng)


def fingerprint(game_map: Map) -> int:
    """Return a number that changes with anything that repair can change."""
    setup = [game_map.index(land) for land in game_map.setup]
    digest = hashlib.sha256(
        repr((game_map.home, setup, [x.shore for x in game_map.landings])).encode()
    )
    lines = [x.line for x in game_map.landings] + [route.line for route in game_map.routes]
    digest.update(b"".join(shapely.to_wkb([*game_map.reefs, *lines])))
    return int.from_bytes(digest.digest()[:4])
