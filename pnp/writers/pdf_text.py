"""Sets `Text` as real, searchable PDF text in embedded fonts, kerned as HarfBuzz kerned it."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from pnp.drawing.fonts import Font
from pnp.drawing.model import Text
from pnp.errors import InputError
from pnp.writers.reuse import number

_WORDS = re.compile(r" *[^ ]+| +")
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(32), *range(127, 256), *b"()\\")}


class _Character(NamedTuple):
    code: str
    """What shows it within a TJ array."""
    glyph: int | None
    width: float
    """In thousandths of an em."""


@cache
def embedded(font: Font) -> Any:
    """reportlab's twin of a font."""
    name = font.fingerprint
    with _blaming(font):
        twin: Any = TTFont(name, str(font.file), asciiReadable=False)
    # The glyphs are read only when the document is saved, with no word of whose they are.
    twin.face.makeSubset = _blaming(font)(twin.face.makeSubset)
    # reportlab takes fonts with the same PostScript name for one font.
    twin.face.name += f"-{name}".encode()
    # It knows no OpenType features either, so it is told which glyphs the lining figures are.
    for digit in font.characters & set("0123456789"):
        (glyph, *_), width = font.shape(digit)
        twin.face.charToGlyph[ord(digit)] = glyph.number
        twin.face.charWidths[ord(digit)] = 1000 * width
    pdfmetrics.registerFont(twin)
    return twin


@contextmanager
def _blaming(font: Font) -> Iterator[None]:
    try:
        yield
    except (TTFError, struct.error, ArithmeticError, AssertionError, LookupError, ValueError):
        fault = "it is damaged, or its maker forbids that"
        raise InputError(f"{font.file} cannot be embedded: {fault}.") from None


class Typesetter:
    """Turns text in one font into PDF operators, for one document.

    reportlab embeds a font in subsets of 256 characters. The first is the one in use, and a
    character from another switches there and back.
    """

    def __init__(self, font: Font, canvas: Canvas) -> None:
        self._font, self._twin = font, embedded(font)
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._word, self._character = cache(self._encode_word), cache(self._encode_character)
        self._intricate: set[str] = set()
        """Words that PDF text cannot show, such as those with stacked accents or Indic letters."""
        self._first_subset = self._subset(0)

    def operators(self, text: Text) -> tuple[bool, str]:
        """Whether PDF text can show `text`, and the operators that set it.

        If it cannot, the operators set it unseen, to be searched, and the caller draws its outline.
        """
        words = _WORDS.findall(text.string)
        codes = "".join(map(self._word, words)).replace(")(", "")
        plain = self._intricate.isdisjoint(words)
        size, tracking, x, y = map(number, (text.size, text.tracking, text.x, text.y))
        state = f"{tracking} Tc {0 if plain else 3} Tr {size} 0 0 -{size} {x} {y} Tm"
        return plain, f"BT {state} {self._first_subset}{codes}]TJ ET" if words else ""

    def _encode_word(self, word: str) -> str:
        glyphs, width = self._font.glyphs(word)
        characters = list(map(self._character, word))
        unshaped = [(character.glyph, 0) for character in characters]
        if [(glyph.number, glyph.y) for glyph in glyphs] != unshaped or glyphs[0].x:
            self._intricate.add(word)
            return "".join(character.code for character in characters)
        ends = [*[glyph.x for glyph in glyphs[1:]], width]
        return "".join(
            [
                f"{character.code}{round(character.width - 1000 * (end - glyph.x)) or ''}"
                for character, glyph, end in zip(characters, glyphs, ends, strict=True)
            ]
        )

    def _encode_character(self, character: str) -> _Character:
        ((subset, byte),) = self._twin.splitString(character, self._document)
        code = f"({byte.decode('latin-1').translate(_ESCAPES)})"
        if subset:
            code = f"]TJ {self._subset(subset)}{code}]TJ {self._first_subset}"
        face = self._twin.face
        return _Character(
            code, face.charToGlyph.get(ord(character)), face.getCharWidth(ord(character))
        )

    def _subset(self, index: int) -> str:
        """The operators that choose a subset and open an array of text."""
        return f"{self._twin.getSubsetInternalName(index, self._document)} 1 Tf["
