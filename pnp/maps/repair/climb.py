"""Makes a map fair by small changes, each aimed at a failing gate and kept only if it helps."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.random import Generator

from pnp.maps.fairness.evidence import Evidence, weigh
from pnp.maps.fairness.gates import GATES, Reading
from pnp.maps.fairness.verdict import CAUTION, Verdict, judge, sail_more
from pnp.maps.fitting import with_setup
from pnp.maps.game import Game
from pnp.maps.model import Map
from pnp.maps.plane import position
from pnp.maps.presets import layout
from pnp.maps.repair import moves
from pnp.maps.repair.draft import Draft
from pnp.maps.repair.moves import Scope
from pnp.maps.terrain.landings import coasts
from pnp.progress import Progress

SURVEY_VOYAGES = 40
"""On every trip: enough to see which ones matter."""
HOME_VOYAGES = 400
"""On the trips from Olympus, which most gates hang on."""
TOUR_VOYAGES = 120
"""On the short trips, before a set-up is chosen."""
DRAWS = 64
PROMISING = 0.06
"""The penalty below which a draft is sent to be certified."""
BORDERLINE = 0.9
"""The penalty below which it may be no more than sampling error."""


@dataclass(frozen=True)
class Trial:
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


def scope_of(sea: Map) -> Scope:
    plan = layout()
    frame = sea.board.buffer(-plan.border).boundary
    panels = [room.area for room in sea.rooms]
    shores = shapely.GeometryCollection([*shapely.boundary(sea.ground), frame, *panels])
    room = shapely.distance(shores, [land.spot for land in sea.lands])
    seats = np.flatnonzero(room >= min(plan.olympus_radius, room.max())).tolist()
    count, leeway = len(sea.reefs), max(2, round(len(sea.reefs) / 8))
    reefs = range(max(count - leeway, min(count, plan.fewest_reefs)), count + leeway + 1)
    villages = max(plan.grown(plan.villages, sea.size), len(sea.villages) - 1)
    return Scope(coasts(sea), seats, reefs, min(villages, len(sea.lands) - 1))


def connect(draft: Draft, scope: Scope, tries: int, rng: Generator) -> Draft:
    """Open a way to each Land that is cut off, by a new landing or by lifting a reef."""
    for _ in range(tries):
        if draft.connected:
            break
        sea, routes = draft.sea, Counter(start for start, _ in draft.pilot.routes)
        lonely = int(np.argmin([routes[n] + rng.random() for n in range(len(sea.lands))]))
        shore = shapely.MultiLineString(
            [x.line for x in sea.landings if x.land == sea.lands[lonely].id]
        )
        if shore.is_empty or rng.random() < 0.5:
            towards = position(sea.lands[int(rng.integers(len(sea.lands)))].spot)
            changed = moves.landing_facing(draft, lonely, towards, scope, rng)
        else:
            changed = moves.without_reef_near(sea, shore, scope, rng)
        if changed and len((revised := draft.revised(changed)).sea.routes) >= len(sea.routes):
            draft = revised
    return draft


class Repair:
    """A hill climb over one piece of terrain."""

    def __init__(self, game: Game, scope: Scope, rng: Generator, progress: Progress) -> None:
        self.game, self.scope, self.rng, self.progress = game, scope, rng, progress
        self.caution = CAUTION

    def climb(self, trial: Trial, steps: int, patience: int) -> Verdict | Trial:
        """A certified map, or the best draft once `patience` changes in a row have been no use."""
        idle = 0
        for _ in range(steps):
            trial = self._sharpened(trial)
            if trial.penalty - trial.penalties.get("set-up", 0) < PROMISING:
                trial = self._sharpened(self._with_items(trial))
            if trial.penalty < PROMISING:
                self.progress("Certifying on new random numbers")
                verdict = judge(trial.draft.sea, self.game)
                if verdict.certified:
                    return verdict
                trial = self._corrected(trial, verdict)
            self.progress(f"Repairing the gate '{trial.worst_gate}'")
            better = self._step(trial)
            idle = 0 if better.penalty < trial.penalty - 0.1 else idle + 1
            trial = better
            if idle >= patience:
                break
        return trial

    def assess(self, draft: Draft) -> Trial:
        """Sail what the draft's logbook lacks, move its villages if they need it, and score it."""
        wanted = np.full_like(draft.log.sailed, SURVEY_VOYAGES)
        wanted[draft.sea.home] = HOME_VOYAGES
        trial = self._scored(replace(draft, log=draft.pilot.top_up(draft.log, wanted, self.rng)))
        if trial.penalties["villages"]:
            cautious = np.quantile(trial.seen.chance, 0.3, axis=0)
            sea = moves.best_villages(draft.sea, cautious, self.scope.villages, self.rng)
            trial = self._scored(trial.draft.relabelled(sea))
        return trial

    def best_seat(self, draft: Draft) -> Trial:
        """The draft with Olympus on whichever Land makes it fairest."""
        draft = replace(draft, log=draft.pilot.top_up(draft.log, SURVEY_VOYAGES, self.rng))
        drafts = [draft.relabelled(moves.crowned(draft.sea, seat)) for seat in self.scope.seats]
        trials = [self._scored(seated, ignoring="villages") for seated in drafts]
        trials.sort(key=lambda trial: trial.penalty)
        best = self.assess(trials[0].draft)
        for rival in trials[1:3]:
            if rival.penalty < best.penalty + 0.3 and best.penalty > PROMISING:
                best = min(best, self.assess(rival.draft), key=lambda trial: trial.penalty)
        return best

    def _step(self, trial: Trial) -> Trial:
        """Try one change, and return the better of the two drafts."""
        weights = np.array(list(trial.penalties.values())) + 1e-6
        for _ in range(5):
            gate = str(self.rng.choice(list(trial.penalties), p=weights / weights.sum()))
            if sea := moves.propose(trial.draft, trial.readings[gate], self.scope, self.rng):
                draft = trial.draft.revised(sea)
                if draft.connected:
                    return min(trial, self.assess(draft), key=lambda t: t.penalty)
        return trial

    def _sharpened(self, trial: Trial) -> Trial:
        """Before changing a map that may be fair already, find out by sailing more."""
        for _ in range(3):
            doubted = {
                n: trial.readings[n] for n, p in trial.penalties.items() if 0 < p < BORDERLINE
            }
            starved = {
                name: reading
                for name, reading in doubted.items()
                if any(trial.seen.log.sailed[trip] < _enough(reading) for trip in reading.hangs_on)
            }
            if not starved or trial.penalty < PROMISING or max(trial.penalties.values()) > 1.2:
                break
            trial = self.assess(
                replace(trial.draft, log=sail_more(trial.seen, starved, 8_000, self.rng))
            )
        return trial

    def _with_items(self, trial: Trial) -> Trial:
        """Choose the set-up, from a closer look at the short trips that tours are made of."""
        wanted = np.where(trial.seen.chance[0] > 0.7, TOUR_VOYAGES, 0)
        log = trial.draft.pilot.top_up(trial.draft.log, wanted, self.rng)
        sea = with_setup(weigh(trial.draft.pilot, self.game, log, self.rng, draws=1), self.rng)
        return self.assess(replace(trial.draft, log=log).relabelled(sea))

    def _corrected(self, trial: Trial, verdict: Verdict) -> Trial:
        """Learn from a failed certification: take up its voyages, and aim for a wider margin."""
        self.caution *= 1.35
        return self.assess(replace(trial.draft, log=verdict.log))

    def _scored(self, draft: Draft, ignoring: str = "") -> Trial:
        """A gate's penalty is half its chance of failing, plus a term for how badly it fails."""
        seen = weigh(draft.pilot, self.game, draft.log, self.rng, DRAWS, self.caution)
        # Tours are slow and seldom fail, so they wait until the draft has got as far as a set-up.
        skipped = {ignoring} if draft.sea.setup else {ignoring, "hands", "set-up"}
        readings = {name: gate(seen) for name, gate in GATES.items() if name not in skipped}
        penalties = {}
        for name, reading in readings.items():
            limit = seen.standard.limits[name]
            shortfall = limit.shortfall(reading.values) / limit.magnitude
            penalties[name] = float(np.mean(0.5 * (shortfall > 0) + np.log1p(8 * shortfall)))
            penalties[name] += 2 * reading.gap
        return Trial(draft, seen, readings, penalties)


def _enough(reading: Reading) -> int:
    """The voyages a trip beyond which a gate's doubt is no longer blamed on sampling."""
    return min(1_500, 25_000 // len(set(reading.hangs_on)))
