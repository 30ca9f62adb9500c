"""Lays out an SVG `<text>` element, on its baseline or in a text box."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from pnp.drawing.colours import BLACK
from pnp.drawing.fonts import SANS, Family
from pnp.drawing.geometry import Box
from pnp.drawing.markup import parse_markup
from pnp.drawing.model import Art, Flaw, Group, Shape, Stroke, Text
from pnp.drawing.spans import Align, Run, Span, TextStyle
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.values import parse_length
from pnp.drawing.text import text_box, text_line

SMALLEST = 0.65
"""The share of its size to which text shrinks, unless `data-min-size` says otherwise."""

_ALIGN: dict[str, Align] = {
    **dict.fromkeys(["start", "left", "top", "justify"], "start"),
    **dict.fromkeys(["middle", "center", "centre"], "middle"),
    **dict.fromkeys(["end", "right", "bottom"], "end"),
}
_CENTRED = ("middle", "central")

_Piece = tuple[str, Style]


class Type(Protocol):
    """Where fonts and icons come from."""

    def family(self, names: str) -> Family | None: ...

    def icon(self, name: str, colour: str) -> Art | None: ...


def set_in_box(element: Element, style: Style, box: Box, source: Type) -> Group:
    pieces = _trimmed(list(_pieces(element, style)))
    look, flaws = _look(pieces[0][1] if pieces else style, source)
    look = replace(look, align=_ALIGN.get(style.text_align, style.text_anchor))
    smallest = element.attributes.get("data-min-size")
    block = text_box(
        _spans(pieces, source),
        box,
        look,
        smallest=max(parse_length(smallest), look.size / 20) if smallest else look.size * SMALLEST,
        vertical=_ALIGN.get(element.attributes.get("data-valign", ""), "start"),
    )
    return replace(block, flaws=flaws + block.flaws) if flaws else block


def set_on_lines(element: Element, style: Style, source: Type) -> Group:
    """A `<tspan>` with a position starts a new line, as in Inkscape's text of several lines."""
    lines: list[tuple[float, float, list[_Piece]]] = [(*_moved(element, style, 0, 0), [])]
    for child in element.children:
        if isinstance(child, Element) and {"x", "y"} & set(child.attributes):
            lines.append((*_moved(child, style, *lines[-1][:2]), []))
        lines[-1][2].extend(_pieces(Element("text", {}, (child,)), style))
    nodes: list[Group] = []
    flaws: tuple[Flaw, ...] = ()
    for x, y, loose in lines:
        if pieces := _trimmed(loose):
            look, flaws = _look(pieces[0][1], source)
            if element.attributes.get("dominant-baseline") in _CENTRED:
                y += look.size * look.family.regular.cap_height / 2
            nodes.append(text_line(_spans(pieces, source), x, y, look))
    runs = tuple(run for node in nodes for run in node.children)
    return Group(runs, flaws=flaws + tuple(flaw for node in nodes for flaw in node.flaws))


def outlined(text: Group, stroke: Stroke, behind: bool) -> Group:
    edges = tuple(Shape(t.outline(), stroke=stroke) for t in text.children if isinstance(t, Text))
    return replace(text, children=edges + text.children if behind else text.children + edges)


def _moved(element: Element, style: Style, x: float, y: float) -> tuple[float, float]:
    def read(name: str, default: float) -> float:
        values = element.attributes.get(name, "").replace(",", " ").split()
        return parse_length(values[0], em=style.font_size) if values else default

    return read("x", x) + read("dx", 0), read("y", y) + read("dy", 0)


def _pieces(element: Element, style: Style) -> Iterator[_Piece]:
    for child in element.children:
        if isinstance(child, str):
            yield child, style
        elif child.tag in ("tspan", "a"):
            yield from _pieces(child, inherit(style, child.attributes))
        elif child.tag not in ("title", "desc"):
            raise ValueError(f"<{child.tag}> cannot be drawn. Convert the text to paths")


def _trimmed(pieces: list[_Piece]) -> list[_Piece]:
    """Without the blank pieces at either end, which are the file's indentation."""
    inked = [n for n, (text, _) in enumerate(pieces) if text.strip()]
    return pieces[inked[0] : inked[-1] + 1] if inked else []


def _look(style: Style, source: Type) -> tuple[TextStyle, tuple[Flaw, ...]]:
    size, spacing = style.font_size, style.line_height
    leading = (
        parse_length(spacing) if spacing[-1].isdigit() else parse_length(spacing, size, size) / size
    )
    tracking = parse_length(style.letter_spacing, size, size) / size
    family = source.family(style.font_family)
    look = TextStyle(
        size, family or SANS, align=style.text_anchor, leading=leading, tracking=tracking
    )
    if family:
        return look, ()
    advice = "Put its .ttf file in the kit's 'fonts' folder."
    return look, (Flaw(f"the font {style.font_family} is missing. {advice}"),)


def _spans(pieces: list[_Piece], source: Type) -> list[Span]:
    spans: list[Span] = []
    for text, style in pieces:
        colour = style.paint(style.fill, style.fill_opacity) or BLACK._replace(opacity=0)
        run = Run(text, style.bold, style.italic, colour)
        spans += parse_markup(run, partial(source.icon, colour=colour.hex))
    return spans
