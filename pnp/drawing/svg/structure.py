"""Draws the elements that hold or show others: `svg`, `switch`, `use` and `image`."""

from pnp.drawing.geometry import Box, Matrix, translate
from pnp.drawing.model import Group, Shape
from pnp.drawing.paths import rectangle
from pnp.drawing.svg.context import NOTHING, Context
from pnp.drawing.svg.elements import Element, is_wanted
from pnp.drawing.svg.shapes import box_of, diagonal, lengths, picture_box, view_of, viewport
from pnp.drawing.svg.stand_ins import as_context
from pnp.drawing.svg.style import Style


def draw_children(element: Element, style: Style, view: Box, context: Context) -> Group:
    nodes = []
    for child in element.children:
        if isinstance(child, Element) and (node := context.node(child, style, view)) is not NOTHING:
            nodes.append(node)
    return Group(tuple(nodes), origin=element.origin)


def draw_root(element: Element, style: Style, view: Box, context: Context) -> Group:
    group, own = draw_children(element, style, view, context), element.attributes
    if not (value := own.get("background-color") or own.get("background")):
        return group
    try:
        ground = Shape(rectangle(view), style.paint(value, 1))
    except ValueError:
        context.warn(f"uses background='{value}', which is ignored")
        return group
    return Group((ground, *group.children), origin=element.origin)


def draw_nested(element: Element, style: Style, view: Box, context: Context) -> Group:
    attributes = element.attributes
    box = box_of({"width": "100%", "height": "100%", **attributes}, view)
    own = view_of(attributes) if "viewBox" in attributes else Box.of(box.size)
    if min(*box.size, *own.size) <= 0:
        return NOTHING
    inner = draw_children(element, style.replace(diagonal=diagonal(own)), own, context)
    shown = Group((inner,), viewport(box, own, attributes))
    spills = attributes.get("overflow") in ("visible", "auto")
    return shown if spills else Group((shown,), clip=rectangle(box))


def draw_switch(element: Element, style: Style, view: Box, context: Context) -> Group:
    """Draw a `<switch>`'s first plain SVG. Editors put their own data, or HTML, ahead of it."""
    choices = (
        e for e in element.elements() if e.tag != "foreignObject" and is_wanted(e.attributes)
    )
    if chosen := next((e for e in choices if e.tag not in ("title", "desc", "metadata")), None):
        return Group((context.node(chosen, style, view),))
    if element.children:
        context.passed_over("none of its choices can be drawn")
    return NOTHING


def draw_use(element: Element, style: Style, view: Box, context: Context) -> Group:
    if not (href := element.attributes.get("href", "").strip()):
        return NOTHING
    shown = _instance(context.original(href), element)
    return as_context(
        lambda inner: Group((context.node(shown, inner, view),)), style, None, view, context
    )


def with_offset(transform: Matrix, use: Element, view: Box) -> Matrix:
    """Add the move by a `<use>`'s x and y, which takes its clip, mask and filter along."""
    moved = "x" in use.attributes or "y" in use.attributes
    return transform @ translate(*lengths(use.attributes, "x y", view)) if moved else transform


def draw_image(element: Element, style: Style, view: Box, context: Context) -> Group:
    attributes = element.attributes
    if style.visibility != "visible" or not attributes.get("href", "").strip():
        return NOTHING  # an empty cell asks for no picture
    if "0" in (attributes.get("width"), attributes.get("height")):
        return NOTHING
    art = context.picture(element, style)
    box = picture_box(attributes, art.view, view)
    if box.width <= 0 or box.height <= 0:
        return NOTHING
    placed = Group((art.node,), viewport(box, art.view, attributes), origin=element.origin)
    if "slice" in attributes.get("preserveAspectRatio", ""):
        placed = Group((placed,), clip=rectangle(box), origin=element.origin)
    context.boxes.fix(placed, box)
    return placed


def _instance(target: Element, use: Element) -> Element:
    """Return what a `<use>` shows. A `<symbol>` becomes an `<svg>` of the size asked for."""
    if target.tag not in ("symbol", "svg"):
        return target
    size = {side: use.attributes[side] for side in ("width", "height") if side in use.attributes}
    shown = {"display": "inline"} if target.tag == "symbol" else {}
    return Element("svg", {**target.attributes, **size, **shown}, target.children, target.origin)
