"""Sails a map's routes and keeps count of how the voyages end.

One untimed voyage serves every crew: each crew's timer only decides whether it ended in time.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.random import Generator

from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.voyages.fast import sail_fast
from pnp.games.toileticus.maps.voyages.helmsman import (
    ADRIFT,
    WRECKED,
    Helmsman,
    Passage,
    Voyages,
    helmsman_for,
    read_passage,
    sail,
)
from pnp.games.toileticus.maps.waters import Waters, rasterise_waters
from pnp.maps.plane import Floats, Integers, Positions, positions_of_each

BATCH = 24_000
"""Voyages sailed at once: enough to keep NumPy busy, few enough to stay in the cache."""

Trip = tuple[int, int]
"""From one Land to another, by their places in `Map.lands`."""


@dataclass(frozen=True)
class Fates:
    """The chances of one trip for one crew. They add up to 1."""

    arrive: float
    elsewhere: Mapping[str, float]
    """By the id of each other Land that was touched instead."""
    wreck: float
    time_out: float


@dataclass(frozen=True)
class VoyageCounts:
    lands: tuple[str, ...]
    counts: Integers
    """Voyages by [start, destination, crew − 1, end]. An end is a Land, WRECKED or ADRIFT."""

    @classmethod
    def blank(cls, game_map: Map) -> "VoyageCounts":
        n = len(game_map.lands)
        counts = np.zeros((n, n, len(game_map.timers), n + 2), dtype=np.int32)
        return cls(tuple(land.id for land in game_map.lands), counts)

    @cached_property
    def sailed(self) -> Integers:
        """The number of voyages by [start, destination]."""
        return np.asarray(self.counts[:, :, 0].sum(axis=-1))

    @cached_property
    def arrival(self) -> Floats:
        """The chance to arrive in time, by [start, destination, crew − 1]."""
        arrived = np.einsum("sdcd->sdc", self.counts[..., : len(self.lands)])
        return np.asarray(arrived / np.maximum(self.sailed, 1)[..., None])

    @cached_property
    def chances(self) -> Floats:
        """The chance of each end, laid out as `counts`. A trip with no route is a certain wreck."""
        chances = self.counts / np.maximum(self.sailed, 1)[..., None, None]
        chances[self.sailed == 0, :, WRECKED] = 1
        return np.asarray(chances)

    def without(self, trips: Sequence[Trip]) -> "VoyageCounts":
        counts = self.counts.copy()
        for trip in trips:
            counts[trip] = 0
        return replace(self, counts=counts)

    def fates(self, start: str, destination: str, crew: int) -> Fates:
        trip = self.lands.index(start), self.lands.index(destination)
        chances = (self.counts[trip][crew - 1] / max(self.sailed[trip], 1)).tolist()
        touched = dict(zip(self.lands, chances, strict=False))
        arrive = touched.pop(destination)
        elsewhere = {land: chance for land, chance in touched.items() if chance}
        return Fates(arrive, elsewhere, chances[WRECKED], chances[ADRIFT])


class Simulator:
    """Sails the routes of one map, reading each only when it is first needed."""

    def __init__(
        self, game_map: Map, *, waters: Waters | None = None, helmsman: Helmsman | None = None
    ) -> None:
        self.game_map = game_map
        self.helmsman = helmsman or helmsman_for(game_map)
        self.waters = waters or rasterise_waters(game_map)
        self.routes = trip_routes(game_map)
        self._passages: dict[Trip, Passage] = {}

    def on(self, game_map: Map) -> "Simulator":
        """Return the simulator of a map that differs only in its names and villages."""
        simulator = copy(self)
        simulator.game_map = game_map
        return simulator

    def steered_by(self, helmsman: Helmsman) -> "Simulator":
        simulator = copy(self)
        simulator.helmsman, simulator._passages = helmsman, {}
        return simulator

    def sail(
        self, trips: Sequence[Trip], repeats: Integers | int, rng: Generator, tracks: bool = False
    ) -> Voyages:
        """Sail each trip so many times. Maps of versions 1 and 2 use NumPy, as when certified."""
        waters, helmsman, seconds = self.waters, self.helmsman, max(self.game_map.timers)
        if not self.game_map.has_early_gates and not tracks:
            starts, routes = [start for start, _ in trips], [self.routes[trip] for trip in trips]
            return sail_fast(starts, routes, repeats, waters, helmsman, seconds, rng)
        for trip in set(trips) - set(self._passages):
            self._passages[trip] = read_passage(trip[0], self.routes[trip], waters, helmsman)
        passages = [self._passages[trip] for trip in trips]
        return sail(passages, repeats, waters, helmsman, seconds, rng, tracks=tracks)

    def sail_every_route(self, voyages: int, rng: Generator) -> VoyageCounts:
        """Return new counts, with so many voyages on each route in each direction."""
        return self.top_up(VoyageCounts.blank(self.game_map), voyages, rng)

    def top_up(self, log: VoyageCounts, wanted: Integers | int, rng: Generator) -> VoyageCounts:
        """Return the counts after sailing each trip until it has the `wanted` number of voyages."""
        short = np.maximum(wanted - log.sailed, 0)
        trips = np.array([trip for trip in self.routes if short[trip]], int).reshape(-1, 2)
        repeats = short[tuple(trips.T)]
        counts = log.counts.copy()
        batches = np.cumsum(repeats) // BATCH
        for batch in (batches == number for number in np.unique(batches)):
            voyages = self.sail(list(map(tuple, trips[batch].tolist())), repeats[batch], rng)
            counts[tuple(trips[batch].T)] += self._tally(voyages, int(batch.sum()))
        return replace(log, counts=counts)

    def _tally(self, voyages: Voyages, trips: int) -> Integers:
        """Return counts by [trip, crew − 1, end]. A voyage that outlasts a timer is ADRIFT."""
        ends, timers = len(self.game_map.lands) + 2, np.unique(self.game_map.timers)
        # WRECKED and ADRIFT are negative, and so count from the end of a row.
        end = np.where(voyages.end < 0, voyages.end + ends, voyages.end)
        outlasted = sum(voyages.seconds > timer for timer in timers.tolist())
        shape = trips, len(timers) + 1, ends
        cells = (voyages.passage * shape[1] + outlasted) * ends + end
        in_time = np.bincount(cells, minlength=np.prod(shape)).reshape(shape).cumsum(axis=1)
        counts = in_time[:, timers.searchsorted(self.game_map.timers)]
        counts[..., ADRIFT] += in_time[:, -1:].sum(axis=-1) - counts.sum(axis=-1)
        return counts


def trip_routes(game_map: Map) -> dict[Trip, Positions]:
    """Return the vertices of every route, in both directions."""
    index = {land.id: number for number, land in enumerate(game_map.lands)}
    lines = shapely.remove_repeated_points([route.line for route in game_map.routes])
    routes = {}
    for route, vertices in zip(game_map.routes, positions_of_each(lines), strict=True):
        start, end = index[route.start], index[route.end]
        routes[start, end], routes[end, start] = vertices, vertices[::-1]
    return dict(sorted(routes.items()))
