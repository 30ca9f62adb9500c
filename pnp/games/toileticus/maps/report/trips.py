"""Every trip from one Land to another: its route, how it ends, and the crew that suits it."""

from bisect import bisect

import numpy as np
from msgspec import Struct

from pnp.games.toileticus.maps.fairness.standard import TIERS
from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.report.overlay import points
from pnp.games.toileticus.maps.voyages.simulator import Fates


class TripRow(Struct, frozen=True):
    destination: int
    """Its place in `Map.lands`."""
    route: str
    fates: Fates
    tier: str
    arrivals: list[float]
    """The chance to arrive in time, for crews of 1, 2, 3 and so on."""
    best_crews: list[int]
    """For each Monster. 0 if no crew has a chance."""


def trips_by_start(verdict: Verdict, crew: int, tiers: tuple[float, float]) -> list[list[TripRow]]:
    """Return the trips that leave each Land, the likeliest first."""
    game_map, log, best = verdict.sea, verdict.log, verdict.best_crews()
    trips: list[list[TripRow]] = [[] for _ in game_map.lands]
    for (start, end), route in verdict.simulator.routes.items():
        fates = log.fates(log.lands[start], log.lands[end], crew)
        tier = TIERS[bisect(tiers, fates.arrive)]
        by_crew = log.arrival[start, end].tolist(), best[start, end].tolist()
        trips[start].append(TripRow(end, points(route, game_map), fates, tier, *by_crew))
    return [sorted(leaving, key=lambda trip: -trip.fates.arrive) for leaving in trips]


def crew_shares(verdict: Verdict) -> list[float]:
    """Return the share of (trip, Monster) cases in which each crew is the best."""
    cases = np.bincount(verdict.best_crews().ravel(), minlength=len(verdict.sea.timers) + 1)[1:]
    return [count / max(1, int(cases.sum())) for count in cases.tolist()]
