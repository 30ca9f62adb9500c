"""Makes `color-dodge` and `color-burn` come out in any PDF viewer as they do in a browser.

The two differ only where the upper colour has a channel at 0 or 255, so it is kept one level short.
"""

from dataclasses import replace
from functools import cache

from pnp.drawing.colours import Colour
from pnp.drawing.model import Gradient, Node, Shape, Text
from pnp.drawing.parts import with_parts


def without_extremes(node: Node) -> Node:
    @cache
    def redrawn(part: Node) -> Node:
        if isinstance(part, Text):
            return replace(part, colour=_colour(part.colour))
        return with_parts(_shape(part) if isinstance(part, Shape) else part, redrawn)

    return redrawn(node)


def _shape(shape: Shape) -> Shape:
    if stroke := shape.stroke:
        paint = _gradient(stroke.paint) if isinstance(stroke.paint, Gradient) else stroke.paint
        stroke = stroke._replace(colour=_colour(stroke.colour), paint=paint)
    fill, gradient = (
        shape.fill and _colour(shape.fill),
        shape.gradient and _gradient(shape.gradient),
    )
    return replace(shape, fill=fill, stroke=stroke, gradient=gradient)


def _gradient(gradient: Gradient) -> Gradient:
    return gradient._replace(stops=tuple((at, _colour(tint)) for at, tint in gradient.stops))


def _colour(tint: Colour) -> Colour:
    red, green, blue = (min(254, max(1, level)) for level in (tint.red, tint.green, tint.blue))
    return tint._replace(red=red, green=green, blue=blue)
