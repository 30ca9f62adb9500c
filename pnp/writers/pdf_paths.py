"""Turns a path into PDF operators."""

import re
from weakref import finalize

from pnp.drawing.paths import Path
from pnp.writers.reuse import number

_VERBS = {"M": "%.7g %.7g m", "L": "%.7g %.7g l", "C": "%.7g " * 6 + "c", "Z": "h"}
"""Viewers keep seven digits."""
_EXPONENT = re.compile(r"\S+e\S+")
_WRITTEN: dict[int, str] = {}
"""The editions of a kit share their paths. They are kept by `id`, as a coast is slow to hash."""


def path_operators(path: Path) -> str:
    if (operators := _WRITTEN.get(id(path))) is None:
        operators = " ".join(map(_VERBS.__getitem__, path.verbs)) % path.numbers
        if "e" in operators:  # PDF has no exponents
            operators = _EXPONENT.sub(lambda found: number(float(found[0])), operators)
        _WRITTEN[id(path)] = operators
        finalize(path, _WRITTEN.pop, id(path), None).atexit = False
    return operators
