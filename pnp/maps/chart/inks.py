"""The chart's colours, after Attic pottery.

Whatever a player must see is ink or accent, so the chart is still playable with its grounds white.
Hazards are dark and landings light, so it is playable in grey too.
"""

from pnp.drawing.colours import Colour, colour
from pnp.drawing.model import Stroke

GLAZE = colour("#211a17", "ink")
SEPIA = colour("#5a3a26", "ink")
RED_INK = colour("#8e2f1e", "ink")
BLUE_INK = colour("#1f6f8b", "ink")
NAVY = colour("#124a63", "ink")
OLIVE_INK = colour("#414a22", "ink")

DANGER = colour("#211a17", "vital")
HACHURE = colour("#5a3a26", "vital")
STRAND = colour("#8a6238", "vital")
QUAY = colour("#1f6f8b", "vital")
FRONTIER = colour("#8e2f1e", "vital")

TERRACOTTA = colour("#c8602f", "accent")
RED = colour("#8e2f1e", "accent")
GOLD = colour("#e3a92f", "accent")
BLUE = colour("#1f6f8b", "accent")
OLIVE = colour("#6f7d3c", "accent")
LEAF = colour("#a9b06e", "accent")
SAND = colour("#ffe184", "accent")
CLIFF = colour("#c07f4f", "accent")
SHADE = colour("#deb181", "accent")
SHOAL = colour("#4f94a5", "accent")
ROOF = colour("#c44a24", "accent")
PAVING = colour("#f9ae88", "accent")
STREAM = colour("#4b93aa", "accent")
RIPPLE = colour("#74aebf", "accent")

WHITE = colour("#ffffff", "ground")
CREAM = colour("#fbf3e0", "ground")
CLAY = colour("#df8d55", "ground")
EARTH = colour("#f5e7c4", "ground")
UPLAND = colour("#edd3a2", "ground")
BLUSH = colour("#f8c3a8", "ground")
CRAG = colour("#fcf1d6", "ground")
STUBBLE = colour("#f3dc94", "ground")
MEADOW = colour("#dadca4", "ground")
DEEP = colour("#ecf5f2", "ground")
SHALLOW = colour("#bfe0e6", "ground")


def nib(ink: Colour, width: float, *dash: float) -> Stroke:
    """A round pen. A dash of no length leaves a dot."""
    return Stroke(ink, width, "round", "round", dash)
