"""Lays out an SVG `<text>` element: on its baselines, in a text box, or along a path."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from pnp.drawing.geometry import Box, Matrix
from pnp.drawing.model import Flaw, Group
from pnp.drawing.paths import Path
from pnp.drawing.spans import Align, Run, Span, Step, TextStyle
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.text_pieces import Piece, pieces_of, rise_of, trimmed
from pnp.drawing.svg.text_style import baseline_shift, text_style
from pnp.drawing.svg.values import LARGEST, parse_box, parse_length, parse_path
from pnp.drawing.svg.vertical_text import (
    QUARTER_TURN,
    before_the_turn,
    is_mixed,
    vertical_mode,
)
from pnp.drawing.text import ALIGN_SHARE, text_box, text_line, text_width
from pnp.drawing.text_curve import Curve, text_on_curve
from pnp.drawing.text_icons import legible_icons
from pnp.drawing.typesetting.paragraphs import distinct
from pnp.drawing.typography import Typography

SMALLEST = 0.65
"""The share of its size to which text shrinks, unless `data-min-size` says otherwise."""

_ALIGN: dict[str, Align] = {
    **dict.fromkeys(["start", "top", "justify"], "start"),
    **dict.fromkeys(["middle", "center", "centre"], "middle"),
    **dict.fromkeys(["end", "right", "bottom"], "end"),
    "left": "left",
}
_SETTING = attrgetter("style", "rise", "turn", "move")
_NO_SIZE = ("auto", "0")
_FIRST_RIGHT_TO_LEFT = "\u0590"
_MIRRORED: dict[Align, Align] = {"start": "end", "end": "left"}

Outlines = Callable[[str | Element], Path]
"""Gives the outline of a shape, or of the one that a reference names."""


def draw_text(
    element: Element, style: Style, view: Box, typography: Typography, outline: Outlines
) -> Group:
    """Return a `<text>`, or an old Inkscape's `<flowRoot>`. A `ValueError` says what is wrong."""
    attributes, pieces = element.attributes, pieces_of(element, style)
    box, vertical = _box_of(element, style, view, typography, outline), vertical_mode(style)
    if box:  # a column has no foot, and its text does not shrink
        fitting = attributes if box.height < LARGEST else {"data-min-size": "100%"}
        text = _in_box(fitting, pieces, style, box, typography)
    elif not (paths := _paths_of(element)) and vertical and is_mixed(style):
        pieces = list(before_the_turn(pieces, typography))
        lines = _on_baselines(element, pieces, Box(0, 0, view.height, view.width), typography)
        return Group((Group(tuple(lines), QUARTER_TURN),))
    else:
        groups = list(_on_baselines(element, pieces, view, typography))
        groups += (_on_path(p, attributes, style, view, typography, outline) for p in paths)
        nodes = tuple(node for group in groups for node in group.children)
        text = Group(nodes, flaws=distinct(flaw for group in groups for flaw in group.flaws))
    if vertical:
        fault = f"writing-mode='{vertical}' is ignored in a box, on a path and if all is upright."
        return replace(text, flaws=(*text.flaws, Flaw(fault, fatal=False)))
    return text


def wraps(element: Element) -> bool:
    """Whether a text flows in a box."""
    own = element.attributes
    return "data-box" in own or bool(_frame(element)) or own.get("inline-size", "0") not in _NO_SIZE


def _paths_of(element: Element) -> list[Element]:
    return [child for child in element.elements() if child.tag == "textPath" and child.seen()]


def _box_of(
    element: Element, style: Style, view: Box, typography: Typography, outline: Outlines
) -> Box | None:
    """Return the box in which a text wraps, if it has one."""
    attributes = element.attributes
    if "data-box" in attributes:
        return parse_box(attributes["data-box"])
    if frame := _frame(element):
        return Box.around(outline(frame).points())
    if attributes.get("inline-size", "auto") != "auto" and (
        width := parse_length(attributes["inline-size"], view.width, style.font_size)
    ):
        return _column(attributes, style, width, view, typography)
    return None


def _frame(element: Element) -> str | Element | None:
    """Return the shape that text flows in, or the reference to it."""
    if element.tag == "flowRoot":
        regions = (child for child in element.elements() if child.tag == "flowRegion")
        return next((shape for region in regions for shape in region.elements()), None)
    reference = element.attributes.get("shape-inside", "none")
    return None if reference == "none" else reference


