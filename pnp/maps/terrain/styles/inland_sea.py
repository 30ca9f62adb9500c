"""A sea with coast nearly all round it, deep gulfs, and one way out to the ocean."""

import numpy as np

from pnp.maps.terrain.sketch import Sketch, Sketchpad


def sketch(pad: Sketchpad) -> Sketch:
    at, between = pad.at, pad.between
    middle = at(0.5, 0.5, 0.04)
    hills = [
        pad.ridge(at(0.04, 0.94), at(0.72, 1.04, 0.02), 0.25, 0.14, 0.09, 0.13, bend=0.03),
        pad.ridge(at(0.0, 0.95), at(-0.03, 0.05), 0.16, 0.08, 0.09, 0.15, bend=0.03),
        pad.ridge(at(0.96, 0.05), at(0.05, -0.03), 0.23, 0.13, 0.06, 0.11, bend=0.03),
        pad.ridge(at(1.0, 0.05), at(1.04, between(0.5, 0.7)), 0.16, 0.11, 0.07, bend=0.03),
    ]
    roots = [at(between(0.3, 0.45), 0.98), at(0.0, between(0.3, 0.55)), at(0.72, 1.02)]
    roots += [at(between(0.2, 0.35), 0.0), at(between(0.62, 0.75), 0.06), at(1.0, 0.48)]
    for index in pad.rng.permutation(len(roots))[:4]:
        hills.append(pad.cape(roots[index], at(0.5, 0.5, 0.25), between(0.22, 0.33)))
    gulfs = [pad.gulf(at(0.2, 0.25), at(0.06, 0.08, 0.04))]
    ring = np.exp(1j * np.linspace(0, 2 * np.pi, 32))
    arcs = [middle + 0.26 * (ring.real * pad.width + 1j * ring.imag * pad.height)]
    arcs.append(pad.arc(at(0.4, 0.45), at(0.92, 0.88)))
    return Sketch(hills, gulfs, arcs, island_size=0.75)
