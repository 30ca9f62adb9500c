"""Lays out an SVG `<text>` element, on its baseline or in a text box."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

from pnp.drawing.colours import BLACK
from pnp.drawing.fonts import SANS, Family
from pnp.drawing.geometry import Box
from pnp.drawing.markup import parse_markup
from pnp.drawing.model import Art, Flaw, Group, Node, Shape, Stroke, Text
from pnp.drawing.spans import Align, Run, Span, TextStyle
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.values import parse_length
from pnp.drawing.text import SHARE, text_box, text_line, text_width

SMALLEST = 0.65
"""The share of its size to which text shrinks, unless `data-min-size` says otherwise."""

_ALIGN: dict[str, Align] = {
    **dict.fromkeys(["start", "left", "top", "justify"], "start"),
    **dict.fromkeys(["middle", "center", "centre"], "middle"),
    **dict.fromkeys(["end", "right", "bottom"], "end"),
}
_CENTRED = ("middle", "central")

_PLACES = frozenset(["x", "y", "dx", "dy"])

_MIXED = Flaw("a text box has one font and size, so those of its first words serve for all.", False)
_OUTLINED = Flaw("a <tspan> has a stroke of its own, and prints with that of its <text>.", False)


class _Piece(NamedTuple):
    text: str
    style: Style
    place: Mapping[str, str] | None = None
    """The attributes of an element that moves the pen here."""


class _Stretch(NamedTuple):
    """Pieces in one font and size that follow one another on a baseline."""

    dx: float
    y: float
    pieces: list[_Piece]


class Type(Protocol):
    """Where fonts and icons come from."""

    def family(self, names: str) -> Family | None: ...

    def icon(self, name: str, colour: str) -> Art | None: ...


def set_in_box(element: Element, style: Style, box: Box, source: Type) -> Group:
    pieces = _trimmed(list(_pieces(element, style)))
    look, flaws = _look(pieces[0].style if pieces else style, source)
    if len(pieces) > 1 and len({_font(piece) for piece in pieces if piece.text.strip()}) > 1:
        flaws += (_MIXED,)
    if (align := _ALIGN.get(style.text_align, style.text_anchor)) != look.align:
        look = replace(look, align=align)
    least = element.attributes.get("data-min-size")
    smallest = parse_length(least, look.size, look.size) if least else look.size * SMALLEST
    block = text_box(
        _spans(pieces, source),
        box,
        look,
        smallest=max(smallest, look.size / 20),
        vertical=_ALIGN.get(element.attributes.get("data-valign", ""), "start"),
    )
    return replace(block, flaws=flaws + block.flaws) if flaws else block


def set_on_lines(element: Element, style: Style, view: Box, source: Type) -> Group:
    """A `<tspan>` with an `x` starts a new line, as in Inkscape's text of several lines."""
    pieces = list(_pieces(element, style))
    lines: list[tuple[float, list[_Stretch]]] = []
    x = y = 0.0
    for piece in [_Piece("", style, element.attributes), *pieces]:
        if piece.place is not None:
            x, dx, y = _moved(piece.place, piece.style, view, x, y)
            if not lines or "x" in piece.place:
                lines.append((x, []))
            lines[-1][1].append(_Stretch(dx, y, []))
            continue
        stretches = lines[-1][1]
        if stretches[-1].pieces and _font(stretches[-1].pieces[-1]) != _font(piece):
            stretches.append(_Stretch(0, y, []))
        stretches[-1].pieces.append(piece)
    groups = [group for x, stretches in lines for group in _line(x, stretches, source)]
    runs: tuple[Node, ...] = tuple(run for group in groups for run in group.children)
    flaws = [flaw for group in groups for flaw in group.flaws]
    if any(piece.style.stroke != style.stroke for piece in pieces):
        flaws.append(_OUTLINED)
    return Group(runs, flaws=tuple(flaws))


def outlined(text: Group, stroke: Stroke, behind: bool) -> Group:
    edges = tuple(Shape(t.outline(), stroke=stroke) for t in text.children if isinstance(t, Text))
    return replace(text, children=edges + text.children if behind else text.children + edges)