def _column(
    attributes: Mapping[str, str], style: Style, width: float, view: Box, typography: Typography
) -> Box:
    """Return a box without a foot, whose first baseline is the element's."""
    look, _ = text_style(style, typography)
    x, y = _moved(attributes, style, view, 0, 0)
    top = y - look.size * (look.leading + look.family.regular.cap_height) / 2
    align = _MIRRORED.get(look.align, look.align) if look.right_to_left else look.align
    return Box(x - abs(width) * ALIGN_SHARE[align], top, abs(width), LARGEST)


def _in_box(
    attributes: Mapping[str, str],
    pieces: list[Piece],
    style: Style,
    box: Box,
    typography: Typography,
) -> Group:
    pieces = trimmed(pieces)
    first, _ = text_style(pieces[0].style if pieces else style, typography)
    look = _box_style(first, style, attributes.get("data-paragraph-gap", "0"))
    spans, flaws = _spans(pieces, typography)
    vertical = _ALIGN.get(attributes.get("data-valign", ""), "start")
    block = text_box(spans, box, look, smallest=_smallest(attributes, look), vertical=vertical)
    return replace(block, flaws=flaws + block.flaws) if flaws else block


@lru_cache(maxsize=1024)
def _box_style(look: TextStyle, style: Style, gap: str) -> TextStyle:
    align = _ALIGN.get(style.text_align, style.text_anchor)
    if look.right_to_left and style.text_align != "right":
        align = _MIRRORED.get(align, align)
    ems = max(0, parse_length(gap, em=1))
    return look.replace(align=align, justified=style.text_align == "justify", paragraph_gap=ems)


def _smallest(attributes: Mapping[str, str], look: TextStyle) -> float:
    least = attributes.get("data-min-size")
    smallest = parse_length(least, look.size, look.size) if least else look.size * SMALLEST
    return max(smallest, look.size / 20)


def _on_baselines(
    element: Element, pieces: list[Piece], view: Box, typography: Typography
) -> Iterator[Group]:
    """Yield a group for each stretch that an `x` starts, as Inkscape's and Figma's lines do."""
    lines = [line for line in _lines(pieces, view) if trimmed(line[2])]
    for x, y, line in lines:
        spans, look, flaws = _line(line, view, typography)
        length = element.attributes.get("textLength") if len(lines) == 1 else None
        if length and (wanted := parse_length(length, view.width, look.size)) > 0:
            group = _to_length(spans, x, y, look, wanted, element.attributes.get("lengthAdjust"))
        else:
            group = text_line(spans, x, y, look)
        yield replace(group, flaws=flaws + group.flaws) if flaws else group


def _lines(pieces: list[Piece], view: Box) -> list[tuple[float, float, list[Piece]]]:
    """Return each line's x, y and pieces, which rise by as much as they have moved from that y."""
    lines: list[tuple[float, float, list[Piece]]] = [(0, 0, [])]
    y = 0.0
    for piece in pieces:
        x, baseline, line = lines[-1]
        if piece.move is None:
            line.append(piece.replace(rise=piece.rise + baseline - y))
            continue
        x, y = _moved(piece.move, piece.style, view, x, y)
        if "x" in piece.move or not trimmed(line):
            lines.append((x, y, []))
        else:
            line.append(piece)
    return lines


def _moved(
    move: Mapping[str, str], style: Style, view: Box, x: float, y: float
) -> tuple[float, float]:
    def read(name: str, whole: float, default: float = 0) -> float:
        return parse_length(move[name], whole, style.font_size) if name in move else default

    x, y = read("x", view.width, x), read("y", view.height, y)
    return x + read("dx", view.width), y + read("dy", view.height)


def _line(
    pieces: list[Piece], view: Box, typography: Typography
) -> tuple[list[Span], TextStyle, tuple[Flaw, ...]]:
    pieces = trimmed(pieces)
    look, _ = text_style(pieces[0].style, typography)
    spans, flaws = _spans(pieces, typography, view)
    if look.right_to_left:
        look = look.replace(align=_MIRRORED.get(look.align, look.align))
    return spans, look, flaws


