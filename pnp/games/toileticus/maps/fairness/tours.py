"""What trips cost in turns: by the cheapest chain of Lands, and on the best tour for each hand."""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.random import Generator

from pnp.maps.plane import Floats, Integers

LEAST_CHANCE = 1e-3
"""The chance given to a trip that never succeeded, so that every cost is finite."""
MOST_ITEMS = 16
"""Each Item more doubles the work of finding the tours."""
MOST_SETS = 2**16
"""Sets of Items, over all placements, that are held in memory at once."""
FIRST_PLACEMENTS, ROUNDS, MOVES = 32, 10, 24
"""The search for a set-up: so many at random, then rounds of so many changes to the best."""


def cheapest_turns(chance: Floats) -> Floats:
    """Return the turns between all Lands, by the cheapest chain of trips (Floyd-Warshall).

    `chance` is indexed [start, destination], after any number of leading axes.
    """
    turns = _direct_turns(chance)
    for via in range(len(turns)):
        np.minimum(turns, turns[:, via, None] + turns[via], out=turns)
    return np.moveaxis(turns, (0, 1), (-2, -1)).copy()


def first_stops(chance: Floats) -> Integers:
    """Return the first Land of each chain that `cheapest_turns` prices."""
    turns = _direct_turns(chance)
    first = np.empty(turns.shape, np.int8)
    first.T[...] = np.arange(len(turns))[:, None]
    for via in range(len(turns)):
        detour = turns[:, via, None] + turns[via]
        first += (detour < turns) * (first[:, via, None] - first)
        np.minimum(turns, detour, out=turns)
    return np.moveaxis(first, (0, 1), (-2, -1))


def _direct_turns(chance: Floats) -> Floats:
    """Return turns by [start, destination, ...]: NumPy is quickest with the many tables last."""
    turns = np.moveaxis(1 / np.maximum(chance, LEAST_CHANCE), (-2, -1), (0, 1)).astype("f4", "C")
    turns[np.diag_indices(len(turns))] = 0
    return turns


@cache
def all_hands(items: int, size: int) -> list[tuple[int, ...]]:
    """Return every hand, as the numbers of its Items, in the order that `tour_costs` uses."""
    return list(combinations(range(items), size))


def tour_costs(turns: Floats, home: int, placements: Integers, hand: int) -> Floats:
    """Return the cheapest tour from home through each hand's Items and back, by [placement, hand].

    A placement lists the Land of each Item. `turns` is one table, or one for each placement.
    This is Held and Karp's method: the best way to collect a set of Items and end at one of them
    extends a best way to collect the rest, so one pass solves all hands together.
    """
    count, items = placements.shape
    tables = np.broadcast_to(turns, (count, *turns.shape[-2:]))
    if count > 1 and count << items > MOST_SETS:
        halves = slice(count // 2), slice(count // 2, None)
        return np.concatenate([tour_costs(tables[h], home, placements[h], hand) for h in halves])
    each, lands = np.arange(count), placements.T
    hops = tables[each, lands[:, None], lands[None, :]].reshape(items * items, count)
    best = tables[each, home, lands]
    for size in range(2, hand + 1):
        before, hop = _extensions(items, size)
        best = (best.take(before, axis=0) + hops.take(hop, axis=0)).min(axis=0)
    last = np.array(all_hands(items, hand))
    tours = best.reshape(*last.shape, count) + tables[each, lands, home][last]
    return np.asarray(tours.min(axis=1).T)


@cache
def _extensions(items: int, size: int) -> tuple[Integers, Integers]:
    """Return the states that each (set, last Item) can follow, and the hop from each."""
    sets = np.array(all_hands(items, size))
    # With a bit for each Item, a set is a number by which its place among its size is looked up.
    bits, smaller = 1 << sets, (1 << np.array(all_hands(items, size - 1))).sum(axis=1)
    rank = np.zeros(1 << items, dtype=np.intp)
    rank[smaller] = np.arange(len(smaller))
    rest = rank[bits.sum(axis=1)[:, None] - bits]
    others = np.array([np.delete(np.arange(size), last) for last in range(size)])
    before = rest[..., None] * (size - 1) + np.arange(size - 1)
    hop = sets[:, others] * items + sets[..., None]
    return before.reshape(-1, size - 1).T.copy(), hop.reshape(-1, size - 1).T.copy()


def spread(costs: Floats) -> Floats:
    """Return how much dearer the dearest hand is than the cheapest, as a share of the mean."""
    return np.asarray(np.ptp(costs, axis=-1) / costs.mean(axis=-1))


def random_placements(lands: int, home: int, items: int, count: int, rng: Generator) -> Integers:
    """`count` rows, each of `items` different Lands that are not home."""
    abroad = np.delete(np.arange(lands), home)
    return rng.permuted(np.tile(abroad, (count, 1)), axis=1)[:, :items]


def even_placement(
    turns: Floats, home: int, items: int, hand: int, good: float, rng: Generator
) -> Integers:
    """Return a placement on which all hands cost nearly the same, found by local search.

    The search ends at a `good` spread, or when it has had its rounds.
    """
    abroad = np.delete(np.arange(len(turns)), home)
    trials = random_placements(len(turns), home, items, FIRST_PLACEMENTS, rng)
    best, least = trials[0], np.inf
    for _ in range(ROUNDS):
        spreads = spread(tour_costs(turns, home, trials, hand))
        if spreads.min() < least:
            best, least = trials[spreads.argmin()], spreads.min()
        vacant = np.setdiff1d(abroad, best)
        if least <= good or not len(vacant):
            break
        trials = np.tile(best, (MOVES, 1))
        trials[np.arange(MOVES), rng.integers(items, size=MOVES)] = rng.choice(vacant, MOVES)
    return np.asarray(best)
