"""The ten gates that judge maps of versions 1 and 2. On later maps they are only measured.

The first axis of the evidence is its draws, so `[0]` picks the estimate.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from pnp.games.toileticus.maps.fairness.evidence import Evidence
from pnp.games.toileticus.maps.fairness.reading import Reading
from pnp.games.toileticus.maps.fairness.standard import TIERS
from pnp.games.toileticus.maps.fairness.straits import busiest_strait
from pnp.games.toileticus.maps.fairness.tours import (
    even_placement,
    first_stops,
    random_placements,
    spread,
    tour_costs,
)
from pnp.games.toileticus.maps.voyages.simulator import Trip
from pnp.maps.plane import Floats, Integers, position, xy_text

PLACEMENTS = 32
"""Random placements over which the spread of the hands is averaged."""
SETUP_DRAWS = 16
"""Tours are slow, so the set-up's sampling error is taken from only so many draws."""
NEAR_TIE = 0.02
"""A trip this close to the best may turn out to be the best."""


def reach(seen: Evidence) -> Reading:
    """Measure the hardest Land's best inbound P."""
    inbound = seen.chance.max(axis=1)
    worst = int(inbound[0].argmin())
    weak = np.flatnonzero(inbound[0] < inbound[0, worst] + 3 * NEAR_TIE).tolist()
    trips = [(start, land) for land in weak for start in _best_few(seen.chance[0, :, land])]
    return Reading(inbound.min(axis=1), seen.name(worst), trips)


def round_trip(seen: Evidence) -> Reading:
    """Measure the turns of the worst trip from Olympus to a Land and back."""
    home = seen.game_map.home
    turns = seen.turns[:, home] + seen.turns[:, :, home]
    worst = int(turns[0].argmax())
    dear = np.unique(turns.argmax(axis=1)).tolist()
    trips = [t for land in dear for t in (*seen.chain(home, land), *seen.chain(land, home))]
    trips += [t for land in dear for t in ((home, land), (land, home))]
    return Reading(turns.max(axis=1), seen.name(worst), trips)


def pace(seen: Evidence) -> Reading:
    """Measure the mean direct P from Olympus."""
    direct, limit = _from_home(seen), seen.standard.limits["pace"]
    order = _outbound(seen, np.argsort(direct[0]))
    if direct[0].mean() < (limit.least + limit.most) / 2:
        return Reading(direct.mean(axis=1), seen.name(order[0][1]), order)
    return Reading(direct.mean(axis=1), seen.name(order[-1][1]), order)


def hub(seen: Evidence) -> Reading:
    """Measure the share of Lands that are best reached from Olympus through one other Land."""
    abroad = seen.abroad
    first = first_stops(seen.chance)[:, seen.game_map.home, abroad]
    # By [draw, destination, stop on the way].
    through = (first[..., None] == abroad) & (first != abroad)[..., None]
    served = through.sum(axis=1)
    busiest = served[0].argmax()
    bypasses = _outbound(seen, np.flatnonzero(through[0, :, busiest]))
    onward = abroad[np.argwhere(through.mean(axis=0) > 0.03)].tolist()
    return Reading(
        served.max(axis=1) / len(abroad),
        seen.name(abroad[busiest]) if bypasses else "no Land",
        hangs_on=[*_outbound(seen), *((stop, land) for land, stop in onward)],
    )


def villages(seen: Evidence) -> Reading:
    """Measure the worst Land's best P to a village."""
    settled = np.array([land.id in seen.game_map.villages for land in seen.game_map.lands])
    to_village = seen.chance * settled
    best = np.where(settled, 1, to_village.max(axis=2))
    worst = int(best[0].argmin())
    weak = np.flatnonzero((best[0] < best[0, worst] + 3 * NEAR_TIE) & ~settled).tolist()
    trips = [(land, village) for land in weak for village in _best_few(to_village[0, land])]
    return Reading(best.min(axis=1), seen.name(worst), trips)


def strait(seen: Evidence) -> Reading:
    """Measure the share of the routes from Olympus that pass through one narrow gap."""
    trips = _outbound(seen)
    routes = [seen.simulator.routes[trip] for trip in trips]
    gap = busiest_strait(routes, seen.simulator.waters, seen.standard.narrow)
    if gap is None:
        return Reading(np.zeros_like(seen.errors), "no strait")
    nearest = min(seen.game_map.lands, key=lambda land: abs(position(land.spot) - gap.where))
    shares = np.full_like(seen.errors, len(gap.routes) / len(trips))
    culprit = f"the strait at {xy_text(gap.where)}, near {nearest.name}"
    return Reading(shares, culprit, where=gap.where)


