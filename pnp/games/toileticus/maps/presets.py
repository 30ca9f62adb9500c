"""The numbers and names in `data/games/toileticus/`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import TypeVar

import numpy as np
from msgspec import Struct

from pnp.bundled import DATA
from pnp.files import read_toml
from pnp.maps.panels import Panel
from pnp.maps.plane import Floats
from pnp.maps.terrain.settings import SETTINGS_FILE, TerrainSettings
from pnp.schema import convert
from pnp.units import Size

T = TypeVar("T")
FOLDER = DATA / "games" / "toileticus"


class Layout(TerrainSettings, frozen=True):
    """See `layout.toml`."""

    smallest_board: Size
    largest_board: Size
    longest_shape: float
    clearance: float
    olympus_radius: float
    shortest_landing: float
    landing_length: tuple[float, float]
    fewest_lands: int
    fewest_islands: int
    fewest_reefs: int
    most_lands: int
    sea_per_island: float
    densest_reefs: float
    villages: int
    land_growth: float
    reef_growth: float
    timer_growth: float
    rooms: dict[Panel, Size]

    def grown(self, count: int, size: Size) -> int:
        """Return a number of Lands on the default board, as it should be on a board of this size.

        A small board keeps them all: with fewer, there is too little choice of set-up.
        """
        return round(count * float(max(1, self.scale(size)) ** self.land_growth))


class Style(Struct, frozen=True):
    """See `styles.toml`."""

    islands: int
    coasts: int
    reefs: int


@dataclass(frozen=True)
class Limit:
    """The values, ends included, at which a gate passes."""

    least: float = -inf
    most: float = inf

    @property
    def magnitude(self) -> float:
        """The bound by which a shortfall is judged large or small."""
        return self.most if self.least == -inf else self.least

    def shortfall(self, values: Floats) -> Floats:
        """Return how far outside the limit each value lies: 0 if it passes."""
        outside = np.maximum(self.least - values, values - self.most)
        return np.where(outside > 1e-6, outside, 0)  # chances are single precision

    def widened(self, share: float) -> "Limit":
        return Limit(self.least / (1 + share), self.most * (1 + share))

    def worded(self, figure: Callable[[float], str]) -> str:
        if self == Limit():
            return "anything"
        if self.least == -inf:
            return f"at most {figure(self.most)}"
        if self.most == inf:
            return f"at least {figure(self.least)}"
        return f"{figure(self.least)} to {figure(self.most)}"

    def __str__(self) -> str:
        return self.worded("{:g}".format)


class Difficulty(Struct, frozen=True):
    """See `difficulties.toml`."""

    timers: float
    reefs: float
    tiers: tuple[float, float] | None = None
    limits: dict[str, Limit] = {}


class PlaceNames(Struct, frozen=True):
    """See `names.toml`."""

    lands: list[str]
    seas: list[str]
    patrons: list[str]

    def sea(self, seed: int) -> str:
        """Seeds in a row, as those of an atlas are, use every name before any comes again."""
        lap, patron = divmod(seed, len(self.patrons))
        return self.seas[(lap + patron) % len(self.seas)].format(self.patrons[patron])


def read_data(name: str, kind: type[T]) -> T:
    path = FOLDER / name
    return convert(read_toml(path), kind, str(path))


@cache
def layout() -> Layout:
    path = FOLDER / "layout.toml"
    return convert(read_toml(SETTINGS_FILE) | read_toml(path), Layout, str(path))


@cache
def styles() -> dict[str, Style]:
    return read_data("styles.toml", dict[str, Style])


@cache
def difficulties() -> dict[str, Difficulty]:
    return read_data("difficulties.toml", dict[str, Difficulty])


@cache
def place_names() -> PlaceNames:
    return read_data("names.toml", PlaceNames)
