"""Makes a map fair by small changes, each aimed at a failing gate and kept only if it helps."""

from collections.abc import Iterator
from operator import attrgetter

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.random import Generator

from pnp.games.toileticus.maps.fairness.evidence import Evidence, gather_evidence
from pnp.games.toileticus.maps.fairness.gates import CHANCE_GATES, GATES, Gates
from pnp.games.toileticus.maps.fairness.reading import Reading
from pnp.games.toileticus.maps.fairness.verdict import CAUTION, Verdict, judge, sail_more
from pnp.games.toileticus.maps.presets import Limit
from pnp.games.toileticus.maps.repair import moves
from pnp.games.toileticus.maps.repair.draft import Draft
from pnp.games.toileticus.maps.repair.scope import Scope
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.voyages.simulator import VoyageCounts
from pnp.progress import Progress

SURVEY_VOYAGES = 40
"""On every trip: enough to see which ones matter."""
HOME_VOYAGES = 200
"""On the trips to and from Olympus, which the gates hang on most."""
DRAWS = 64
PROMISING = 0.06
"""The penalty below which a draft is sent to be certified."""
BORDERLINE = 0.9
"""The penalty below which it may be no more than sampling error."""
HEADWAY = 0.1
"""The fall in the penalty that makes a change worth having waited for."""
SHARPENING_VOYAGES = 8_000
"""The most that one borderline gate is given at a time."""

_BY_PENALTY = attrgetter("penalty")


class Trial(Struct, frozen=True):
    """A draft, and how far it is from fair."""

    draft: Draft
    seen: Evidence
    readings: dict[str, Reading]
    penalties: dict[str, float]

    @property
    def penalty(self) -> float:
        return sum(self.penalties.values())

    @property
    def worst_gate(self) -> str:
        return max(self.penalties, key=lambda name: self.penalties[name])


class Repair:
    """A hill climb over one piece of terrain."""

    def __init__(self, game: MapRules, scope: Scope, rng: Generator, progress: Progress) -> None:
        self.game, self.scope, self.rng, self.progress = game, scope, rng, progress
        self.caution = CAUTION

    def climb(self, trial: Trial, steps: int, patience: int, chances: int) -> Verdict | Trial:
        """Return a certified map, or the best draft after `patience` useless changes in a row.

        The climb sees only the usual helmsman, and so suits the others only by luck. It also ends
        once they have failed the map `chances` times.
        """
        idle, verdict = 0, None
        for _ in range(steps):
            trial = self._sharpened(trial)
            if trial.penalty < PROMISING:
                if not verdict or verdict.sea is not trial.draft.game_map:
                    self.progress("Certifying on new random numbers")
                    verdict = judge(trial.draft.game_map, self.game)
                if verdict.certified:
                    return verdict
                chances -= verdict.settled
                if not chances:
                    break
                trial = self._corrected(trial, verdict)
            self.progress(f"Repairing the gate '{trial.worst_gate}'")
            better = self._step(trial)
            idle = 0 if better.penalty < trial.penalty - HEADWAY else idle + 1
            trial = better
            if idle >= patience:
                break
        return trial

    def assess(self, draft: Draft) -> Trial:
        """Sail the voyages that the draft lacks, and score it."""
        wanted = np.full_like(draft.log.sailed, SURVEY_VOYAGES)
        wanted[draft.game_map.home] = wanted[:, draft.game_map.home] = HOME_VOYAGES
        return self._scored(replace(draft, log=draft.simulator.top_up(draft.log, wanted, self.rng)))

    def with_best_villages(self, trial: Trial) -> Trial:
        """Return the draft with its villages where every Land has one near."""
        cautious = np.quantile(trial.seen.chance, 0.3, axis=0)
        game_map = moves.best_villages(
            trial.draft.game_map, cautious, self.scope.villages, self.rng
        )
        return replace(trial, draft=trial.draft.relabelled(game_map))

    def best_seats(self, draft: Draft) -> Iterator[Trial]:
        """Yield the draft with Olympus where it is fairest, and then wherever else it is fair."""
        draft = replace(draft, log=draft.simulator.top_up(draft.log, SURVEY_VOYAGES, self.rng))
        drafts = [
            draft.relabelled(moves.with_olympus_at(draft.game_map, seat))
            for seat in self.scope.seats
        ]
        # The gap is dear to measure, so it waits until a seat is assessed.
        glances = sorted((self._scored(seated, CHANCE_GATES) for seated in drafts), key=_BY_PENALTY)
        trials = [self.assess(glances.pop(0).draft)]
        while glances and trials[0].penalty > max(PROMISING, glances[0].penalty - 0.3):
            trials = sorted([*trials, self.assess(glances.pop(0).draft)], key=_BY_PENALTY)
        yield trials[0]
        trials += [self.assess(each.draft) for each in glances if each.penalty < BORDERLINE]
        yield from (trial for trial in trials[1:] if trial.penalty < PROMISING)

    def _step(self, trial: Trial) -> Trial:
        """Try one change, and return the better of the two drafts."""
        weights = np.array(list(trial.penalties.values())) + 1e-6
        for _ in range(5):
            gate = str(self.rng.choice(list(trial.penalties), p=weights / weights.sum()))
            if game_map := moves.propose(trial.draft, trial.readings[gate], self.scope, self.rng):
                draft = trial.draft.revised(game_map)
                if draft.connected:
                    return min(trial, self.assess(draft), key=_BY_PENALTY)
        return trial

    def _sharpened(self, trial: Trial) -> Trial:
        """Before changing a map that may be fair already, find out by sailing more."""
        for _ in range(3):
            starved = [
                reading
                for name, reading in trial.readings.items()
                if 0 < trial.penalties[name] < BORDERLINE and _starved(reading, trial.seen.log)
            ]
            if not starved or trial.penalty < PROMISING or max(trial.penalties.values()) > 1.2:
                break
            log = sail_more(trial.seen, starved, SHARPENING_VOYAGES, self.rng)
            trial = self.assess(replace(trial.draft, log=log))
        return trial

    def _corrected(self, trial: Trial, verdict: Verdict) -> Trial:
        """Learn from a failed certification: take up its voyages, and aim for a wider margin."""
        self.caution *= 1.35
        return self.assess(replace(trial.draft, log=verdict.log))

    def _scored(self, draft: Draft, gates: Gates = GATES) -> Trial:
        seen = gather_evidence(draft.simulator, self.game, draft.log, self.rng, DRAWS, self.caution)
        readings = {name: gate(seen) for name, gate in gates.items()}
        limits = seen.standard.limits
        penalties = {name: _penalty(reading, limits[name]) for name, reading in readings.items()}
        return Trial(draft, seen, readings, penalties)


def _penalty(reading: Reading, limit: Limit) -> float:
    """Return half the gate's chance of failing, plus terms for how badly it fails."""
    shortfall = limit.shortfall(reading.values) / limit.magnitude
    return float(np.mean(0.5 * (shortfall > 0) + np.log1p(8 * shortfall)))


def _starved(reading: Reading, log: VoyageCounts) -> bool:
    """Return whether a gate's trips have so few voyages that sampling may explain its doubt."""
    trips = set(reading.hangs_on)
    return any(log.sailed[trip] < min(1_500, 25_000 // len(trips)) for trip in trips)
