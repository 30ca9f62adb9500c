"""SVG's small languages: numbers, lengths, colours, transforms and path data.

Each parser raises `ValueError` for what it cannot read.
"""

import re
from functools import lru_cache, reduce
from math import hypot, pi, radians, tan
from operator import matmul

from pnp.drawing.colours import Colour, Role, colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix, rotate, scale, translate
from pnp.drawing.paths import Path, joined
from pnp.drawing.svg.path_data import NUMBER, read_path

LARGEST = 1e7
"""No drawing needs a larger number, and PDF viewers disagree about them."""

_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_PIXELS |= {"q": _PIXELS["mm"] / 4, "rem": 16}
_TRANSFORMS = re.compile(
    r"(\s*(matrix|(translate|scale)[XY]?|rotate|skew[XY])\s*\([^()]+\)\s*+,?)*\s*"
)
_TRANSFORM = re.compile(r"(\w+)\s*\(([^()]+)\)")
_TRANSLATION = re.compile(r"translate\((-?\d+\.?\d*) (-?\d+\.?\d*)\) ?")
_NUMBER = re.compile(NUMBER)
_LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-z%]*)\s*")
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_COMMONEST = {"black": "#000000", "#000": "#000000", "white": "#ffffff", "#fff": "#ffffff"}
"""For these alone, it is not worth loading the CSS parser."""
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / pi, "turn": 360}
_SPECK = 1e-3


def parse_numbers(text: str) -> tuple[float, ...]:
    if _NUMBER.sub(" ", text).replace("px", "").replace(",", "").strip():
        raise ValueError("expected numbers")
    return _checked(*map(float, _NUMBER.findall(text)))


@lru_cache(maxsize=4096)
def parse_box(text: str) -> Box:
    numbers = parse_numbers(text)
    if len(numbers) != 4 or min(numbers[2:]) < 1e-4:
        raise ValueError("expected x, y, and a width and height above 0")
    return Box(*numbers)


@lru_cache(maxsize=4096)
def parse_length(text: str, whole: float = 1, em: float = 16) -> float:
    """Return a length in user units. A percentage is of `whole`."""
    match = _LENGTH.fullmatch(text.lower())
    unit = match and (_PIXELS.get(match[2]) or {"%": whole / 100, "em": em}.get(match[2]))
    if not match or unit is None:
        raise ValueError("expected a length")
    return _checked(float(match[1]) * unit)[0]


def parse_share(text: str) -> float:
    return min(1, max(0, parse_length(text)))


@lru_cache(maxsize=4096)
def parse_colour(text: str, role: Role | None = None) -> Colour:
    if _HEX.fullmatch(text := _COMMONEST.get(text, text)):
        return colour(text, role)
    from tinycss2 import color4

    found = color4.parse_color(text.partition("icc-color")[0])  # Inkscape gives sRGB first
    if not isinstance(found, color4.Color) or found.space not in ("srgb", "hsl", "hwb"):
        raise ValueError("expected a colour")
    if found.space == "hsl":  # whose saturation CSS holds to 100 %
        hue, saturation, lightness = found.coordinates
        found = color4.Color("hsl", (hue, min(100, saturation or 0), lightness), found.alpha)
    *channels, opacity = found.to("srgb")
    code = bytes(round(255 * min(1, max(0, channel))) for channel in channels).hex()
    return colour(code, role)._replace(opacity=opacity)


@lru_cache(maxsize=4096)
def parse_transform(text: str) -> Matrix:
    if text.strip() in ("", "none"):
        return IDENTITY
    if move := _TRANSLATION.fullmatch(text):  # as most are
        return translate(*_checked(float(move[1]), float(move[2])))
    if not _TRANSFORMS.fullmatch(text):
        raise ValueError("expected a transform")
    steps = [_step(*step) for step in _TRANSFORM.findall(text)]
    return Matrix(*_checked(*reduce(matmul, steps)))


def _step(name: str, arguments: str) -> Matrix:
    match name, parse_numbers(arguments.replace("deg", "")):
        case "matrix", numbers if len(numbers) == 6:
            return Matrix(*numbers)
        case "translate", (x, y, *_):
            return translate(x, y)
        case "translate" | "translateX", (x, *_):
            return translate(x, 0)
        case "translateY", (y, *_):
            return translate(0, y)
        case "scale", numbers if 0 < len(numbers) < 3:
            return scale(*numbers)
        case "scaleX", (x, *_):
            return scale(x, 1)
        case "scaleY", (y, *_):
            return scale(1, y)
        case "rotate", (degrees, *about):
            x, y, *_ = *about, 0, 0
            turn = rotate(degrees)
            return translate(x, y) @ turn @ translate(-x, -y) if about else turn
        case "skewX" | "skewY", (degrees, *_):
            slope = tan(radians(degrees))
            return Matrix(c=slope) if name == "skewX" else Matrix(b=slope)
    raise ValueError("expected a transform")


def parse_angle(text: str) -> float:
    """Return degrees."""
    match = re.fullmatch(rf"\s*({NUMBER})([a-z]*)\s*", text)
    if not match or match[2] not in _DEGREES:
        raise ValueError("expected an angle")
    return _checked(float(match[1]) * _DEGREES[match[2]])[0]


@lru_cache(maxsize=4096)
def parse_path(data: str) -> Path:
    if not (path := read_path(data)):
        return path
    if not hypot(*path.numbers) <= LARGEST:  # which is quicker to find than the largest
        _checked(*path.numbers)
    runs = path.parts()
    return joined(map(_with_length, runs)) if any(map(_is_dot, runs)) else path


def _is_dot(run: Path) -> bool:
    """Return whether a subpath draws something, but never leaves its start."""
    return run.numbers[2:] == run.numbers[:-2] and run.verbs != "M"


def _with_length(run: Path) -> Path:
    """Return a subpath with some length. pdfium leaves out the dots that icons draw with none."""
    x, y = run.numbers[:2]
    return Path("ML", (x, y, x + _SPECK, y)) if _is_dot(run) else run


def _checked(*numbers: float) -> tuple[float, ...]:
    for number in numbers:
        if not -LARGEST <= number <= LARGEST:
            raise ValueError("a number is too large")
    return numbers
