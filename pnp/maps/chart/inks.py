"""The chart's colours, after Attic pottery.

Whatever a player must see is ink or accent, so the chart is still playable with its grounds white.
"""

from pnp.drawing.colours import Colour, colour
from pnp.drawing.model import Stroke

GLAZE = colour("#211a17", "ink")
SEPIA = colour("#5a3a26", "ink")
RED_INK = colour("#8e2f1e", "ink")
BLUE_INK = colour("#1f6f8b", "ink")
OLIVE_INK = colour("#414a22", "ink")

TERRACOTTA = colour("#c8602f", "accent")
RED = colour("#8e2f1e", "accent")
GOLD = colour("#e3a92f", "accent")
BLUE = colour("#1f6f8b", "accent")
OLIVE = colour("#6f7d3c", "accent")
LEAF = colour("#a9b06e", "accent")
SAND = colour("#fbdf86", "accent")
CLIFF = colour("#b9764a", "accent")
SHADE = colour("#d5a473", "accent")
SHOAL = colour("#6fa3b0", "accent")
RIPPLE = colour("#74aebf", "accent")

WHITE = colour("#ffffff", "ground")
CREAM = colour("#fbf3e0", "ground")
CLAY = colour("#d9814b", "ground")
EARTH = colour("#f5e7c4", "ground")
UPLAND = colour("#edd3a2", "ground")
MEADOW = colour("#dcdca6", "ground")
DEEP = colour("#ecf5f2", "ground")
SHALLOW = colour("#bfe0e6", "ground")


def nib(ink: Colour, width: float, *dash: float) -> Stroke:
    """A round pen. A dash of no length leaves a dot."""
    return Stroke(ink, width, "round", "round", dash)
