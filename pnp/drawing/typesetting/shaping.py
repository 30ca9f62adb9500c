"""Shapes a word with HarfBuzz: ligatures, joining, marks and kerning."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz
from msgspec import Struct

from pnp.drawing.typesetting.font import Font
from pnp.drawing.typesetting.scripts import JOINED

Features = tuple[tuple[str, int], ...]
_Placed = tuple[int, tuple[int, int, int, int]]
"""A glyph's number, and its x and y offsets and advances, in the font's units."""
_Key = tuple[str, tuple[_Placed, ...]]
"""A cluster's text and glyphs."""

_USUAL = {"lnum": 1}
"""Lining figures read best on pieces."""
_START, _NUMBER, _POSITION, _WIDTH = map(attrgetter, ("cluster", "codepoint", "position", "width"))
_NO_LIGATURES = {"liga": 0, "clig": 0}
NARROWEST_SPACE = 0.22
"""In ems. Some text faces set words closer than can be read at the size of a card."""


class Glyph(NamedTuple):
    """A glyph's number in its font, and its place in ems."""

    number: int
    x: float
    y: float


class Cluster(Struct, frozen=True, eq=False):
    """Characters and the glyphs that show them, which cannot be taken apart."""

    text: str
    glyphs: tuple[Glyph, ...]
    advance: float
    width: float
    """The advance, with the kerning that its neighbour adds."""


class Word(Struct, frozen=True, eq=False):
    """Shaped characters, with their clusters from left to right. Words compare by identity."""

    text: str
    clusters: tuple[Cluster, ...]
    width: float
    right_to_left: bool = False


class Shaping(NamedTuple):
    """All that decides a word's glyphs, apart from its font."""

    script: str = ""
    language: str = ""
    right_to_left: bool = False
    features: Features = ()
    tracking: float = 0
    word_spacing: float = 0
    capitals: bool = False
    """Whether to show capitals, while the text stays as it was typed."""


def glyphs_of(words: Iterable[Word]) -> Iterator[Glyph]:
    """Yield each glyph with its place in ems from the start."""
    start = 0.0
    for word in words:
        pen = start
        for cluster in word.clusters:
            yield from (Glyph(number, pen + x, y) for number, x, y in cluster.glyphs)
            pen += cluster.width
        start += word.width


@lru_cache(maxsize=256)
def gap(width: float) -> Word:
    """Return a word that only moves the pen."""
    return Word("", (), width)


@lru_cache(maxsize=1024)
def letters(word: Word) -> list[Word]:
    """Return each cluster as a word of its own."""
    return [
        Word(cluster.text, (cluster,), cluster.width, word.right_to_left)
        for cluster in word.clusters
    ] or [word]


@lru_cache(maxsize=1 << 14)
def shape(font: Font, text: str, how: Shaping, before: str = "", after: str = "") -> Word:
    """Shape a word. Its letters join those `before` and `after` it, which are in another style."""
    if how.capitals and len(text.upper()) != len(text):
        text = text.upper()
    tracking = 0 if how.script in JOINED else how.tracking
    buffer = uharfbuzz.Buffer()
    shown = before + (text.upper() if how.capitals else text) + after
    buffer.add_str(shown, len(before), len(text))
    buffer.language = how.language or "und"  # or HarfBuzz asks the locale, which differs by machine
    buffer.script = how.script or "Latn"
    buffer.direction = "rtl" if how.right_to_left else "ltr"
    if not shown.isascii():
        buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    uharfbuzz.shape(font.harfbuzz, buffer, _features(how.features, bool(tracking)))

    infos, places = buffer.glyph_infos, buffer.glyph_positions or ()
    starts = list(map(_START, infos))
    placed = zip(map(_NUMBER, infos), map(_POSITION, places), strict=True)
    if starts == list(range(len(before), len(before) + len(text))):  # a glyph for each character
        keys: Iterable[_Key] = zip(text, zip(placed), strict=True)
    else:
        keys = _grouped(before + text, starts, placed)
    clusters = tuple(map(_clusters_of(font, tracking, how.word_spacing), keys))
    return Word(text, clusters, sum(map(_WIDTH, clusters)), how.right_to_left)


def _grouped(text: str, starts: list[int], placed: Iterable[_Placed]) -> list[_Key]:
    """Return each cluster's text and glyphs, given where in the text each glyph's starts."""
    glyphs: dict[int, list[_Placed]] = {}
    for start, glyph in zip(starts, placed, strict=True):
        glyphs.setdefault(start, []).append(glyph)
    ends = dict(pairwise([*sorted(glyphs), len(text)]))
    return [(text[start : ends[start]], tuple(own)) for start, own in glyphs.items()]


@lru_cache(maxsize=256)
def _features(asked: Features, spaced: bool) -> dict[str, int]:
    features = _USUAL | (_NO_LIGATURES if spaced else {}) | dict(asked)
    if features.get("onum"):
        del features["lnum"]
    return features


@lru_cache(maxsize=256)
def _clusters_of(font: Font, tracking: float, word_spacing: float) -> Callable[[_Key], Cluster]:
    return lru_cache(maxsize=1 << 12)(partial(_cluster, font, tracking, word_spacing))


def _cluster(font: Font, tracking: float, word_spacing: float, key: _Key) -> Cluster:
    text, placed = key
    glyphs, pen = [], 0.0
    for number, (x, y, advance, _) in placed:
        glyphs.append(Glyph(number, pen + x / font.units, -y / font.units))
        pen += advance / font.units
    own = pen
    if text == " ":
        own = pen = max(pen, NARROWEST_SPACE) + word_spacing
    elif len(glyphs) == 1:
        own = font.harfbuzz.get_glyph_h_advance(glyphs[0].number) / font.units
    return Cluster(text, tuple(glyphs), own + tracking, pen + tracking)
