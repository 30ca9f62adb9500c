"""Reads the `d` of an SVG path as moves, lines and cubic curves in absolute coordinates."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, zip_longest
from operator import add, sub

from pnp.drawing.geometry import Point
from pnp.drawing.paths import Path, Segment, quadratic

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
"""How many numbers each command takes."""
_LETTER = re.compile("([A-DF-Za-df-z])")
_NUMBER = re.compile(NUMBER)
_NUMBERS = re.compile(rf"\A(?:\s*+(?>{NUMBER}))*+\s*")
_ARC_START = re.compile(rf"(?:\s*+(?>{NUMBER})){{3}}\s*([01])\s*([01])(?:\s*+(?>{NUMBER})){{0,2}}")
"""An arc's two flags need no space after them."""
_FAULT = "expected path data"

_Uses = Iterable[tuple[float, ...]]
"""The numbers for each time that a command is repeated."""


def read_path(data: str) -> Path:
    """Return a path, or raise `ValueError`."""
    pen = _Pen()
    pen.read(data)
    return pen.path()


def parse_commands(data: str) -> list[list[Segment]]:
    """Return the segments of each command of a path. An arc may need several."""
    pen = _Pen()
    pen.read(data)
    segments = pen.path().segments()
    starts = [n for n in range(len(segments) + 1) if n not in pen.within_arcs]
    return [segments[start:end] for start, end in pairwise(starts)]


def readable_start(data: str) -> str:
    """Return path data for as much of a path as comes before its first fault."""
    pen = _Pen()
    with suppress(ValueError):
        pen.read(data)
    return "".join(verb + " ".join(map(str, numbers)) for verb, numbers in pen.path().segments())


class _Pen:
    """Gathers segments, and remembers what later commands refer to."""

    def __init__(self) -> None:
        self._verbs: list[str] = []
        self._numbers: list[float] = []
        self.within_arcs: set[int] = set()
        """The indexes of the segments that continue an arc."""
        self._at: Point = (0.0, 0.0)
        self._start = self._handle = self._at
        self._last = ""

    def path(self) -> Path:
        return Path("".join(self._verbs), tuple(self._numbers))

    def read(self, data: str) -> None:
        if data.strip() in ("", "none"):
            return
        if data.lstrip()[0] not in "Mm":
            raise ValueError(_FAULT)
        parts = _LETTER.split(_spaced(data))
        for letter, text, after in zip_longest(parts[1::2], parts[2::2], parts[3::2]):
            if letter in "Zz" and not text.strip():
                self._verbs.append("Z")
                self._at, self._last = self._start, "Z"
                continue
            verb = letter.upper()
            if verb == "A":
                text = _ARC_START.sub(_flags_apart, text)
            try:
                numbers, rest = list(map(float, text.split())), ""
            except ValueError:
                numbers, rest = _leading_numbers(text)
            if not (rest and verb == "A"):
                self._command(verb, numbers, verb != letter, after in ("Z", "z") and not rest)
            if rest:
                raise ValueError(_FAULT)

    def _command(self, verb: str, numbers: list[float], relative: bool, closing: bool) -> None:
        """Draw each use of a command. The last may leave its end to a `Z` that is `closing`."""
        if not (count := _COUNTS.get(verb)):
            raise ValueError(_FAULT)
        whole, spare = divmod(len(numbers), count)
        if whole and not (spare or relative) and verb in "MLC":  # which are stored as they are
            self._verbs += verb + verb.replace("M", "L") * (whole - 1)
            self._numbers += numbers
            self._at, self._last = (numbers[-2], numbers[-1]), verb
            if verb == "M":
                self._start = numbers[0], numbers[1]
            elif verb == "C":
                self._handle = numbers[-4], numbers[-3]
            return
        if whole:
            _DRAWERS[verb](self, verb, zip(*[iter(numbers)] * count), relative)  # noqa: B905
            self._last = verb
        if spare or not whole:
            rest = numbers[whole * count :]
            if not closing or verb == "M" or len(rest) != count - 2:
                raise ValueError(_FAULT)
            end = map(sub, self._start, self._at) if relative else self._start
            self._command(verb, [*rest, *end], relative, False)

    def _lines(self, verb: str, uses: _Uses, relative: bool) -> None:
        at = self._at
        for x, y in uses:
            at = (x + at[0], y + at[1]) if relative else (x, y)
            self._verbs.append(verb)
            self._numbers += at
            if verb == "M":
                self._start, verb = at, "L"
        self._at = at

    def _level_lines(self, verb: str, uses: _Uses, relative: bool) -> None:
        for (to,) in uses:
            x, y = self._at
            self._at = (to + x * relative, y) if verb == "H" else (x, to + y * relative)
            self._add("L", self._at)

    def _cubics(self, _: str, uses: _Uses, relative: bool) -> None:
        x, y = self._at
        for numbers in uses:
            if relative:
                x1, y1, x2, y2, x3, y3 = numbers
                numbers = x1 + x, y1 + y, x2 + x, y2 + y, x3 + x, y3 + y
            x, y = numbers[4:]
            self._verbs.append("C")
            self._numbers += numbers
        self._at, self._handle = (x, y), (numbers[2], numbers[3])

    def _other_curves(self, verb: str, uses: _Uses, relative: bool) -> None:
        """Draw quadratic curves, and those whose first handle mirrors the one before."""
        for numbers in uses:
            x, y = at = self._at
            if relative:
                numbers = tuple(map(add, numbers, at * 2))
            if verb in "ST":
                smooth = self._last in (("C", "S") if verb == "S" else ("Q", "T"))
                first = (2 * x - self._handle[0], 2 * y - self._handle[1]) if smooth else at
                numbers = first + numbers
            self._handle, self._at = (numbers[-4], numbers[-3]), (numbers[-2], numbers[-1])
            self._add("C", numbers if verb == "S" else quadratic(at, self._handle, self._at)[1])
            self._last = verb

    def _arcs(self, _: str, uses: _Uses, relative: bool) -> None:
        for *shape, x, y in uses:
            start, count = self._at, len(self._verbs)
            self._at = (x + start[0], y + start[1]) if relative else (x, y)
            for segment in _arc(start, shape, self._at):
                self._add(*segment)
            self.within_arcs.update(range(count + 1, len(self._verbs)))

    def _add(self, verb: str, numbers: tuple[float, ...]) -> None:
        self._verbs.append(verb)
        self._numbers += numbers


_DRAWERS: dict[str, Callable[[_Pen, str, _Uses, bool], None]] = {
    **dict.fromkeys("ML", _Pen._lines),
    **dict.fromkeys("HV", _Pen._level_lines),
    **dict.fromkeys("SQT", _Pen._other_curves),
    "C": _Pen._cubics,
    "A": _Pen._arcs,
}


def _spaced(data: str) -> str:
    """Return path data with spaces between most numbers. `float` would take an underscore."""
    data = data.replace(",", " ").replace("_", "?").replace("-", " -")
    return data.replace("e -", "e-").replace("E -", "E-")


def _leading_numbers(text: str) -> tuple[list[float], str]:
    """Return the numbers with which a text starts, and whatever follows them."""
    rest = _NUMBERS.sub("", text)
    return list(map(float, _NUMBER.findall(text.removesuffix(rest)))), rest


def _flags_apart(found: re.Match[str]) -> str:
    text = found.string
    before, after = text[found.start() : found.start(1)], text[found.end(2) : found.end()]
    return f"{before} {found[1]} {found[2]} {after}"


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
