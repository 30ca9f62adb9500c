"""Turns the characters between two line breaks into shaped, measured glyphs."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from unicode_segmentation_rs import graphemes

from pnp.drawing.fonts import Family
from pnp.drawing.immutable import immutable
from pnp.drawing.model import Art, Flaw
from pnp.drawing.spans import Run, TextStyle
from pnp.drawing.symbols import SYMBOLS, symbol
from pnp.drawing.typesetting.fallback import family_around, font_flaws, font_for, missing
from pnp.drawing.typesetting.font import Font, Rule
from pnp.drawing.typesetting.scripts import CJK, script_of
from pnp.drawing.typesetting.shaping import Shaping, Word, gap, shape
from pnp.drawing.typesetting.typeface import FontStyle, Typeface

ICON_HEIGHT = 1.05
ICON_MARGIN = 0.04

_SMALL_CAPITALS = 0.75
"""The size of capitals that stand in for small capitals which a font lacks."""
_CAPS_FEATURES = {"small-caps": ("smcp",), "all-small-caps": ("smcp", "c2sc")}
UNSEEN = {
    **dict.fromkeys(map(ord, "\xad\u061c\u200b\u200e\u200f\u2060\ufeff")),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xFDD0, 0xFDD8)]),
    0xA0: " ",
}
"""These have settled the breaks and the direction by the time that a word is shaped."""


@immutable
class Pen:
    """What the glyphs of one run have in common. Neighbours with the same pen are joined."""

    style: TextStyle
    font: Font
    scale: float
    """Its size as a share of the block's."""
    level: int
    rules: tuple[Rule, ...]
    settings: str


class Bit(Struct, frozen=True):
    """Characters in one font, or one icon. Widths are in ems of the block's size."""

    content: Word | Art
    width: float
    pen: Pen


class Piece(Struct, frozen=True):
    """Characters in one style and direction, an icon, or a step along the line."""

    setter: "Setter"
    content: str | Art | float
    level: int = 0
    before: str = ""
    after: str = ""


class Unit(Struct, frozen=True):
    """What stays together on a line, and the spaces that follow it."""

    bits: tuple[Bit, ...]
    width: float
    spaces: tuple[Bit, ...]
    gap: float
    """The width of the spaces."""
    flaws: tuple[Flaw, ...]
    pieces: tuple[Piece, ...]
    pen: Pen | None
    """Set if it serves for all of the unit, which is then its `words`."""
    words: tuple[Word, ...]


class Writing(NamedTuple):
    """What a block's characters say of it: its language, and a letter of its main script."""

    language: str = ""
    letter: str = ""


