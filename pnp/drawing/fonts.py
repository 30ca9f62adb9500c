"""TrueType fonts: which characters they have, and where HarfBuzz puts each glyph of a word."""

import pathlib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from hashlib import sha256
from importlib import import_module
from typing import NamedTuple

import uharfbuzz

from pnp.drawing.geometry import Matrix
from pnp.drawing.paths import Path, Segment, joined, quadratic

# One glyph for each character keeps text searchable, and lining figures read best on pieces.
_FEATURES = {"liga": False, "clig": False, "calt": False, "lnum": True}

_NARROWEST_SPACE = 0.22
"""In ems. Some text faces set words closer than can be read at the size of a card."""


class Glyph(NamedTuple):
    """A glyph's number in its font and its place, in ems from the start of the baseline."""

    number: int
    x: float
    y: float = 0


class Word(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: float
    """In ems."""


class Font:
    """One weight and slant of a typeface. Nothing is read until it is needed."""

    def __init__(self, file: pathlib.Path) -> None:
        self.file = file
        self._words: dict[str, Word] = {}
        self._outlines: dict[int, Path] = {}

    @cached_property
    def _font(self) -> uharfbuzz.Font:
        return uharfbuzz.Font(uharfbuzz.Face(self.file.read_bytes()))

    @cached_property
    def fingerprint(self) -> str:
        """Of the file's contents, since names are not unique."""
        return sha256(self.file.read_bytes()).hexdigest()[:8]

    @cached_property
    def _em(self) -> int:
        return int(self._font.face.upem)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self._font.face.unicodes))

    @cached_property
    def cap_height(self) -> float:
        capital = self._font.get_nominal_glyph(ord("H"))
        extents = self._font.get_glyph_extents(capital) if capital else None
        return extents.y_bearing / self._em if extents and extents.y_bearing > 0 else 0.7

    def shape(self, word: str) -> Word:
        """Words are shaped one by one and remembered, since a deck repeats most of them."""
        if word not in self._words:
            self._words[word] = self._shape(word) if word else Word((), 0)
        return self._words[word]

    def glyphs(self, text: str, tracking: float = 0) -> Word:
        """A line of words, with `tracking` ems added after every glyph."""
        if not tracking and " " not in text:
            return self.shape(text)
        glyphs: list[Glyph] = []
        pen = 0.0
        for part in _words_and_spaces(text):
            word = self.shape(part)
            for n, (number, x, y) in enumerate(word.glyphs):
                glyphs.append(Glyph(number, pen + x + n * tracking, y))
            pen += word.width + tracking * len(word.glyphs)
        return Word(tuple(glyphs), pen)

    def outline(self, glyph: int) -> Path:
        """A glyph one em high, with y down."""
        if glyph not in self._outlines:
            pen = _Pen()
            self._font.draw_glyph_with_pen(glyph, pen)
            to_ems = Matrix(a=1 / self._em, d=-1 / self._em)
            self._outlines[glyph] = Path(tuple(pen.segments)).transformed(to_ems)
        return self._outlines[glyph]

    def outlines(self, text: str, tracking: float = 0) -> Path:
        return joined(
            self.outline(number).transformed(Matrix(e=x, f=y))
            for number, x, y in self.glyphs(text, tracking).glyphs
        )

    def _shape(self, word: str) -> Word:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(word)
        buffer.language = "en"  # or HarfBuzz asks the locale, and output differs by machine
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, _FEATURES)
        glyphs, pen, em = [], 0, self._em
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(info.codepoint, (pen + place.x_offset) / em, -place.y_offset / em))
            pen += place.x_advance
        return Word(tuple(glyphs), max(pen / em, _NARROWEST_SPACE * word.isspace()))


def _words_and_spaces(text: str) -> list[str]:
    return [part for word in text.split(" ") for part in (" ", word)][1:]


class _Pen:
    """Takes down an outline as HarfBuzz dictates it."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("M", point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("L", point))

    def qCurveTo(self, handle: tuple[float, float], end: tuple[float, float]) -> None:
        x, y = self.segments[-1][1][-2:]
        self.segments.append(quadratic((x, y), handle, end))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.segments.append(("C", tuple(n for point in points for n in point)))

    def closePath(self) -> None:
        self.segments.append(("Z", ()))


@cache
def font_at(file: pathlib.Path) -> Font:
    return Font(file)


@dataclass(frozen=True, eq=False)
class Family:
    """The four styles of a typeface, and the family that supplies characters that it lacks."""

    regular: Font
    bold: Font
    italic: Font
    bold_italic: Font
    fallback: "Family | None" = None

    def font(self, bold: bool = False, italic: bool = False) -> Font:
        if bold:
            return self.bold_italic if italic else self.bold
        return self.italic if italic else self.regular

    def font_with(self, character: str, bold: bool, italic: bool) -> Font | None:
        for font in (self.font(bold, italic), self.regular):
            if character in font.characters:
                return font
        return self.fallback.font_with(character, bold, italic) if self.fallback else None


def _bundled(package: str, name: str, styles: str, fallback: Family | None = None) -> Family:
    folder = import_module(package).ROOT / "files"
    regular, bold, italic, both = (font_at(folder / f"{name}-{s}.ttf") for s in styles.split())
    return Family(regular, bold, italic, both, fallback)


_CARDO = _bundled("fontpkg_cardo", "Cardo", "Regular Bold Italic Bold")
SANS = _bundled("fontpkg_alegreya_sans", "AlegreyaSans", "Regular Bold Italic BoldItalic", _CARDO)
SERIF = replace(_CARDO, fallback=SANS)
DISPLAY = _bundled("fontpkg_marcellus", "Marcellus", "Regular " * 4, SERIF)

FAMILIES = {
    "alegreya sans": SANS,
    "sans-serif": SANS,
    "cardo": SERIF,
    "serif": SERIF,
    "marcellus": DISPLAY,
}
"""The bundled families, by the names that a template may use."""
