"""The outlines of SVG's basic shapes, and the geometry of its viewports."""

from collections.abc import Callable, Mapping
from math import hypot, sqrt

from pnp.drawing.geometry import Box, Matrix, fit_into, unit_square_to
from pnp.drawing.paths import Path, ellipse, polygon, polyline, rectangle
from pnp.drawing.svg.values import parse_box, parse_length, parse_numbers, parse_path

Attributes = Mapping[str, str]

UNIT_BOX = Box(0, 0, 1, 1)
WIDER_BY_A_TENTH = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
"""The region of a mask or a filter that names none."""

_VERTICAL = {"y", "y1", "y2", "cy", "ry", "height"}


def lengths(attributes: Attributes, names: str, view: Box) -> list[float]:
    """Return some attributes in user units, with 0 for those that are missing."""
    found = []
    for name in names.split():
        value = attributes.get(name) or "0"
        try:
            whole = view.height if name in _VERTICAL else view.width
            em = parse_length(attributes.get("font-size", "16"), 16) if value.endswith("em") else 16
            found.append(parse_length(value, whole, em))
        except ValueError as error:
            raise ValueError(f"{name}='{value}': {error}") from None
    return found


def box_of(attributes: Attributes, view: Box) -> Box:
    return Box(*lengths(attributes, "x y width height", view))


def diagonal(view: Box) -> float:
    """Return the length of which a radius or a width is a percentage."""
    return hypot(*view.size) / sqrt(2)


def region_of(attributes: Attributes, in_own_units: bool, box: Box, view: Box) -> Box:
    """Return an x, y, width and height, given in user units or as shares of an element's box."""
    if not in_own_units:
        return box_of(attributes, view)
    return unit_square_to(box).bounds(_not_negative(box_of(attributes, UNIT_BOX)))


def _not_negative(box: Box) -> Box:
    return box._replace(width=max(0, box.width), height=max(0, box.height))


def picture_box(attributes: Attributes, picture: Box, view: Box) -> Box:
    """Return an `<image>`'s box. A side that is not given follows the picture's proportions."""
    given = {name: value for name, value in attributes.items() if value != "auto"}
    box = box_of(given, view)
    if "width" in given and "height" in given:
        return box
    zooms = {"width": box.width / picture.width, "height": box.height / picture.height}
    zoom = next((zoom for side, zoom in zooms.items() if side in given), 1)
    return box._replace(**{s: getattr(picture, s) * zoom for s in zooms if s not in given})


def view_of(attributes: Attributes) -> Box:
    """Return the part of an `<svg>` element's plane that it shows."""
    if "viewBox" in attributes:
        return parse_box(attributes["viewBox"])
    view = Box(0, 0, *lengths(attributes, "width height", Box(0, 0, 0, 0)))
    if min(view.size) < 1e-4:
        raise ValueError("it needs a viewBox, or a width and a height")
    return view


def viewport(box: Box, view: Box, attributes: Attributes) -> Matrix:
    """Return the transform that puts `view` in `box`, as `preserveAspectRatio` asks."""
    rule = attributes.get("preserveAspectRatio", "")
    if "none" in rule:
        x, y = box.width / view.width, box.height / view.height
        return Matrix(x, 0, 0, y, box.x - x * view.x, box.y - y * view.y)
    x = 0 if "xMin" in rule else 1 if "xMax" in rule else 0.5
    y = 0 if "YMin" in rule else 1 if "YMax" in rule else 0.5
    return fit_into(box, view, cover="slice" in rule, anchor=(x, y))


def _rect(attributes: Attributes, view: Box) -> Path:
    box = box_of(attributes, view)
    if box.width <= 0 or box.height <= 0:
        return Path()
    rx, ry = _radii(attributes, view)
    outline = rectangle(box, rx, ry)
    if min(rx, ry) <= 0:
        return outline
    (_, top_right), *sides, last_corner, close = outline.segments()
    start = last_corner[1][-2:]  # where SVG starts, which shows in dashes
    return Path.of((("M", start), ("L", top_right), *sides, last_corner, close))


def _circle(attributes: Attributes, view: Box) -> Path:
    (radius,) = lengths(attributes, "r", Box(0, 0, diagonal(view), 0))
    return _oval(attributes, view, radius, radius)


def _oval(attributes: Attributes, view: Box, rx: float, ry: float) -> Path:
    if min(rx, ry) <= 0:
        return Path()
    x, y = lengths(attributes, "cx cy", view)
    _, top_right, *others, close = ellipse(Box(x - rx, y - ry, 2 * rx, 2 * ry)).segments()
    return Path.of((("M", (x + rx, y)), *others, top_right, close))  # SVG starts at three o'clock


def _radii(attributes: Attributes, view: Box) -> tuple[float, float]:
    """Return `rx` and `ry`. One that is not given is the same as the other."""
    given = {name: value for name, value in attributes.items() if value != "auto"}
    rx, ry = lengths({"rx": "-1", "ry": "-1", **given}, "rx ry", view)
    return rx if rx >= 0 else ry, ry if ry >= 0 else rx


def _line(attributes: Attributes, view: Box) -> Path:
    x1, y1, x2, y2 = lengths(attributes, "x1 y1 x2 y2", view)
    return polyline([(x1, y1), (x2, y2)])


def _points(attributes: Attributes) -> list[tuple[float, float]]:
    numbers = parse_numbers(attributes.get("points", ""))
    return list(zip(numbers[::2], numbers[1::2], strict=False))


OUTLINES: dict[str, Callable[[Attributes, Box], Path]] = {
    "path": lambda attributes, _: parse_path(attributes.get("d", "")),
    "rect": _rect,
    "circle": _circle,
    "ellipse": lambda attributes, view: _oval(attributes, view, *_radii(attributes, view)),
    "line": _line,
    "polyline": lambda attributes, _: polyline(_points(attributes)),
    "polygon": lambda attributes, _: polygon(_points(attributes)),
}
