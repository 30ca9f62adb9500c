"""Turns a line into nodes of the drawing model: runs of glyphs, icons and outlines."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from pnp.drawing.geometry import Box, Matrix, rotate, translate
from pnp.drawing.model import Art, Group, Node, Shape, Stroke, Text
from pnp.drawing.paths import rectangle
from pnp.drawing.typesetting.direction import left_to_right
from pnp.drawing.typesetting.font import Font
from pnp.drawing.typesetting.lines import Line
from pnp.drawing.typesetting.shaping import Word, gap, letters
from pnp.drawing.typesetting.units import ICON_HEIGHT, ICON_MARGIN, Bit, Pen


class GlyphRun(Struct, frozen=True):
    """Words that one pen sets, from left to right, or an icon. The width is in the block's ems."""

    pen: Pen
    content: tuple[Word, ...] | Art
    width: float
    string: str = ""
    stretch: float = 0
    """What justification added at each gap."""


class Layers(Struct, frozen=True):
    """Outlines that go behind letters go behind all of them, or they would cut into neighbours."""

    behind: list[Node]
    front: list[Node]

    def nodes(self) -> tuple[Node, ...]:
        return (*self.behind, *self.front)


def runs_of(line: Line, width: float = 0) -> list[GlyphRun]:
    """Return a line's runs from left to right, justified if there is a `width`."""
    if not line.units:
        return []
    *others, last = line.units
    stretch = (width - line.width) / len(others) if others and width > line.width else 0
    pen = last.pen
    if pen and not pen.level and not stretch and {unit.pen for unit in others} <= {pen}:
        words = [word for unit in others for word in unit.words]
        words += last.words[: len(last.bits)]
        return [GlyphRun(pen, tuple(words), line.width, "".join([word.text for word in words]))]
    bits: list[Bit] = []
    for unit in others:
        bits += unit.bits + unit.spaces
        if stretch and bits:
            bits.append(Bit(gap(stretch / bits[-1].pen.scale), stretch, bits[-1].pen))
    runs = list(joined_bits([*bits, *last.bits], stretch))
    return left_to_right(runs, [run.pen.level for run in runs])


def joined_bits(bits: Iterable[Bit], stretch: float = 0) -> Iterator[GlyphRun]:
    """Yield a run for each stretch of bits that one pen sets, in reading order."""
    for (pen, _), alike in groupby(bits, lambda bit: (bit.pen, isinstance(bit.content, Word))):
        group = list(alike)
        words = [bit.content for bit in group if isinstance(bit.content, Word)]
        if words:
            width, string = sum(bit.width for bit in group), "".join(word.text for word in words)
            yield GlyphRun(pen, tuple(words[:: -1 if pen.level % 2 else 1]), width, string, stretch)
        yield from (GlyphRun(pen, b.content, b.width) for b in group if isinstance(b.content, Art))


def place(run: GlyphRun, x: float, y: float, size: float, layers: Layers) -> None:
    """Add a run that starts at x on the baseline y, in a block whose type has `size`."""
    style = run.pen.style
    y -= style.rise * style.size * size
    if not style.turn:
        _place_upright(run, x, y, size, layers)
        return
    for letter in letters_of(run):
        at = translate(x, y) @ rotate(style.turn)
        if style.upright:
            at @= translate(-letter.width * size / 2, run.pen.font.top * run.pen.scale * size)
        place_turned(letter, at, size, layers)
        x += letter.width * size


def letters_of(run: GlyphRun) -> Iterator[GlyphRun]:
    """Yield a run for each cluster, from left to right."""
    if isinstance(run.content, Art):
        yield run
        return
    for word in run.content:
        for letter in letters(word):
            yield GlyphRun(run.pen, (letter,), letter.width * run.pen.scale, letter.text)


def place_turned(run: GlyphRun, at: Matrix, size: float, layers: Layers) -> None:
    """Add a run that starts at the origin of a transform."""
    own = Layers([], [])
    _place_upright(run, 0, 0, size, own)
    for layer, nodes in ((layers.behind, own.behind), (layers.front, own.front)):
        layer += [Group(tuple(nodes), at)] if nodes else []


def _place_upright(run: GlyphRun, x: float, y: float, size: float, layers: Layers) -> None:
    pen, content, string, stretch = run.pen, run.content, run.string, run.stretch
    style, width, size = pen.style, run.width * size, pen.scale * size
    if isinstance(content, Art):
        high, margin = ICON_HEIGHT * size, ICON_MARGIN * size
        top = y - (size * style.family.regular.cap_height + high) / 2
        layers.front.append(content.within(Box(x + margin, top, width - 2 * margin, high)))
        return
    if not string and not pen.rules:
        return
    settings = f"{pen.settings}+{stretch:.3f}" if stretch else pen.settings
    text = Text(
        string,
        x,
        y,
        width,
        pen.font,
        size,
        style.colour,
        style.tracking,
        content,
        pen.rules,
        settings,
    )
    layers.front.append(text)
    if pen.font.coloured and style.colour.opacity:
        layers.front.extend(_pictures(text))
    if style.stroke:
        hidden = style.stroke_behind and style.colour.opacity == 1
        edges = _edges(text, style.stroke, hidden)
        (layers.behind if style.stroke_behind else layers.front).extend(edges)


def _edges(text: Text, stroke: Stroke, hidden: bool) -> Iterator[Node]:
    """Yield the outline of each letter. `hidden` says that the letters will cover its inside."""
    for number, x, y in text.glyphs():
        if edge := _edge(text.font, number, text.size, stroke, hidden):
            yield Group((edge,), translate(text.x + x * text.size, text.y + y * text.size))
    yield from (Shape(rectangle(box), stroke=stroke) for box in text.rule_boxes())


@lru_cache(maxsize=4096)
def _edge(font: Font, glyph: int, size: float, stroke: Stroke, hidden: bool) -> Group | None:
    """Return one node for all uses of a letter, so that the writers store it once."""
    if font.is_picture(glyph) or not (path := font.outline(glyph) if hidden else font.edge(glyph)):
        return None
    return Group((Shape(path.transformed(Matrix(a=size, d=size)), stroke=stroke),))


def _pictures(text: Text) -> Iterator[Node]:
    from pnp.drawing.typesetting.colour_glyphs import glyph_picture

    for number, x, y in text.glyphs():
        if text.font.is_picture(number):
            at = Matrix(text.size, 0, 0, text.size, text.x + x * text.size, text.y + y * text.size)
            yield Group((glyph_picture(text.font, number, text.colour),), at)
