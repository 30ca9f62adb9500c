"""Paints letters with gradients and patterns. The text stays, to be searched and checked."""

from collections.abc import Callable
from dataclasses import replace

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.stand_ins import repainted, stand_ins_for
from pnp.drawing.svg.style import Style

_PAINTS = ("fill", "stroke")


def painted_text(
    element: Element,
    style: Style,
    view: Box,
    context: Context,
    set_text: Callable[[Element, Style, Box], Group],
) -> Group:
    """Return text in any paints. `set_text` sets it in plain colours."""
    spans = [span.attributes.get(name, "") for span in element.descendants() for name in _PAINTS]
    lines = [paint for _, own in style.decorations for paint in (own.fill, own.stroke)]
    if "url(" not in "".join(paints := [style.fill, style.stroke, *spans, *lines]):
        return set_text(element, style, view)
    stand_ins = stand_ins_for(paints)
    text = set_text(_with_paints(element, stand_ins), _plain(style, stand_ins), view)
    return repainted(text, stand_ins, style, None, view, context)


def _plain(style: Style, stand_ins: dict[str, str]) -> Style:
    fill, stroke = (stand_ins.get(value, value) for value in (style.fill, style.stroke))
    decorations = tuple((lines, _plain(own, stand_ins)) for lines, own in style.decorations)
    return style.replace(fill=fill, stroke=stroke, decorations=decorations)


def _with_paints(element: Element, stand_ins: dict[str, str]) -> Element:
    own = element.attributes
    swapped = {name: stand_ins[own[name]] for name in _PAINTS if own.get(name) in stand_ins}
    children = (c if isinstance(c, str) else _with_paints(c, stand_ins) for c in element.children)
    return replace(element, attributes={**own, **swapped}, children=tuple(children))
