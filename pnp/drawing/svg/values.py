"""SVG's small languages: numbers, lengths, colours, transforms and path data.

Each parser raises `ValueError` for what it cannot read.
"""

import re
from functools import lru_cache

import svgelements

from pnp.drawing.colours import Colour, Role, colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.paths import Path, Segment, quadratic

LARGEST = 1e7
"""No drawing needs a larger number, and PDF viewers disagree about them."""

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_TRANSFORMS = re.compile(r"(\s*(matrix|translate|scale|rotate|skew[XY])\s*\([^()]+\)\s*+,?)*\s*")
_CHANNEL = r"-?(?:\d{1,3}(?:\.\d+)?|\.\d+)"
_CODE = re.compile(
    rf"""\#(?:[0-9a-f]{{3,4}}|[0-9a-f]{{6}}|[0-9a-f]{{8}})
    | (?:rgba?\((?:{_CHANNEL}(?:,{_CHANNEL}){{2}}|{_CHANNEL}%(?:,{_CHANNEL}%){{2}})
      | hsla?\({_CHANNEL}(?:,{_CHANNEL}%){{2}}) (?:,{_CHANNEL})? \)""",
    re.VERBOSE,
)


def parse_numbers(text: str) -> tuple[float, ...]:
    if re.sub(rf"{_NUMBER}|px|[\s,]", "", text):
        raise ValueError("expected numbers")
    return _checked(*map(float, re.findall(_NUMBER, text)))


@lru_cache(maxsize=4096)
def parse_box(text: str) -> Box:
    numbers = parse_numbers(text)
    if len(numbers) != 4 or min(numbers[2:]) < 1e-4:
        raise ValueError("expected x, y, and a width and height above 0")
    return Box(*numbers)


@lru_cache(maxsize=4096)
def parse_length(text: str, whole: float = 1, em: float = 16) -> float:
    """User units. A percentage is of `whole`."""
    match = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z%]*)\s*", text)
    units = {**_PIXELS, "%": whole / 100, "em": em}
    if not match or match[2] not in units:
        raise ValueError("expected a length")
    return _checked(float(match[1]) * units[match[2]])[0]


@lru_cache(maxsize=4096)
def parse_colour(text: str, role: Role | None = None) -> Colour:
    # svgelements needs commas where CSS also takes `rgb(0 128 255 / 0.5)`.
    word = re.sub(r"[\s,/]+", ",", text.strip().lower()).replace("(,", "(").replace(",)", ")")
    coded = _CODE.fullmatch(word)
    if not coded and not word.isalpha():
        raise ValueError("expected a colour")
    found = svgelements.Color(word)
    # svgelements reads whatever it does not know as black.
    if found.value is None or (not coded and found == "black" and word != "black"):
        raise ValueError("expected a colour")
    return colour(found.hexrgb, role)._replace(opacity=found.opacity)


@lru_cache(maxsize=4096)
def parse_transform(text: str) -> Matrix:
    if text.strip() in ("", "none"):
        return IDENTITY
    if not _TRANSFORMS.fullmatch(text):
        raise ValueError("expected a transform")
    for arguments in re.findall(r"\((.*?)\)", text, re.DOTALL):
        parse_numbers(arguments)
    try:
        found = svgelements.Matrix(text)
        return Matrix(*_checked(*(float(getattr(found, name)) for name in "abcdef")))
    except (IndexError, TypeError):
        raise ValueError("expected a transform") from None


@lru_cache(maxsize=4096)
def parse_path(data: str) -> Path:
    if not re.fullmatch(r"\s*(?:[Mm][\s\d.,eE+\-MmLlHhVvCcSsQqTtAaZz]*)?", data):
        raise ValueError("expected path data")
    try:
        segments = tuple(s for part in svgelements.Path(data) for s in _segments(part))
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError):
        raise ValueError("expected path data") from None
    _checked(*(number for _, numbers in segments for number in numbers))
    return Path(segments)


def _segments(part: svgelements.PathSegment) -> list[Segment]:
    end = (part.end.x, part.end.y)
    if isinstance(part, svgelements.Move):
        return [("M", end)]
    if isinstance(part, svgelements.Close):
        return [("Z", ())]
    if isinstance(part, svgelements.CubicBezier):
        first, second = part.control1, part.control2
        return [("C", (first.x, first.y, second.x, second.y, *end))]
    if isinstance(part, svgelements.QuadraticBezier):
        return [quadratic((part.start.x, part.start.y), (part.control.x, part.control.y), end)]
    if isinstance(part, svgelements.Arc) and part.sweep:
        return [segment for curve in part.as_cubic_curves() for segment in _segments(curve)]
    return [("L", end)]


def _checked(*numbers: float) -> tuple[float, ...]:
    if not all(abs(number) <= LARGEST for number in numbers):
        raise ValueError("a number is too large")
    return numbers
