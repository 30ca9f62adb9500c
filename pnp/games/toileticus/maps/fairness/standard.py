"""What a map is judged by: the limits in `data/games/toileticus/` for its difficulty."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.presets import Limit, difficulties, read_data

TIERS = ("far", "middling", "near")
"""What a Land is called by its chance from Olympus, split at `Standard.tiers`."""


class Standard(Struct, frozen=True):
    """See `gates.toml`."""

    gate_crew: int
    gap_widths: tuple[float, float]
    tolerances: dict[str, float]
    crew: int
    tiers: tuple[float, float]
    narrow: float
    limits: dict[str, Limit]


@cache
def standard(difficulty: str) -> Standard:
    normal = read_data("gates.toml", Standard)
    preset = difficulties()[difficulty]
    return replace(normal, tiers=preset.tiers or normal.tiers, limits=normal.limits | preset.limits)


def measured_crew(game_map: Map) -> int:
    """Return the crew that reports and the early gates give chances for."""
    return min(standard(game_map.difficulty).crew, len(game_map.timers))
