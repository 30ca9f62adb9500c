"""Reads linear and radial gradients."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import fsum

from pnp.drawing.colours import Colour, Role, colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix, unit_square_to
from pnp.drawing.model import Gradient
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.references import MissingError
from pnp.drawing.svg.shapes import UNIT_BOX, Attributes, diagonal
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.transforms import transform_of
from pnp.drawing.svg.values import LARGEST, parse_length, parse_share

GRADIENTS = ("linearGradient", "radialGradient")

_GAMMA = 2.2
_CLEAR = Colour(0, 0, 0, "ground", 0)


def read_gradient(
    element: Element, style: Style, opacity: float, box: Box, view: Box
) -> tuple[Colour | None, Gradient | None]:
    """Return a gradient and its mean colour, or only a colour if that is all there is to see."""
    attributes, stops = element.attributes, [e for e in element.elements() if e.tag == "stop"]
    colours = [_stop_colour(stop.attributes, style, opacity) for stop in stops]
    if not any(tint.opacity for tint in colours):
        return None, None
    if len(set(colours)) == 1:  # as in Inkscape's swatches
        return colours[0], None
    units, turn = IDENTITY, transform_of(attributes, view, lambda: None, "gradientTransform")
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        if min(box.size) <= 0:
            raise MissingError("a gradient in objectBoundingBox units needs a shape with an area")
        units, view = unit_square_to(box), UNIT_BOX
    gradient = (_radial if element.tag == "radialGradient" else _linear)(attributes, view)
    place = units @ turn @ gradient.place
    if not gradient.place.inverse() or max(map(abs, place)) > LARGEST:
        return colours[-1] if colours[-1].opacity else None, None
    if not place.inverse():
        return None, None
    offsets = accumulate(
        (_offset(stop.attributes.get("offset", "").strip()) for stop in stops), max
    )
    gradient = gradient._replace(stops=tuple(zip(offsets, colours, strict=True)), place=place)
    if stops[0].attributes.get("color-interpolation") == "linearRGB":
        gradient = gradient._replace(stops=tuple(_in_linear_light(gradient.stops)))
    if (spread := attributes.get("spreadMethod")) in ("reflect", "repeat"):
        gradient = gradient._replace(spread="repeat" if spread == "repeat" else "reflect")
    return _mean(colours, style.role), gradient


def _offset(text: str) -> float:
    return parse_share(text) if text and not text[-1].isalpha() else 0


def _linear(attributes: Attributes, view: Box) -> Gradient:
    given = {"x1": "0", "y1": "0", "x2": "100%", "y2": "0", **attributes}
    x1, x2 = (parse_length(given[name], view.width) for name in ("x1", "x2"))
    y1, y2 = (parse_length(given[name], view.height) for name in ("y1", "y2"))
    return Gradient((), Matrix(x2 - x1, y2 - y1, y1 - y2, x2 - x1, x1, y1))


def _radial(attributes: Attributes, view: Box) -> Gradient:
    given = {"cx": "50%", "cy": "50%", "r": "50%", "fr": "0", **attributes}
    x, fx = (parse_length(given.get(name, given["cx"]), view.width) for name in ("cx", "fx"))
    y, fy = (parse_length(given.get(name, given["cy"]), view.height) for name in ("cy", "fy"))
    radius, inner = (max(0, parse_length(given[name], diagonal(view))) for name in ("r", "fr"))
    unit = radius or 1
    focus = (fx - x) / unit, (fy - y) / unit
    return Gradient(
        (), Matrix(radius, 0, 0, radius, x, y), focus, inner / unit if inner != radius else 0.999
    )


def _stop_colour(stop: Attributes, style: Style, opacity: float) -> Colour:
    own = style.replace(color=stop.get("color", style.color))
    share = opacity * parse_share(stop.get("stop-opacity") or "1")
    found = own.paint((stop.get("stop-color") or "black").strip(), 1)
    return found._replace(opacity=found.opacity * share) if found else _CLEAR


def _in_linear_light(stops: Sequence[tuple[float, Colour]]) -> Iterator[tuple[float, Colour]]:
    """Yield more stops, between which sRGB blends as the given ones do in linearRGB."""
    for (start, one), (end, other) in pairwise(stops):
        for share in (0, 0.02, 0.06, 0.15, 0.3, 0.5, 0.7, 0.85, 0.94, 0.98, 1):
            red, green, blue = (
                round(((1 - share) * a**_GAMMA + share * b**_GAMMA) ** (1 / _GAMMA))
                for a, b in zip(one[:3], other[:3], strict=True)
            )
            opacity = one.opacity + (other.opacity - one.opacity) * share
            yield start + (end - start) * share, Colour(red, green, blue, one.role, opacity)


def _mean(colours: list[Colour], role: Role | None) -> Colour:
    seen = [tint[:3] for tint in colours if tint.opacity]
    code = bytes(round(sum(channel) / len(seen)) for channel in zip(*seen, strict=True)).hex()
    return colour(code, role)._replace(
        opacity=fsum(tint.opacity for tint in colours) / len(colours)
    )