def _to_length(
    spans: list[Span], x: float, y: float, look: TextStyle, length: float, how: str | None
) -> Group:
    """Return a line whose letters are spaced, or stretched, to a length."""
    width = text_width(spans, look)
    if how == "spacingAndGlyphs":
        line, share = text_line(spans, 0, y, look), length / (width or length)
        return Group((Group(line.children, Matrix(a=share, e=x)),), flaws=line.flaws)

    def spaced(style: TextStyle, by: float) -> TextStyle:
        return style.replace(tracking=style.tracking + by / style.size)

    def spread(by: float) -> tuple[list[Span], TextStyle]:
        return [
            span._replace(style=spaced(span.style, by))
            if isinstance(span, Run) and span.style
            else span
            for span in spans
        ], spaced(look, by)

    gaps = max(1, round((text_width(*spread(look.size)) - width) / look.size) - 1)
    spans, look = spread((length - width) / gaps)
    return text_line(spans, x, y, look)


def _on_path(
    element: Element,
    outer: Mapping[str, str],
    parent: Style,
    view: Box,
    typography: Typography,
    outline: Outlines,
) -> Group:
    own = {k: v for k, v in element.attributes.items() if k not in ("x", "y")}  # it can have none
    if "rotate" in outer:
        own.setdefault("rotate", outer["rotate"])
    element = replace(element, attributes=own)
    attributes, style = element.attributes, inherit(parent, element.attributes)
    path = (
        parse_path(attributes["path"])
        if "path" in attributes
        else outline(attributes.get("href", ""))
    )
    curve = Curve(path, backwards=attributes.get("side") == "right")
    # Along a path, x and dx move on, dy moves off it, and y means nothing.
    start = Piece(
        "",
        style,
        move={k: outer[k] for k in ("x", "dx", "dy") if len(outer.get(k, "").split()) == 1},
    )
    pieces = [
        piece.replace(move={k: v for k, v in piece.move.items() if k != "y"})
        if piece.move
        else piece
        for piece in (start, *pieces_of(element, style))
    ]
    offset = parse_length(attributes.get("startOffset", "0"), curve.length, style.font_size)
    groups = []
    for x, y, line in _lines(pieces, view):
        if trimmed(line):
            lowered = [
                piece.replace(rise=piece.rise + rise_of(element, parent) - y) for piece in line
            ]
            spans, look, flaws = _line(lowered, view, typography)
            group = text_on_curve(spans, curve, offset + x, look, _smallest(outer, look))
            groups.append(replace(group, flaws=flaws + group.flaws))
    nodes = tuple(node for group in groups for node in group.children)
    return Group(nodes, flaws=tuple(flaw for group in groups for flaw in group.flaws))


@lru_cache(maxsize=1024)
def kerning_of(pair: str, look: TextStyle) -> float:
    """Return how much wider two characters are together than apart, without their ligature."""
    if pair != pair.strip() or max(pair) >= _FIRST_RIGHT_TO_LEFT:
        return 0
    look = look.replace(features=(*look.features, ("liga", 0), ("clig", 0), ("calt", 0)))
    return text_width(pair, look) - sum(text_width(one, look) for one in pair)


def with_markup(text: str, style: Style, look: TextStyle, typography: Typography) -> list[Span]:
    keywords = dict(style.typography).get("data-keywords") != "no" and look.colour.opacity > 0
    marked = typography.spans(Run(text, style=look), look.colour, keywords)
    legible = ("data-icons", "legible") in style.typography
    return legible_icons(marked, look.colour) if legible else marked


def _spans(
    pieces: Sequence[Piece], typography: Typography, view: Box | None = None
) -> tuple[list[Span], tuple[Flaw, ...]]:
    """Return pieces with their markup applied. Moves count only on a baseline, given a `view`."""
    spans: list[Span] = []
    flaws: tuple[Flaw, ...] = ()
    for (style, rise, turn, move), alike in groupby(pieces, _SETTING):
        if move is not None:
            spans += [Step(_moved(move, style, view, 0, 0)[0]) for _ in alike] if view else []
            continue
        look, faults = text_style(style, typography)
        flaws += faults
        rise -= baseline_shift(style, look) if view else 0
        first, *rest = alike
        if view and first.before and spans:
            spans.append(Step(kerning_of(first.before + first.text, look)))
        if rise or turn:
            look = look.replace(rise=rise / look.size, turn=turn)
        text = "".join([piece.text for piece in (first, *rest)])
        marked = with_markup(text, style, look, typography)
        # An icon takes its size from the run before it.
        spans += (
            marked if not marked or isinstance(marked[0], Run) else [Run("", style=look), *marked]
        )
    return spans, distinct(flaws) if flaws else ()
