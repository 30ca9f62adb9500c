"""Turns placed fragments into nodes: letters and their lines, within each span's effects."""

from collections.abc import Sequence
from itertools import groupby

from pnp.drawing.geometry import Box, Matrix, box_around, translate
from pnp.drawing.model import Group, Node
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.effects import EFFECTS, blend_of, with_effects
from pnp.drawing.svg.picture_text.decorations import decoration, line_styles
from pnp.drawing.svg.picture_text.fragments import Fragment
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.svg.picture_text.upright import stood_up
from pnp.drawing.svg.style import SMALLEST_FONT
from pnp.drawing.typesetting.placing import Layers, place, place_turned


def painted(fragments: Sequence[Fragment], view: Box, context: Context) -> Group:
    """Return a text. Its spans' paints and effects are all fitted to the box of the whole."""
    shown = [f for f in fragments if f.transform and f.span.look.size > SMALLEST_FONT]
    box = box_around(map(_cell, shown))

    def contents(own: Sequence[Fragment], depth: int) -> Group:
        nodes: list[Node] = []
        for inner, alike in groupby(own, lambda f: f.span.lineage[depth + 1 : depth + 2]):
            held = list(alike)
            nodes += within(inner[0], held, depth + 1) if inner else _nodes(held)
        context.boxes.fix(group := Group(tuple(nodes)), box)
        return group

    def within(span: Span, own: Sequence[Fragment], depth: int) -> Sequence[Node]:
        group, attributes = contents(own, depth), span.element.attributes
        if EFFECTS.isdisjoint(attributes) and span.opacity == 1:
            return group.children
        node = with_effects(group, attributes, span.style.replace(opacity=1), view, context)
        return [Group((node,), opacity=span.opacity, blend=blend_of(attributes, context))]

    return contents(shown, 0)


def _cell(fragment: Fragment) -> Box:
    font, size = fragment.span.font, fragment.span.look.size
    width, height = fragment.width / fragment.stretch, (font.ascent + font.descent) * size
    return _on_baseline(fragment).bounds(Box(0, -font.ascent * size, width, height))


def _on_baseline(fragment: Fragment) -> Matrix:
    assert fragment.transform
    return fragment.transform @ translate(0, fragment.span.drop)


def _nodes(fragments: Sequence[Fragment]) -> list[Node]:
    """Return fragments of one span. Only a line through them lies over the letters."""
    span, layers = fragments[0].span, Layers([], [])
    lines = line_styles(span) if span.style.visibility == "visible" else {}
    under: list[Node] = []
    over: list[Node] = []
    for fragment in fragments:
        _add_letters(fragment, layers)
        for line, style in lines.items():
            faded = style.replace(opacity=span.style.opacity)
            drawn = Group(tuple(decoration(fragment, line, faded)), _on_baseline(fragment))
            (over if line == "line-through" else under).append(drawn)
    return [*under, *layers.nodes(), *over]


def _add_letters(fragment: Fragment, layers: Layers) -> None:
    at, size = _on_baseline(fragment), fragment.span.look.size
    for run in fragment.runs:
        if fragment.upright:
            place_turned(run, at @ stood_up(run, fragment.span), size, layers)
        elif at == translate(at.e, at.f):
            place(run, at.e, at.f, size, layers)
        else:
            place_turned(run, at, size, layers)
        at @= translate(run.width * size, 0)
