"""Sets `Text` as real, searchable PDF text in embedded fonts, kerned as HarfBuzz kerned it."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from pnp.drawing.fonts import Font
from pnp.drawing.model import Text
from pnp.errors import InputError
from pnp.writers.reuse import numbers

_WORDS = re.compile(r" *[^ ]+| +")
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(32), *range(127, 256), *b"()\\")}

_Part = tuple[str, str]
"""The PDF name of a subset of a font, and the insides of a TJ array in it."""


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
    """Turns text into PDF operators for one document."""

    def __init__(self, canvas: Canvas) -> None:
        self._document = canvas._doc  # type: ignore[attr-defined]
        self._words: dict[Font, dict[str, tuple[bool, list[_Part]]]] = defaultdict(dict)

    def operators(self, text: Text) -> tuple[bool, str]:
        """Whether PDF text can show `text`, and the operators that set it.

        If it cannot, as with stacked accents or Indic scripts, the operators set it unseen, to be
        searched, and the caller draws its outline.
        """
        plain, subset, shown = True, "", []
        known = self._words[text.font]
        for word in _WORDS.findall(text.string):
            if word not in known:
                known[word] = self._encode(text.font, word)
            simple, parts = known[word]
            plain &= simple
            for name, codes in parts:
                if name != subset:
                    shown.append(f"{']TJ' if subset else ''} {name} 1 Tf[")
                    subset = name
                shown.append(codes)
        place = numbers((text.size, 0, 0, -text.size, text.x, text.y))
        state = f"{numbers([text.tracking])} Tc {0 if plain else 3} Tr"
        body = "".join(shown).replace(")(", "")
        return plain, f"BT {state} {place} Tm{body}]TJ ET" if subset else ""

    def _encode(self, font: Font, word: str) -> tuple[bool, list[_Part]]:
        twin = embedded(font)
        glyphs, width = font.glyphs(word)
        plain = [(glyph.number, glyph.y) for glyph in glyphs] == [
            (twin.face.charToGlyph.get(ord(character)), 0) for character in word
        ] and not (glyphs and glyphs[0].x)
        ends = [*(glyph.x for glyph in glyphs[1:]), width]
        parts: list[_Part] = []
        for n, character in enumerate(word):
            ((subset, code),) = twin.splitString(character, self._document)
            name = twin.getSubsetInternalName(subset, self._document)
            advance = 1000 * (ends[n] - glyphs[n].x) if plain else None
            kern = 0 if advance is None else round(twin.face.getCharWidth(ord(character)) - advance)
            codes = f"({code.decode('latin-1').translate(_ESCAPES)}){kern or ''}"
            if parts and parts[-1][0] == name:
                codes = parts.pop()[1] + codes
            parts.append((name, codes))
        return plain, parts
