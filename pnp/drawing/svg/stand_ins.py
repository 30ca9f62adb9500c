"""Fits one gradient or pattern over many shapes or letters.

They are drawn in a plain colour that stands in for it, by which they are found again and repainted.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import Group, Node, Shape, Text
from pnp.drawing.parts import with_parts
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.paints import Ink, ink_of, painted_shape
from pnp.drawing.svg.shapes import UNIT_BOX
from pnp.drawing.svg.style import Style

_FOR_TEXT, _FOR_CONTEXT = 0x010203, 0x020103
"""The first of the stand-in colours of each kind, since text may lie within a `<use>`."""


def stand_ins_for(paints: Iterable[str], first: int = _FOR_TEXT) -> dict[str, str]:
    """Return a colour for each of the paints that is a gradient or a pattern."""
    servers = (paint for paint in dict.fromkeys(paints) if paint.startswith("url("))
    return {paint: f"#{first + n:06x}" for n, paint in enumerate(servers)}


def as_context(
    draw: Callable[[Style], Group], style: Style, box: Box | None, view: Box, context: Context
) -> Group:
    """Draw markers or a clone, in which `context-fill` and `context-stroke` are a style's paints.

    The paints are fitted to `box`, or else to what is drawn.
    """
    fill, stroke = paints = style.fill, style.stroke
    if "url(" not in fill + stroke or not context.references.use_context_paints():
        return draw(style.replace(context=paints))
    stand_ins = stand_ins_for(paints, _FOR_CONTEXT)
    drawn = draw(style.replace(context=(stand_ins.get(fill, fill), stand_ins.get(stroke, stroke))))
    return repainted(drawn, stand_ins, style, box, view, context)


def repainted(
    group: Group,
    stand_ins: dict[str, str],
    style: Style,
    box: Box | None,
    view: Box,
    context: Context,
) -> Group:
    """Return a group with each paint in place of its stand-in, fitted to `box` or to the group."""
    paints, own = {tint: paint for paint, tint in stand_ins.items()}, context.boxes.of(group)
    fitted, opaque = box or own or UNIT_BOX, style.replace(opacity=1)

    @cache
    def ink(tint: Colour | None) -> Ink:
        if not tint or tint.hex not in paints:
            return Ink(tint)
        return ink_of(paints[tint.hex], tint.opacity, opaque, fitted, view, context)

    children = tuple(_repainted(child, ink, IDENTITY) for child in group.children)
    context.boxes.fix(painted := replace(group, children=children), own)
    return painted


def _repainted(node: Node, ink: Callable[[Colour | None], Ink], matrix: Matrix) -> Node:
    """`matrix` takes the node to the coordinates in which paints are placed."""

    def placed(tint: Colour | None) -> Ink:
        found, back = ink(tint), matrix.inverse() or IDENTITY
        paint = found.paint
        return Ink(found.colour, paint and paint._replace(place=back @ paint.place))

    if isinstance(node, Group):
        inner = matrix @ node.transform
        return with_parts(node, lambda part: _repainted(part, ink, inner))
    if isinstance(node, Text):
        fill = placed(node.colour)
        plain = replace(node, colour=fill.colour or node.colour._replace(opacity=0))
        if not fill.paint:
            return plain
        if plain.colour.opacity < 0.5:  # low ink prints this, and it must be legible
            plain = replace(plain, colour=node.colour)
        shown = painted_shape(node.outline(), fill, None, False)
        if any(node.font.is_picture(glyph.number) for glyph in node.glyphs()):
            return plain  # emoji keep their own colours
        return Group((plain,), appearance=Group((shown,)))
    if isinstance(node, Shape):
        stroke = node.stroke
        if stroke and not stroke.paint:
            edge = placed(stroke.colour)
            stroke = edge.colour and stroke._replace(colour=edge.colour, paint=edge.paint)
        fill = Ink(node.fill, node.paint) if node.paint else placed(node.fill)
        return painted_shape(node.path, fill, stroke, node.even_odd, node.origin)
    return node
