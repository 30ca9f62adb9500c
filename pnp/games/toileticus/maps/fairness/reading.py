"""What a gate measures on a map, and the gate that it makes with a limit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from pnp.games.toileticus.maps.presets import Limit
from pnp.games.toileticus.maps.voyages.simulator import Trip
from pnp.maps.plane import Floats

SETTLED = 0.01
"""A gate is settled when no more than this share of the draws disagree with the estimate."""


class Reading(Struct, frozen=True):
    values: Floats
    """The measure on each draw of the evidence. The first is the estimate."""
    culprit: str
    """The Land, strait or crew that does most to set the value."""
    hangs_on: Sequence[Trip] = ()
    """The trips on which more voyages would settle it."""
    easier: Sequence[Trip] = ()
    """Trips that would improve it by being made easier…"""
    harder: Sequence[Trip] = ()
    """…or harder."""
    where: complex | None = None
    """The place to change, if it is narrower than a trip."""

    def gate(self, name: str, limit: Limit) -> "Gate":
        passes = limit.shortfall(self.values) == 0
        doubt = float(np.mean(passes != passes[0]))
        value = float(self.values[0])
        return Gate(name, value, limit, self.culprit, bool(passes[0]), doubt, self.where)


@dataclass(frozen=True)
class Gate:
    name: str
    value: float | None
    """None if the map has too few Lands to measure it."""
    limit: Limit
    """It has no bounds if the gate is measured but no longer decides anything."""
    culprit: str
    """The Land, strait or crew that does most to set the value."""
    passed: bool
    doubt: float = 0.0
    """Roughly the chance that another check would decide otherwise."""
    where: complex | None = None
    """The place of a strait or a gap."""

    @property
    def close(self) -> bool:
        """Whether that chance is too great to call the gate settled."""
        return self.doubt > SETTLED

    def __str__(self) -> str:
        value = "cannot be measured" if self.value is None else f"is {self.value:.3g}"
        return f"{self.name} {value}, and must be {self.limit} ({self.culprit})"
