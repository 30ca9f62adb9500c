"""What an old hand knows of a map and of battles, before any game begins."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from pnp.games.toileticus.battle import SIDES
from pnp.games.toileticus.engine.state import Box

DETOUR = 2.0
"""The turns that a Captain would add to a journey to be rid of one certain wreck."""


class Journey(NamedTuple):
    safe: float
    """The chance to get there."""
    turns: int
    first_stop: int

    @property
    def cost(self) -> float:
        return self.turns + DETOUR * (1 - self.safe)


@dataclass(frozen=True)
class Almanac:
    journeys: dict[int, list[list[Journey]]]
    """The cheapest chain of plotted Courses, by crew, start and destination."""
    remoteness: list[float]
    """Of each Land: the cost of getting there from Olympus, summed over the crews."""


@lru_cache(maxsize=4)
def almanac_of(box: Box) -> Almanac:
    journeys = {crew: _cheapest(box, crew) for crew in range(1, box.rules.max_crew + 1)}
    outward = zip(*(by_start[box.sea.olympus] for by_start in journeys.values()), strict=True)
    return Almanac(journeys, [sum(journey.cost for journey in by_crew) for by_crew in outward])


@cache
def ship_odds(ours: int, theirs: int) -> float:
    """The chance to win a ship battle, if neither side picks its dice with any skill."""
    if not ours or not theirs:
        return float(ours > 0)
    pairs, falls = min(ours, theirs), (SIDES - 1) / (2 * SIDES)
    lose = [comb(pairs, n) * falls**n * (1 - falls) ** (pairs - n) for n in range(pairs + 1)]
    results = [(we, they) for we in range(pairs + 1) for they in range(pairs + 1) if we or they]
    wins = sum(lose[we] * lose[they] * ship_odds(ours - we, theirs - they) for we, they in results)
    return wins / (1 - lose[0] ** 2)


def _cheapest(box: Box, crew: int) -> list[list[Journey]]:
    """Floyd and Warshall's method, carrying each chain's chance, turns and first stop along."""
    lands = range(len(box.sea.lands))
    safe = np.array([[box.sea.arrival(a, b, crew) if a != b else 1 for b in lands] for a in lands])
    turns = 1 - np.eye(len(lands), dtype=int)
    first = np.tile(lands, (len(lands), 1))
    for via in lands:
        safe_via = np.outer(safe[:, via], safe[via])
        turns_via = np.add.outer(turns[:, via], turns[via])
        better = turns_via - DETOUR * safe_via < turns - DETOUR * safe - 1e-9
        safe, turns = np.where(better, safe_via, safe), np.where(better, turns_via, turns)
        first = np.where(better, first[:, [via]], first)
    rows = zip(safe.tolist(), turns.tolist(), first.tolist(), strict=True)
    return [list(map(Journey, *row)) for row in rows]
