"""Turns a `fill` or `stroke` into a colour, a gradient or a pattern, and paints shapes."""

from functools import lru_cache
from math import dist

from msgspec import Struct

from pnp.drawing.colours import WHITE, Colour
from pnp.drawing.geometry import Box
from pnp.drawing.model import Gradient, Origin, Paint, Pattern, Shape, Stroke
from pnp.drawing.paths import Path
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.gradients import GRADIENTS, read_gradient
from pnp.drawing.svg.object_boxes import path_box
from pnp.drawing.svg.patterns import read_pattern
from pnp.drawing.svg.references import MissingError, split_url
from pnp.drawing.svg.shapes import UNIT_BOX
from pnp.drawing.svg.style import Style

_UNDER_A_PATTERN = WHITE._replace(opacity=0.01)


class Ink(Struct, frozen=True):
    colour: Colour | None = None
    """With a `paint`, what stands for it in low ink."""
    paint: Paint | None = None


def paints_of(path: Path, style: Style, view: Box, context: Context) -> tuple[Ink, Stroke | None]:
    """Return a shape's fill and its stroke."""
    if "url(" not in style.fill + style.stroke:
        return _colours_of(style)
    box = path_box(path) or UNIT_BOX
    fill = ink_of(style.fill, style.fill_opacity, style, box, view, context)
    edge = ink_of(style.stroke, style.stroke_opacity, style, box, view, context)
    return fill, stroke_of(edge, style)


@lru_cache(maxsize=1024)
def _colours_of(style: Style) -> tuple[Ink, Stroke | None]:
    edge = Ink(style.paint(style.stroke, style.stroke_opacity))
    return Ink(style.paint(style.fill, style.fill_opacity)), stroke_of(edge, style)


def ink_of(value: str, opacity: float, style: Style, box: Box, view: Box, context: Context) -> Ink:
    """Return what a `fill` or `stroke` means for an element whose bounding box is `box`."""
    if not value.startswith("url("):
        return Ink(style.paint(value, opacity))
    fallback = split_url(value)[1]
    try:
        server = context.references.of_kind(value, *GRADIENTS, "pattern")
        if server.tag in GRADIENTS:
            whole = context.references.whole(server, *GRADIENTS)
            return Ink(*read_gradient(whole, style, opacity, box, view))
        pattern = read_pattern(server, style, opacity * style.opacity, box, view, context)
        return Ink(pattern and _UNDER_A_PATTERN, pattern)
    except MissingError as error:
        if not fallback:
            context.passed_over(error)
        return Ink(style.paint(fallback or "none", opacity))


def stroke_of(ink: Ink, style: Style) -> Stroke | None:
    if not ink.colour or not style.stroke_width:
        return None
    ends = style.stroke_linecap, style.stroke_linejoin
    dash, offset = style.stroke_dasharray, 0.0
    if dash:  # PDF viewers disagree on an offset below 0
        offset = style.stroke_dashoffset % (sum(dash) * (1 + len(dash) % 2))
    mitre = style.stroke_miterlimit
    return Stroke(ink.colour, style.stroke_width, *ends, dash, mitre, offset, ink.paint)


def with_path_length(stroke: Stroke, path: Path, stated: float) -> Stroke:
    """Return a stroke whose dashes were measured on a path that says it is `stated` long."""
    length = 0.0
    for part in path.parts():
        points = part.flattened(32)
        closing = points[:1] if part.verbs[-1] == "Z" else []
        length += sum(map(dist, points, points[1:] + closing))
    factor = length / stated if length and stated > 0 else 1
    dash = tuple(factor * step for step in stroke.dash)
    return stroke._replace(dash=dash, dash_offset=factor * stroke.dash_offset)


def painted_shape(
    path: Path, fill: Ink, stroke: Stroke | None, even_odd: bool, origin: Origin | None = None
) -> Shape:
    gradient = fill.paint if isinstance(fill.paint, Gradient) else None
    pattern = fill.paint if isinstance(fill.paint, Pattern) else None
    return Shape(path, fill.colour, stroke, even_odd, gradient, pattern, origin)