class Setter:
    """Sets words in one style, whose size is a share of the block's, and remembers them."""

    def __init__(self, style: TextStyle) -> None:
        self.style = style
        weight = max(style.font.weight, 700) if style.bold else style.font.weight
        self._wanted: FontStyle = style.font._replace(weight=weight, italic=style.italic)
        self.usual = style.family.named[0].font(self._wanted)
        self._usual_flaws = tuple(font_flaws(style.family.named[0], self.usual, style.family))
        self._simple = set() if style.caps else _simple_characters(style.family, self._wanted)
        self.unit = lru_cache(maxsize=1 << 13)(self._unit)
        self.space = lru_cache(maxsize=64)(self._space)
        self.bits = lru_cache(maxsize=1 << 13)(self._bits)
        self._pen = cache(self._new_pen)
        self._shaping = cache(self._new_shaping)
        self._font_for = lru_cache(maxsize=1 << 13)(self._choose_font)

    def _unit(self, text: str) -> Unit:
        pieces = (Piece(self, text),)
        letters = text.removesuffix(" ")
        if not letters or " " in letters or not self._simple.issuperset(letters):
            return unit_of(pieces)
        # Most new words are of letters that have been met, and need no more than this.
        word = shape(self.usual, letters, self._shaping(_ascii_script(letters), False, 0), "", "")
        pen, flaws = self._pen(self.usual, 0), self._usual_flaws
        bit = Bit(word, word.width * pen.scale, pen)
        if letters == text:
            return Unit((bit,), bit.width, (), 0, flaws, pieces, pen, (word,))
        space = self.space(1, self.usual, 0)
        if space.pen is not pen or not isinstance(space.content, Word):
            return unit_of(pieces)
        return Unit(
            (bit,), bit.width, (space,), space.width, flaws, pieces, pen, (word, space.content)
        )

    def icon(self, art: Art, level: int) -> Bit:
        width = ICON_HEIGHT * art.view.width / art.view.height + 2 * ICON_MARGIN
        return Bit(art, width * self.style.size, self._pen(self.usual, level))

    def step(self, width: float, level: int) -> Bit:
        return Bit(gap(width / self.style.size), width, self._pen(self.usual, level))

    def space_font(self, last: Bit | None) -> Font:
        """Return the font for spaces after a word: its own, if that lets the run go on."""
        if last and isinstance(last.content, Word) and last.content.text[-1:] >= "\u0590":
            script = script_of(last.content.text[0])
            return last.pen.font if script and last.pen.style is self.style else self.usual
        return self.usual

    def _space(self, count: int, font: Font, level: int) -> Bit:
        font = font if font.has(" ") else self._spacing_font()
        return self._shaped(" " * count, font, "", False, level)

    def _spacing_font(self) -> Font:
        return self.usual if self.usual.has(" ") else TextStyle(1).family.regular

    def _bits(
        self, text: str, level: int, before: str, after: str
    ) -> tuple[tuple[Bit, ...], tuple[Flaw, ...]]:
        if text and not before and self._simple.issuperset(text):
            bit = self._shaped(text, self.usual, _ascii_script(text), False, level, before, after)
            return (bit,), self._usual_flaws
        bits: list[Bit] = []
        flaws: list[Flaw] = []
        for (found, script, small), group in groupby(self._letters(text, before), itemgetter(0)):
            letters = [letter for _, letter in group]
            if found:
                flaws += font_flaws(found[0], found[1], self.style.family)
                run = "".join(letters)
                if found[1] is self.usual and run.isascii() and not self.style.caps:
                    self._simple.update(run)
                bits.append(self._shaped(run, found[1], script, small, level, before, after))
                continue
            drawn = [symbol(c[0], self.style.colour) for c in letters if c[0] in SYMBOLS]
            bits += [self.icon(art, level) for art in drawn]
            flaws += [missing(letter) for letter in letters if letter[0] not in SYMBOLS]
        return tuple(bits), tuple(flaws)

    def _letters(
        self, text: str, before: str
    ) -> Iterator[tuple[tuple[tuple[Typeface, Font] | None, str, bool], str]]:
        """Yield each letter's font, script and need of imitated small capitals, and the letter."""
        letters = text if text.isascii() else graphemes(text, True)
        script = next(filter(None, map(script_of, text + before)), "")
        found, caps = None, self.style.caps
        for letter in letters:
            script = script_of(letter[0]) or script
            found = self._font_for(letter, found and found[0])
            small = bool(caps and found) and self._imitates(letter, found)
            yield (found, "Hani" if script in CJK - {"Hang"} else script, small), letter

    def _imitates(self, letter: str, found: tuple[Typeface, Font] | None) -> bool:
        capital = self.style.caps == "all-small-caps" and letter.isupper()
        feature = "smcp" if letter.islower() else "c2sc" if capital else None
        return bool(found and feature and feature not in found[1].features)

    def _choose_font(self, letter: str, before: Typeface | None) -> tuple[Typeface, Font] | None:
        if letter.isspace() and letter.isprintable() and not self.usual.has(" "):
            return self.style.family.named[0], self._spacing_font()
        return font_for(letter, self.style.family, self._wanted, before)

    def _shaped(
        self, text: str, font: Font, script: str, small: bool, level: int, *context: str
    ) -> Bit:
        pen = self._pen(font, level, small) if small else self._pen(font, level)
        word = shape(font, text, self._shaping(script, small, level), *context)
        return Bit(word, word.width * pen.scale, pen)

    def _new_shaping(self, script: str, small: bool, level: int) -> Shaping:
        style = self.style
        caps = tuple((tag, 1) for tag in _CAPS_FEATURES.get(style.caps, ()) if not small)
        share = style.size / (style.size * (_SMALL_CAPITALS if small else 1))
        spacing = style.tracking * share, style.word_spacing * share
        return Shaping(
            script, style.language, level % 2 == 1, caps + style.features, *spacing, small
        )

    def _new_pen(self, font: Font, level: int, small: bool = False) -> Pen:
        style, share = self.style, _SMALL_CAPITALS if small else 1
        rules = tuple((y / share, thick / share) for y, thick in map(self.usual.rule, style.lines))
        settings = (
            style.features,
            style.caps,
            style.word_spacing,
            style.lines,
            style.language,
            level,
        )
        return Pen(style, font, style.size * share, level, rules, repr(settings) * any(settings))


@lru_cache(maxsize=256)
def _simple_characters(family: Family, style: FontStyle) -> set[str]:
    """Return the set of ASCII characters met so far that need nothing but the usual font."""
    return set()


def _ascii_script(text: str) -> str:
    return "Latn" if text.lower() != text.upper() else ""


def setter_for(run: Run, block: TextStyle, writing: Writing) -> Setter:
    return _setter_of(run[1:], block, writing)


@lru_cache(maxsize=1024)
def _setter_of(look: tuple[object, ...], block: TextStyle, writing: Writing) -> Setter:
    run = Run("", *look)  # type: ignore[arg-type]
    own = run.style or block
    return _setter(
        own.replace(
            size=own.size / block.size,
            colour=run.colour or own.colour,
            bold=run.bold or own.bold,
            italic=run.italic != own.italic,
            lines=(*own.lines, "line-through") if run.struck else own.lines,
            caps="small-caps" if run.small_caps else own.caps,
            language=own.language or writing.language,
            family=family_around(writing.letter, own.family) if writing.letter else own.family,
            # The rest belong to the block, and would only keep equal setters apart.
            align="start",
            leading=1,
        )
    )


_setter = lru_cache(maxsize=256)(Setter)


def unit_of(pieces: Sequence[Piece]) -> Unit:
    bits: list[Bit] = []
    spaces: list[Bit] = []
    flaws: list[Flaw] = []
    for piece in pieces:
        setter, content, level, blanks = piece.setter, piece.content, piece.level, 0
        if isinstance(content, str):
            word = content.rstrip(" ")
            blanks = len(content) - len(word)
            new, faults = setter.bits(word.translate(UNSEEN), level, piece.before, piece.after)
            flaws += faults
        elif isinstance(content, Art):
            new = (setter.icon(content, level),)
        else:
            new = (setter.step(content, level),)
        if new:
            bits += [*spaces, *new]
            spaces.clear()
        if blanks:
            spaces.append(
                setter.space(blanks, setter.space_font(bits[-1] if bits else None), level)
            )
    whole = bits + spaces
    words = tuple([bit.content for bit in whole if isinstance(bit.content, Word)])
    alike = bits and len(words) == len(whole) and len({bit.pen for bit in whole}) == 1
    width, spacing = sum([bit.width for bit in bits]), sum([bit.width for bit in spaces])
    pen = bits[0].pen if alike else None
    return Unit(tuple(bits), width, tuple(spaces), spacing, tuple(flaws), tuple(pieces), pen, words)