def variety(seen: Evidence) -> Reading:
    """Measure the number of Lands in the smallest of three tiers, by direct P from Olympus."""
    direct, bounds = _from_home(seen), np.array(seen.standard.tiers)
    tiers = np.digitize(direct, bounds)
    sizes = (tiers[..., None] == np.arange(len(TIERS))).sum(axis=1)
    borderline = np.abs(direct[0, :, None] - bounds).min(axis=1) < 0.1
    trips = _outbound(seen, np.flatnonzero(borderline))
    return Reading(sizes.min(axis=1).astype(float), f"the {TIERS[sizes[0].argmin()]} Lands", trips)


def hands(seen: Evidence) -> Reading:
    """Measure the spread of the best tour's cost over all hands, on random placements."""
    game_map, game = seen.game_map, seen.game
    rng = np.random.default_rng(seen.placement_seed)
    placements = random_placements(len(game_map.lands), game_map.home, game.items, PLACEMENTS, rng)
    spreads = spread(tour_costs(seen.turns[0], game_map.home, placements, game.hand))
    error = spreads.std() / np.sqrt(PLACEMENTS)
    return _tour_reading(seen, spreads.mean() + error * seen.errors, seen.abroad)


def set_up(seen: Evidence) -> Reading:
    """Measure the same spread for the placement that the chart recommends."""
    placement = np.array([seen.game_map.index(land) for land in seen.game_map.setup])
    turns = seen.turns[:SETUP_DRAWS]
    costs = tour_costs(
        turns, seen.game_map.home, np.tile(placement, (len(turns), 1)), seen.game.hand
    )
    spreads = spread(costs)
    error = spreads.std() / seen.caution
    return _tour_reading(seen, spreads[0] + error * seen.errors, placement)


def crew(seen: Evidence) -> Reading:
    """Measure the share of (trip, Monster) cases that the commonest best crew is best for."""
    best = best_crews(seen.log.arrival, seen.game.battle_odds)
    cases = np.bincount(best.ravel(), minlength=2)[1:]
    commonest, share = cases.argmax() + 1, cases.max() / max(cases.sum(), 1)
    trips = list(seen.simulator.routes)
    # Only near ties change between runs. At 100 voyages on 306 trips, the share varies by 0.005.
    error = 0.12 / np.sqrt(len(trips)) * (100 / np.median(seen.log.sailed)) ** 0.25
    return Reading(share + error * seen.errors, f"a crew of {commonest}", trips)


def even_setup(seen: Evidence, rng: Generator) -> tuple[str, ...]:
    """Return a Land for each Item, such that all hands have tours of nearly the same cost."""
    game, good = seen.game, seen.standard.limits["set-up"].most / 2
    placement = even_placement(seen.turns[0], seen.game_map.home, game.items, game.hand, good, rng)
    return tuple(seen.game_map.lands[land].id for land in placement)


def best_crews(arrival: Floats, battle_odds: Sequence[Sequence[float]]) -> Integers:
    """Return the crew likeliest to arrive and win, or 0, by [start, destination, Monster]."""
    success = arrival[:, :, None, :] * np.reshape(battle_odds, (-1, arrival.shape[-1]))
    return np.where(success.max(axis=-1) > 0, success.argmax(axis=-1) + 1, 0)


EARLY_GATES: dict[str, Callable[[Evidence], Reading]] = {
    "reach": reach,
    "round trip": round_trip,
    "pace": pace,
    "hub": hub,
    "villages": villages,
    "strait": strait,
    "variety": variety,
    "hands": hands,
    "set-up": set_up,
    "crew": crew,
}
TOUR_GATES = ("hands", "set-up")
"""These can be read only on a map that has a set-up."""


def _from_home(seen: Evidence) -> Floats:
    return seen.chance[:, seen.game_map.home, seen.abroad]


def _outbound(seen: Evidence, which: Integers | slice = slice(None)) -> list[Trip]:
    """Return the direct trips from Olympus to some of the Lands `abroad`."""
    home = seen.game_map.home
    return [(home, land) for land in seen.abroad[which].tolist()]


def _best_few(chances: Floats) -> list[int]:
    """Return the Lands, three at most, whose chance is the best or might be."""
    contending = max(0, chances.max() - 5 * NEAR_TIE)
    return [int(land) for land in np.argsort(-chances)[:3] if chances[land] > contending]


def _tour_reading(seen: Evidence, values: Floats, lands: Integers) -> Reading:
    """Hands differ most by whether they hold the Item that lies farthest from all the others."""
    stops = np.append(lands, seen.game_map.home)
    turns = seen.turns[0][np.ix_(stops, stops)]
    # Sorted, each row starts with the stop itself. A tour calls between the next two.
    detour = np.sort(turns + turns.T, axis=1)[: len(lands), 1:3].sum(axis=1)
    remote = int(lands[detour.argmax()])
    nearest = stops[turns.argsort(axis=1)[:, 1:5]].tolist()
    hops = [
        (stop, land) for stop, near in zip(stops.tolist(), nearest, strict=True) for land in near
    ]
    return Reading(values, seen.name(remote), hops)
