"""An open sea: a fingered mainland in one corner, a far coast, and chains of islands between."""

import numpy as np

from pnp.maps.terrain.sketch import Sketch, Sketchpad


def sketch(pad: Sketchpad) -> Sketch:
    at, between = pad.at, pad.between
    # The mainland leans along either the long side of the board or the short one.
    far_end = at(between(0.35, 0.6), 1.04) if between(0, 1) < 0.5 else at(-0.04, between(0.2, 0.4))
    heart = at(0.05, 0.92, 0.04)
    hills = [pad.ridge(heart, far_end, 0.2, 0.15, 0.1, 0.04)]
    grain = at(0.6, 0.35, 0.15) - at(0.1, 0.9)
    for share in np.linspace(0.05, 0.85, pad.rng.integers(2, 5)):
        root = heart + (far_end - heart) * share + grain * 0.2 * (1 - share)
        hills.append(pad.cape(root, root + grain, between(0.17, 0.34)))

    far_coast = at(1.02, between(-0.02, 0.75))
    hills.append(pad.ridge(far_coast, far_coast + at(0.04, 0.42) - at(0, 0), 0.15, 0.13, 0.04))
    for shift in (-0.03, between(0.15, 0.25)):
        root = far_coast + at(-0.07, shift) - at(0, 0)
        hills.append(pad.cape(root, at(0.5, 0.4, 0.2), between(0.12, 0.24)))

    arcs = [
        pad.arc(at(0.1, 0.3, 0.1), at(0.85, 0.12, 0.08)),
        pad.arc(at(0.3, 0.6, 0.1), at(0.8, 0.35, 0.1)),
        pad.arc(at(0.5, 0.85, 0.1), at(0.9, 0.75, 0.1)),
    ]
    return Sketch(hills, [], arcs)
