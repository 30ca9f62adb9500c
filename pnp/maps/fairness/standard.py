"""What a map is judged by: the game's numbers, which are passed in, and the limits in `data/`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

from pnp.maps.model import Profile
from pnp.maps.presets import Limit, Seams, difficulties, layout, read_data
from pnp.maps.profile import timer_factor
from pnp.maps.voyages.helmsman import Helmsman, default_helmsman
from pnp.units import Size


def no_seams(_size: Size) -> Seams:
    return (), ()


@dataclass(frozen=True)
class Game:
    """All that the map engine knows of the game and of the paper."""

    timers: tuple[int, ...]
    """Seconds for crews of 1, 2, 3 and so on, on the default board at the normal difficulty."""
    items: int
    hand: int
    """How many of the Items each player wants."""
    battle_odds: tuple[tuple[float, ...], ...]
    """For each Monster, each crew's chance to beat it."""
    seams: Callable[[Size], Seams] = no_seams
    helmsman: Helmsman = field(default_factory=default_helmsman)

    def timers_for(
        self, size: Size, difficulty: str, profile: Profile | None = None
    ) -> tuple[int, ...]:
        """The timers follow these three, and never the single map."""
        factor = layout().scale(size) ** layout().timer_growth * difficulties()[difficulty].timers
        factor *= timer_factor(profile)
        return tuple(max(1, round(seconds * factor)) for seconds in self.timers)


@dataclass(frozen=True)
class Standard:
    """See `gates.toml`."""

    crew: int
    tiers: tuple[float, float]
    narrow: float
    limits: dict[str, Limit]


@cache
def standard(difficulty: str) -> Standard:
    normal = read_data("gates.toml", Standard)
    preset = difficulties()[difficulty]
    return replace(normal, tiers=preset.tiers or normal.tiers, limits=normal.limits | preset.limits)
