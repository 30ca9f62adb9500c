"""Reads gradients. A shape is filled with one; lines and letters take its mean colour."""

from itertools import accumulate
from math import hypot
from statistics import fmean

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix, Point
from pnp.drawing.model import Gradient
from pnp.drawing.paths import Path
from pnp.drawing.svg.elements import MAX_DEPTH, Element
from pnp.drawing.svg.references import References
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.values import LARGEST, parse_length, parse_share, parse_transform

_UNIT_BOX = Box(0, 0, 1, 1)
_FARTHEST_FOCUS = 0.999
"""A focus outside its circle makes a cone, on which viewers disagree."""


def flattened(style: Style, references: References) -> tuple[Style, set[str]]:
    """The style with mean colours for gradients, and for which of `fill` and `stroke` that shows.

    It does not for Inkscape's swatches, which are gradients of one stop.
    """
    dulled = set()
    for name, paint in (("fill", style.fill), ("stroke", style.stroke)):
        if paint.startswith("url("):
            colours = [_colour(stop, style) for stop in _whole(paint, references).elements()]
            if len(set(colours)) > 1:
                dulled.add(name)
            flat = _mean(colours)
            style = style._replace(fill=flat) if name == "fill" else style._replace(stroke=flat)
    return style, dulled


def fill_gradient(style: Style, path: Path, view: Box, references: References) -> Gradient | None:
    """None if it repeats, or has no extent."""
    gradient = _whole(style.fill, references)
    attributes, stops = gradient.attributes, list(gradient.elements())
    if not path or attributes.get("spreadMethod", "pad") != "pad":
        return None
    units = IDENTITY
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        box = Box.around(path.flattened(steps=48))
        units, view = Matrix(box.width, 0, 0, box.height, box.x, box.y), _UNIT_BOX
    own, focus = (_radial if gradient.tag == "radialGradient" else _linear)(gradient, view)
    place = units @ parse_transform(attributes.get("gradientTransform", "")) @ own
    if abs(place.a * place.d - place.b * place.c) < 1e-9 or max(map(abs, place)) > LARGEST:
        return None
    offsets = accumulate((parse_share(stop.attributes.get("offset", "0")) for stop in stops), max)
    opacity = style.opacity * style.fill_opacity
    colours = (_colour(stop, style, opacity) for stop in stops)
    return Gradient(tuple(zip(offsets, colours, strict=True)), place, focus)


def _linear(gradient: Element, view: Box) -> tuple[Matrix, None]:
    given = {"x1": "0", "y1": "0", "x2": "100%", "y2": "0", **gradient.attributes}
    x1, x2 = (parse_length(given[name], view.width) for name in ("x1", "x2"))
    y1, y2 = (parse_length(given[name], view.height) for name in ("y1", "y2"))
    return Matrix(x2 - x1, y2 - y1, y1 - y2, x2 - x1, x1, y1), None


def _radial(gradient: Element, view: Box) -> tuple[Matrix, Point]:
    given = {"cx": "50%", "cy": "50%", "r": "50%", **gradient.attributes}
    x, fx = (parse_length(given.get(name, given["cx"]), view.width) for name in ("cx", "fx"))
    y, fy = (parse_length(given.get(name, given["cy"]), view.height) for name in ("cy", "fy"))
    radius = max(0, parse_length(given["r"], hypot(*view.size) / hypot(1, 1)))
    reach = max(radius, hypot(fx - x, fy - y) / _FARTHEST_FOCUS) or 1
    return Matrix(radius, 0, 0, radius, x, y), ((fx - x) / reach, (fy - y) / reach)


def _whole(paint: str, references: References) -> Element:
    """A gradient with the attributes and the stops that it borrows from others."""
    gradient = lender = references[paint]
    attributes: dict[str, str] = {}
    stops: list[Element] = []
    for _ in range(MAX_DEPTH):
        attributes = {**lender.attributes, **attributes}
        stops = stops or [stop for stop in lender.elements() if stop.tag == "stop"]
        if "href" not in lender.attributes:
            break
        lender = references[lender.attributes["href"]]
    if not stops:
        raise ValueError(f"a <{gradient.tag}> cannot be drawn. Convert it to paths")
    return Element(gradient.tag, attributes, tuple(stops))


def _colour(stop: Element, style: Style, opacity: float = 1) -> Colour:
    found = style._replace(opacity=1).paint(stop.attributes.get("stop-color", "black"), 1)
    opacity *= parse_share(stop.attributes.get("stop-opacity", "1"))
    return (
        found._replace(opacity=found.opacity * opacity) if found else Colour(0, 0, 0, "ground", 0)
    )


def _mean(colours: list[Colour]) -> str:
    if not (seen := [colour for colour in colours if colour.opacity]):
        return "none"
    red, green, blue = map(fmean, zip(*(colour[:3] for colour in seen), strict=True))
    return f"rgb({red} {green} {blue} / {fmean(colour.opacity for colour in colours)})"
