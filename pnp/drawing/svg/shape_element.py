"""Draws a path or a basic shape: its fill, its stroke and its markers, in their order."""

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node
from pnp.drawing.svg.context import NOTHING, Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.markers import has_markers, markers_on
from pnp.drawing.svg.paints import Ink, painted_shape, paints_of, with_path_length
from pnp.drawing.svg.shapes import OUTLINES
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.values import parse_length


def draw_shape(element: Element, style: Style, view: Box, context: Context) -> Node:
    attributes = element.attributes
    if element.tag != "path":  # whose lengths cannot be in ems
        attributes = {**attributes, "font-size": str(style.font_size)}
    if not (path := OUTLINES[element.tag](attributes, view)):
        return NOTHING
    if style.visibility != "visible":
        return painted_shape(path, Ink(), None, False)  # which still counts in its parent's box
    painted = style.replace(fill="none") if element.tag == "line" else style
    fill, stroke = paints_of(path, painted, view, context)
    if stroke and "pathLength" in attributes:
        stroke = with_path_length(stroke, path, parse_length(attributes["pathLength"]))
    even_odd, marked = style.fill_rule == "evenodd", has_markers(element, style)
    # In PDF, a fill does not show through the stroke of the same shape.
    apart = fill.colour and stroke and (style.stroke_behind or stroke.colour.opacity < 1)
    if not (apart or marked):
        return painted_shape(path, fill, stroke, even_odd, element.origin)
    layers: dict[str, Node | None] = {
        "fill": painted_shape(path, fill, None, even_odd),
        "stroke": stroke and painted_shape(path, Ink(), stroke, False),
        "markers": markers_on(element, path, style, view, context) if marked else None,
    }
    return Group(tuple(filter(None, map(layers.get, style.paint_order))), origin=element.origin)


def has_one_paint(element: Element, style: Style) -> bool:
    """Whether no paint of an element lies on another, so that opacity needs no group."""
    lone = "none" in (style.fill, style.stroke) and not has_markers(element, style)
    plain = element.tag == "text" and not any("[" in text for text in _texts(element))
    plain = plain and not style.decorations
    return lone and (element.tag in OUTLINES or plain) and "filter" not in element.attributes


def _texts(element: Element) -> list[str]:
    parts = (element, *element.descendants())
    return [child for part in parts for child in part.children if isinstance(child, str)]
