"""Turns a path into PDF operators."""

import re
from weakref import WeakKeyDictionary

from pnp.drawing.paths import Path
from pnp.writers.reuse import number

_VERBS = {"M": "%.7g %.7g m", "L": "%.7g %.7g l", "C": "%.7g " * 6 + "c", "Z": "h"}
"""Viewers keep seven digits."""
_EXPONENT = re.compile(r"\S+e\S+")
_WRITTEN: WeakKeyDictionary[Path, str] = WeakKeyDictionary()
"""The editions of a kit share their paths."""


def path_operators(path: Path) -> str:
    if (operators := _WRITTEN.get(path)) is None:
        pattern = " ".join([_VERBS[verb] for verb, _ in path.segments])
        operators = pattern % tuple(path.numbers())
        if "e" in operators:  # PDF has no exponents
            operators = _EXPONENT.sub(lambda found: number(float(found[0])), operators)
        _WRITTEN[path] = operators
    return operators
