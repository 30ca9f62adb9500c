"""The outlines of SVG's basic shapes, and the geometry of its viewports."""

from collections.abc import Callable, Mapping
from math import hypot, sqrt

from pnp.drawing.geometry import Box, Matrix, fit_into, scale, translate
from pnp.drawing.paths import Path, ellipse, polygon, polyline, rectangle
from pnp.drawing.svg.values import parse_box, parse_length, parse_numbers, parse_path

Attributes = Mapping[str, str]

_VERTICAL = {"y", "y1", "y2", "cy", "ry", "height"}


def lengths(attributes: Attributes, names: str, view: Box) -> list[float]:
    """Some attributes as user units, 0 where they are missing."""
    found = []
    for name in names.split():
        value = attributes.get(name, "0")
        try:
            found.append(parse_length(value, view.height if name in _VERTICAL else view.width))
        except ValueError as error:
            raise ValueError(f"{name}='{value}': {error}") from None
    return found


def box_of(attributes: Attributes, view: Box) -> Box:
    return Box(*lengths(attributes, "x y width height", view))


def picture_box(attributes: Attributes, picture: Box, view: Box) -> Box:
    """Where an `<image>` goes. A side that is not given follows from the picture's proportions."""
    given = {name: value for name, value in attributes.items() if value != "auto"}
    box = box_of(given, view)
    zooms = {"width": box.width / picture.width, "height": box.height / picture.height}
    zoom = next((zoom for side, zoom in zooms.items() if side in given), 1)
    return box._replace(**{s: getattr(picture, s) * zoom for s in zooms if s not in given})


def view_of(attributes: Attributes) -> Box:
    """The part of an `<svg>` element's plane that it shows."""
    if "viewBox" in attributes:
        return parse_box(attributes["viewBox"])
    view = Box(0, 0, *lengths(attributes, "width height", Box(0, 0, 0, 0)))
    if min(view.size) < 1e-4:
        raise ValueError("it needs a viewBox, or a width and a height")
    return view


def viewport(box: Box, view: Box, attributes: Attributes) -> Matrix:
    """Puts `view` in `box` as the element's `preserveAspectRatio` asks."""
    rule = attributes.get("preserveAspectRatio", "")
    if "none" in rule:
        stretch = scale(box.width / view.width, box.height / view.height)
        return translate(box.x, box.y) @ stretch @ translate(-view.x, -view.y)
    x, y = (0 if f"{axis}Min" in rule else 1 if f"{axis}Max" in rule else 0.5 for axis in "xY")
    return fit_into(box, view, cover="slice" in rule, anchor=(x, y))


def _rect(attributes: Attributes, view: Box) -> Path:
    box = box_of(attributes, view)
    if min(box.size) <= 0:
        return Path()
    rx, ry = _radii(attributes, view)
    outline = rectangle(box, rx, ry)
    if min(rx, ry) <= 0:
        return outline
    (_, top_right), *sides, last_corner, close = outline.segments
    start = last_corner[1][-2:]  # where SVG starts, which shows in dashes
    return Path((("M", start), ("L", top_right), *sides, last_corner, close))


def _circle(attributes: Attributes, view: Box) -> Path:
    diagonal = Box(0, 0, hypot(*view.size) / sqrt(2), 0)  # of which a radius is a percentage
    (radius,) = lengths(attributes, "r", diagonal)
    return _oval(attributes, view, radius, radius)


def _oval(attributes: Attributes, view: Box, rx: float, ry: float) -> Path:
    if min(rx, ry) <= 0:
        return Path()
    x, y = lengths(attributes, "cx cy", view)
    _, top_right, *others, close = ellipse(Box(x - rx, y - ry, 2 * rx, 2 * ry)).segments
    return Path((("M", (x + rx, y)), *others, top_right, close))  # SVG starts at three o'clock


def _radii(attributes: Attributes, view: Box) -> tuple[float, float]:
    """One that is not given is the same as the other."""
    rx, ry = lengths(attributes, "rx ry", view)
    return rx if "rx" in attributes else ry, ry if "ry" in attributes else rx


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
