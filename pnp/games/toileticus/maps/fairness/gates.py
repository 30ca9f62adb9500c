"""The four measures of a fair map. Each predicts something about the games that are played on it.

Their limits are in `data/games/toileticus/gates.toml`. The first axis of the evidence is its
draws, so `[0]` picks the estimate.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from pnp.games.toileticus.maps.fairness.evidence import Evidence
from pnp.games.toileticus.maps.fairness.gaps import Gap, busiest_gap
from pnp.games.toileticus.maps.fairness.reading import Reading
from pnp.games.toileticus.maps.fairness.tours import LEAST_CHANCE
from pnp.games.toileticus.maps.voyages.simulator import Simulator, Trip
from pnp.maps.plane import Floats, position, xy_text

INDIFFERENCE = 0.15
"""Two ways that differ by about so many turns are both taken."""


def distance(seen: Evidence) -> Reading:
    """Measure the mean turns from Olympus to a Land and back. It predicts length and wrecks."""
    turns, limit = _round_trips(seen), seen.standard.limits["distance"]
    order = seen.abroad[turns[0].argsort()].tolist()
    means, trips = turns.mean(axis=1), _trips_to(seen, order)
    if means[0] > (limit.least + limit.most) / 2:
        far = order[len(order) // 2 :]
        direct = [(seen.game_map.home, land) for land in far]
        return Reading(means, seen.name(order[-1]), trips, [*direct, *_trips_to(seen, far)])
    return Reading(means, seen.name(order[0]), trips, harder=_trips_to(seen, order))


def farthest(seen: Evidence) -> Reading:
    """Measure the turns to the farthest Land and back. Items that are put there stay there."""
    turns = _round_trips(seen)
    worst, rivals = seen.abroad[turns[0].argmax()], seen.abroad[np.unique(turns.argmax(axis=1))]
    trips, easier = _trips_to(seen, rivals.tolist()), _trips_to(seen, [int(worst)])
    return Reading(turns.max(axis=1), seen.name(worst), trips, easier)


def stopover(seen: Evidence) -> Reading:
    """Measure the share of journeys from Olympus that go first to the same Land.

    It predicts that Land's share of all dockings. Nearly equal ways share a journey.
    """
    home, abroad = seen.game_map.home, seen.abroad
    first_leg = 1 / np.maximum(seen.chance[:, home, abroad], LEAST_CHANCE)
    # By [draw, first stop, destination].
    turns = first_leg[..., None] + seen.turns[:, abroad[:, None], abroad]
    weights = np.exp((turns.min(axis=1, keepdims=True) - turns) / INDIFFERENCE)
    weights /= weights.sum(axis=1, keepdims=True)
    shares = weights.mean(axis=2)
    busiest = shares[0].argmax()
    stop, beyond = int(abroad[busiest]), abroad[weights[0, busiest] > 0.3].tolist()
    bypasses = [(home, land) for land in abroad.tolist() if land != stop]
    onward = [(stop, land) for land in beyond if land != stop]
    trips = [(home, stop), *bypasses, *onward]
    return Reading(shares.max(axis=1), seen.name(stop), trips, bypasses, [(home, stop), *onward])


def gap(seen: Evidence) -> Reading:
    """Measure the share of routes from Olympus through one gap. It predicts that of all Courses."""
    trips = [(seen.game_map.home, land) for land in seen.abroad.tolist()]
    found = _gap_on(seen.simulator, tuple(trips), seen.standard.gap_widths)
    if found is None:
        return Reading(np.zeros_like(seen.errors), "no gap")
    nearest = min(seen.game_map.lands, key=lambda land: abs(position(land.spot) - found.where))
    culprit = f"the gap of {found.width:.0f} mm at {xy_text(found.where)}, near {nearest.name}"
    through = [trip for trip, weight in zip(trips, found.weights, strict=True) if weight]
    shares = np.full_like(seen.errors, found.weights.mean())
    return Reading(shares, culprit, easier=through, where=found.where)


Gates = dict[str, Callable[[Evidence], Reading]]
CHANCE_GATES: Gates = {
    "distance": distance,
    "farthest": farthest,
    "stopover": stopover,
}
"""Those that depend on who is steering."""
GATES = CHANCE_GATES | {"gap": gap}


@lru_cache(maxsize=4)  # more voyages do not change it, and a draft is weighed after each batch
def _gap_on(simulator: Simulator, trips: tuple[Trip, ...], widths: tuple[float, ...]) -> Gap | None:
    narrow, wide = widths
    return busiest_gap([simulator.routes[trip] for trip in trips], simulator.waters, narrow, wide)


def _round_trips(seen: Evidence) -> Floats:
    home = seen.game_map.home
    return seen.turns[:, home, seen.abroad] + seen.turns[:, seen.abroad, home]


def _trips_to(seen: Evidence, lands: Iterable[int]) -> list[Trip]:
    """Return the trips of the cheapest ways from Olympus to these Lands and back."""
    home = seen.game_map.home
    return [trip for land in lands for trip in (*seen.chain(home, land), *seen.chain(land, home))]
