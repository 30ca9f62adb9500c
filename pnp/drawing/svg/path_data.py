"""Reads the `d` of an SVG path as moves, lines and cubic curves in absolute coordinates."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from operator import add

from pnp.drawing.geometry import Point
from pnp.drawing.paths import Segment, quadratic

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
"""How many numbers each command takes."""
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)(?=([Zz])?)")
_NUMBER = re.compile(NUMBER)
_NUMBERS = re.compile(rf"(?:[\s,]*+(?>{NUMBER}))*+[\s,]*")
_ARC_START = re.compile(
    rf"(?:[\s,]*+(?>{NUMBER})){{3}}[\s,]*([01])[\s,]*([01])(?:[\s,]*+(?>{NUMBER})){{0,2}}"
)
"""An arc's two flags need no space after them."""
_FAULT = "expected path data"


def parse_commands(data: str) -> list[list[Segment]]:
    """Return the segments of each command of a path, or raise `ValueError`.

    An arc may need several.
    """
    return list(_commands(data))


def readable_start(data: str) -> str:
    """Return path data for as much of a path as comes before its first fault."""
    words = []
    with suppress(ValueError):
        for command in _commands(data):
            words += [verb + " ".join(map(str, numbers)) for verb, numbers in command]
    return "".join(words)


def _commands(data: str) -> Iterator[list[Segment]]:
    if data.strip() in ("", "none"):
        return
    if data.lstrip()[0] not in "Mm":
        raise ValueError(_FAULT)
    pen = _Pen()
    for letter, text, closing in _COMMAND.findall(data):
        verb = letter.upper()
        for repeat, numbers in _repeats(verb, text, bool(closing)):
            yield pen.draw(repeat, numbers, verb != letter)


def _repeats(verb: str, text: str, closing: bool) -> Iterator[tuple[str, list[float]]]:
    """Yield each use of a command. The last may leave its end to a `Z` that follows."""
    if verb not in _COUNTS:
        raise ValueError(_FAULT)
    text, count = _ARC_START.sub(_flags_apart, text) if verb == "A" else text, _COUNTS[verb]
    if (numbers := _numbers(text)) is None:
        if verb != "A" and (readable := _NUMBERS.match(text)):
            yield from _repeats(verb, readable[0], False)
        raise ValueError(_FAULT)
    if len(numbers) == count:
        yield verb, numbers
        return
    if not count:
        raise ValueError(_FAULT)
    for start in range(0, len(numbers) or 1, count):
        own = numbers[start : start + count]
        if len(own) < count and not (closing and verb != "M" and len(own) == count - 2):
            raise ValueError(_FAULT)
        yield verb, own
        verb = "L" if verb == "M" else verb


def _numbers(text: str) -> list[float] | None:
    """Return the numbers in a text, or None if there is anything else in it."""
    try:  # most are plainly apart, and `float` would take an underscore
        return list(map(float, text.replace(",", " ").replace("-", " -").replace("_", "?").split()))
    except ValueError:
        return list(map(float, _NUMBER.findall(text))) if _NUMBERS.fullmatch(text) else None


def _flags_apart(found: re.Match[str]) -> str:
    text = found.string
    before, after = text[found.start() : found.start(1)], text[found.end(2) : found.end()]
    return f"{before} {found[1]} {found[2]} {after}"


class _Pen:
    """Remembers what later commands refer to."""

    def __init__(self) -> None:
        self._at: Point = (0.0, 0.0)
        self._start = self._handle = self._at
        self._last = ""

    def draw(self, verb: str, numbers: list[float], relative: bool) -> list[Segment]:
        (x, y), last, self._last = self._at, self._last, verb
        if verb == "Z":
            self._at = self._start
            return [("Z", ())]
        if verb in "HV":
            (to,) = numbers
            self._at = (to + x * relative, y) if verb == "H" else (x, to + y * relative)
            return [("L", self._at)]
        if relative:
            for n in range(5 if verb == "A" else 0, len(numbers), 2):
                numbers[n] += x
                numbers[n + 1] += y
        if len(numbers) < _COUNTS[verb]:
            numbers += self._start
        self._at = end = numbers[-2], numbers[-1]
        if verb == "M":
            self._start = end
            return [("M", end)]
        if verb == "L":
            return [("L", end)]
        if verb == "A":
            return _arc((x, y), numbers[:5], end)
        if verb in "ST":
            smooth = last in (("C", "S") if verb == "S" else ("Q", "T"))
            numbers[:0] = (2 * x - self._handle[0], 2 * y - self._handle[1]) if smooth else (x, y)
        self._handle = numbers[-4], numbers[-3]
        return [("C", tuple(numbers)) if verb in "CS" else quadratic((x, y), self._handle, end)]


def _arc(start: Point, shape: list[float], end: Point) -> list[Segment]:
    x, y = end
    curves = _arc_to_origin((start[0] - x, start[1] - y), *shape)
    moved = [tuple(map(add, curve, (x, y) * 3)) for curve in curves]
    return [("C", numbers) for numbers in moved] or [("L", end)]


@lru_cache(maxsize=1024)  # a drawing has the same dots and corners in many places
def _arc_to_origin(start: Point, *shape: float) -> list[tuple[float, ...]]:
    """Return an arc's curves. Digests in stored manifests depend on how svgelements divides it."""
    from svgelements import Arc

    rx, ry, turn, large, clockwise = shape
    if not {large, clockwise} <= {0, 1}:
        raise ValueError(_FAULT)
    try:
        arc = Arc(start, abs(rx), abs(ry), turn, bool(large), bool(clockwise), (0, 0))
        curves = arc.as_cubic_curves() if arc.sweep else []
        return [tuple(n for at in (c.control1, c.control2, c.end) for n in at) for c in curves]
    except (ArithmeticError, TypeError, ValueError):
        raise ValueError(_FAULT) from None
