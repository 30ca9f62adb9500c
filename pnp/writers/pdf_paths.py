"""Turns a path into PDF operators."""

import re
from weakref import WeakKeyDictionary

from msgspec import json

from pnp.drawing.paths import Path
from pnp.writers.reuse import number

_EXPONENT = re.compile(r"\S+e\S+")
_ENCODER = json.Encoder(enc_hook=float)
_LONG_PATH, _SHORT_NUMBER = 16, 7
_WRITTEN: WeakKeyDictionary[Path, str] = WeakKeyDictionary()
"""The editions of a kit share their paths."""


def path_operators(path: Path) -> str:
    if (operators := _WRITTEN.get(path)) is None:
        lines = path.verbs.replace("M", "%s %s m ").replace("L", "%s %s l ")
        pattern = lines.replace("C", "%s %s %s %s %s %s c ").replace("Z", "h ")[:-1]
        operators = _filled(pattern, path.numbers)
        if "e" in operators:  # PDF has no exponents
            operators = _EXPONENT.sub(lambda found: number(float(found[0])), operators)
        _WRITTEN[path] = operators
    return operators


def _filled(pattern: str, numbers: tuple[float, ...]) -> str:
    """Return a pattern with a number for each `%s`, to the seven digits that viewers keep."""
    if len(numbers) > _LONG_PATH:  # msgspec is quicker, if they are rounded already
        listed = _ENCODER.encode(numbers).decode()[1:-1]
        if len(listed) < _SHORT_NUMBER * len(numbers):
            words = f"{listed},".replace(".0,", ",").split(",")[:-1]
            return pattern % tuple(words)
    return pattern.replace("%s", "%.7g") % numbers