def _line(x: float, stretches: list[_Stretch], source: Type) -> Iterator[Group]:
    """Sets stretches end to end, and anchors them at x as one."""
    inked: list[tuple[float, float, list[_Piece]]] = []
    pen = space = 0.0
    align: Align = "start"
    several = len(stretches) > 1
    for dx, y, loose in stretches:
        pen += dx
        if not loose:
            continue
        text, (look, _) = "".join(piece.text for piece in loose), _look(loose[0].style, source)
        own_space = look.size * look.family.regular.shape(" ").width
        space = space or own_space * text.startswith(" ")
        if pieces := _trimmed(loose):
            pen, align = (pen + space, align) if inked else (pen, look.align)
            inked.append((pen, y, pieces))
            pen += text_width(_spans(pieces, source), look) if several else 0
            space = own_space * text.endswith(" ")
    for start, y, pieces in inked:
        look, flaws = _look(pieces[0].style, source)
        if pieces[0].style.dominant_baseline in _CENTRED:
            y += look.size * look.family.regular.cap_height / 2
        if len(inked) > 1:
            start, look = start - pen * SHARE[align], replace(look, align="start")
        group = text_line(_spans(pieces, source), x + start, y, look)
        yield replace(group, flaws=flaws + group.flaws) if flaws else group


def _moved(
    place: Mapping[str, str], style: Style, view: Box, x: float, y: float
) -> tuple[float, float, float]:
    """The line's x, a step along it, and the baseline."""

    def read(name: str, whole: float, default: float = 0) -> float:
        values = place.get(name, "").replace(",", " ").split()
        return parse_length(values[0], whole, style.font_size) if values else default

    baseline = read("y", view.height, y) + read("dy", view.height)
    return read("x", view.width, x), read("dx", view.width), baseline


def _font(piece: _Piece) -> tuple[str, float, str]:
    return piece.style.font_family, piece.style.font_size, piece.style.letter_spacing


def _pieces(element: Element, style: Style) -> Iterator[_Piece]:
    for child in element.children:
        if isinstance(child, str):
            yield _Piece(child, style)
        elif child.tag in ("title", "desc") or child.attributes.get("display") == "none":
            continue
        elif child.tag in ("tspan", "a"):
            inner = inherit(style, child.attributes)
            if not _PLACES.isdisjoint(child.attributes):
                yield _Piece("", inner, child.attributes)
            yield from _pieces(child, inner)
        else:
            raise ValueError(f"<{child.tag}> cannot be drawn. Convert the text to paths")


def _trimmed(pieces: list[_Piece]) -> list[_Piece]:
    """Without the blank pieces at either end, which are the file's indentation."""
    inked = [n for n, piece in enumerate(pieces) if piece.text.strip()]
    return pieces[inked[0] : inked[-1] + 1] if inked else []


def _look(style: Style, source: Type) -> tuple[TextStyle, tuple[Flaw, ...]]:
    return _look_in(style, source.family(style.font_family))


@lru_cache(maxsize=1024)
def _look_in(style: Style, family: Family | None) -> tuple[TextStyle, tuple[Flaw, ...]]:
    size, spacing = style.font_size, style.line_height
    leading = (
        parse_length(spacing) if spacing[-1].isdigit() else parse_length(spacing, size, size) / size
    )
    tracking = parse_length(style.letter_spacing, size, size) / size
    look = TextStyle(
        size, family or SANS, align=style.text_anchor, leading=leading, tracking=tracking
    )
    if family:
        return look, ()
    advice = "Put its .ttf file in the kit's 'fonts' folder."
    return look, (Flaw(f"the font {style.font_family} is missing. {advice}"),)


def _spans(pieces: list[_Piece], source: Type) -> list[Span]:
    spans: list[Span] = []
    for text, style, _ in pieces:
        opacity = style.fill_opacity if style.visibility == "visible" else 0
        colour = style.paint(style.fill, opacity) or BLACK._replace(opacity=0)
        run = Run(text, style.bold, style.italic, colour)
        spans += parse_markup(run, partial(source.icon, colour=colour.hex))
    return spans
