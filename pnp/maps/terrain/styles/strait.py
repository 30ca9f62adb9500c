"""Two coasts that reach for each other, with a basin of islands on either side of the narrows."""

from pnp.maps.terrain.sketch import Sketch, Sketchpad

NARROWS = 48.0
"""From the middle of the strait to each headland, in mm, at least: half the fleet must pass."""


def sketch(pad: Sketchpad) -> Sketch:
    at, between = pad.at, pad.between
    narrows = at(0.5, 0.5, 0.06)
    slant = between(0.05, 0.2)
    hills = []
    for x, y, outwards in ((0.5 - slant, 1.0, -1), (0.5 + slant, 0.0, 1)):
        root = at(x, y)
        reach = max(NARROWS, pad.span * 0.1) * between(0.95, 1.15)
        tip = narrows + (root - narrows) / abs(root - narrows) * reach
        flank = at(x + outwards * between(0.3, 0.45), y - outwards * 0.04)
        hills += [
            pad.ridge(root, tip, 0.18, 0.12, 0.075, 0.07, 0.03, bend=0.15),
            pad.ridge(root, flank, 0.15, 0.12, 0.05, bend=0.04),
            pad.cape((root + tip) / 2, at(0.5 - outwards * 0.5, y, 0.2), between(0.17, 0.25)),
            pad.cape((root + flank) / 2, at(x + outwards * 0.4, 0.5), between(0.18, 0.28)),
        ]
    arcs = [
        pad.arc(at(0.08, 0.15, 0.06), at(0.92, 0.85, 0.06)),
        pad.arc(at(0.08, 0.65, 0.06), at(0.42, 0.12, 0.06)),
        pad.arc(at(0.58, 0.88, 0.06), at(0.92, 0.35, 0.06)),
    ]
    return Sketch(hills, [], arcs, island_size=0.85)
