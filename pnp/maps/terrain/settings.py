"""The numbers in `data/maps/terrain.toml`."""

from functools import cache
from math import sqrt

from msgspec import Struct

from pnp.bundled import DATA
from pnp.files import read_toml
from pnp.schema import convert
from pnp.units import Size

SETTINGS_FILE = DATA / "maps" / "terrain.toml"


class StyleCounts(Struct, frozen=True):
    islands: int
    reefs: int


class TerrainSettings(Struct, frozen=True):
    board: Size
    border: float
    precision: float
    channel: float
    spot_radius: float
    reef_length: tuple[float, float]
    styles: dict[str, StyleCounts]

    def scale(self, size: Size) -> float:
        """Return how many times the usual board's side a board of this size measures."""
        return sqrt(size.width * size.height / (self.board.width * self.board.height))


@cache
def terrain_settings() -> TerrainSettings:
    return convert(read_toml(SETTINGS_FILE), TerrainSettings, str(SETTINGS_FILE))
