"""Cuts spans into measured words, finding a font for each character."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from pnp.drawing.colours import Colour
from pnp.drawing.fonts import Family, Font
from pnp.drawing.model import Art, Flaw
from pnp.drawing.spans import Run, Span, TextStyle
from pnp.drawing.symbols import SYMBOLS, symbol

ICON_HEIGHT = 1.05
ICON_MARGIN = 0.04

# A line may end at spaces, after a hyphen or dash between letters, and between ideographs.
_BREAKS = re.compile(r"(\n| +|(?<=[^\W\d_][-–—])(?=[^\W\d_]{2})|(?<=[㐀-鿿。、])(?=[㐀-鿿]))")
_SPACES = str.maketrans({"\t": " ", "\r": "\n", "\v": "\n", "\u2028": "\n", "\u2029": "\n"})
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufe0e\ufe0f\ufeff]")


class Bit(NamedTuple):
    """Characters in one font, or one icon. Widths are in ems."""

    content: str | Art
    width: float
    font: Font | None = None
    colour: Colour | None = None


class Unit(NamedTuple):
    """What stays together on a line, with the space that comes before it."""

    bits: tuple[Bit, ...]
    width: float
    space: Bit | None


class Words(NamedTuple):
    paragraphs: list[list[Unit]]
    flaws: tuple[Flaw, ...]


def measure(spans: Iterable[Span], style: TextStyle) -> Words:
    paragraphs: list[list[Unit]] = [[]]
    flaws: list[Flaw] = []
    space: Bit | None = None
    joins = False  # whether the next bits continue the last unit, as in **bold**ly
    for token, bits, faults in _tokens(spans, style):
        flaws += faults
        units = paragraphs[-1]
        if token == "\n":
            paragraphs.append([])
            space, joins = None, False
        elif not token or token[0] == " ":
            space, joins = (bits[0] if bits else None), False
        else:
            if joins:
                before, _, space = units.pop()
                bits = before + bits
            width = bits[0].width if len(bits) == 1 else sum(bit.width for bit in bits)
            units.append(Unit(bits, width, space))
            space, joins = None, True
    return Words(paragraphs, tuple(dict.fromkeys(flaws)))


_Token = tuple[str, tuple[Bit, ...], tuple[Flaw, ...]]


def _tokens(spans: Iterable[Span], style: TextStyle) -> Iterator[_Token]:
    """Words, spaces, line ends and (as empty strings) other places where a line may end."""
    for span in spans:
        if not isinstance(span, Run):
            yield "icon", (_icon(span),), ()
            continue
        text = span.text.replace("\r\n", "\n").translate(_SPACES)
        text = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
        bold, italic = span.bold or style.bold, span.italic != style.italic
        look = (style.family, bold, italic, span.colour or style.colour, style.tracking)
        parts = [part for n, part in enumerate(_BREAKS.split(text)) if part or n % 2]
        yield from map(_lexicon(*look), parts)


@lru_cache(maxsize=256)
def _lexicon(*look: Any) -> Callable[[str], _Token]:
    """Remembers the words of one look, so that only the word is looked up each time."""
    return lru_cache(maxsize=1 << 13)(partial(_token, *look))


def _token(
    family: Family, bold: bool, italic: bool, colour: Colour, tracking: float, text: str
) -> _Token:
    if text == "\n":
        return text, (), ()
    bits: list[Bit] = []
    flaws = [_right_to_left(c) for c in text if unicodedata.bidirectional(c) in ("R", "AL")]
    for font, run in groupby(text, lambda character: family.font_with(character, bold, italic)):
        part = "".join(run)
        if font:
            bits.append(Bit(part, font.glyphs(part, tracking).width, font, colour))
        else:
            bits += [_icon(symbol(c, colour)) for c in part if c in SYMBOLS]
            flaws += [] if flaws else [_no_glyph(c) for c in part if c not in SYMBOLS]
    return text, tuple(bits), tuple(flaws)


def _icon(art: Art) -> Bit:
    return Bit(art, ICON_HEIGHT * art.view.width / art.view.height + 2 * ICON_MARGIN)


def _right_to_left(character: str) -> Flaw:
    script = unicodedata.name(character, "this").split()[0].title()
    return Flaw(f"{script} runs right to left, which pnp cannot set. Supply it as a picture.")


def _no_glyph(character: str) -> Flaw:
    shown = f"'{character}' " if character.isprintable() else ""
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return Flaw(
        f"no font has {shown}({name}). Replace it, or put a .ttf font that has it in the "
        "'fonts' folder beside this file."
    )
