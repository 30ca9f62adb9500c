"""What a style draws: the skeleton of a sea, before any noise."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from pnp.maps.plane import Positions
from pnp.maps.terrain.relief import Ridge, ridge


class Sketch(Struct, frozen=True):
    hills: list[Ridge]
    """The mainland."""
    gulfs: list[Ridge]
    """Cut out of the mainland."""
    arcs: list[Positions]
    """Lines along which islands gather and lie."""
    isles: tuple[Ridge, ...] = ()
    """Islands whose place and shape belong to the style."""
    island_size: float = 1.0
    """How large the other islands are, for the water that each has."""
    surrounded: bool = False
    """Whether the hills make one great island, with sea all round, and not a mainland."""


class Sketchpad(Struct, frozen=True, dict=True):
    """The board as a style sees it: a unit square, mirrored at random, and chance to draw on."""

    width: float
    height: float
    mirrored: tuple[bool, bool]
    rng: Generator

    @cached_property
    def span(self) -> float:
        """The side of a square of the board's area: the measure of all lengths in a sketch."""
        return float(np.sqrt(self.width * self.height))

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def at(self, x: float, y: float, give: float = 0.0) -> complex:
        """Return a place in the unit square, up to `give` astray. x runs along the longer side."""
        x, y = x + self.between(-give, give), y + self.between(-give, give)
        x, y = (1 - x if self.mirrored[0] else x), (1 - y if self.mirrored[1] else y)
        if self.height > self.width:
            x, y = y, x
        return complex(x * self.width, y * self.height)

    def ridge(self, start: complex, end: complex, *radii: float, bend: float = 0.12) -> Ridge:
        """Return a ridge of about these half-widths, bowed by up to `bend` either way."""
        varied = [radius * self.span * self.between(0.85, 1.15) for radius in radii]
        return ridge(start, end, varied, self.between(-bend, bend))

    def cape(self, root: complex, towards: complex, length: float) -> Ridge:
        """Return a peninsula with a neck and a head."""
        heading = (towards - root) / abs(towards - root) * np.exp(1j * self.between(-0.2, 0.2))
        tip = root + heading * length * self.span
        neck, head = self.between(0.016, 0.03), self.between(0.022, 0.04)
        return self.ridge(root, tip, 0.055, 0.04, neck, head, 0.008, bend=0.16)

    def gulf(self, mouth: complex, head: complex) -> Ridge:
        return self.ridge(mouth, head, 0.05, self.between(0.025, 0.04), 0.035, 0.012, bend=0.2)

    def arc(self, start: complex, end: complex) -> Positions:
        """Return a bowed line for islands to gather along."""
        return ridge(start, end, [1.0], self.between(-0.2, 0.2)).centres
