"""Shapes a text's characters, and cuts them into the fragments that are placed as one."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from pnp.drawing.geometry import IDENTITY, Matrix
from pnp.drawing.model import Art, Flaw
from pnp.drawing.spans import Run
from pnp.drawing.svg.picture_text.characters import Character
from pnp.drawing.svg.picture_text.ordering import chunk_levels
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.svg.picture_text.upright import UPRIGHT_FEATURES, stands_upright, upright_advance
from pnp.drawing.typesetting.direction import left_to_right
from pnp.drawing.typesetting.placing import GlyphRun, joined_bits
from pnp.drawing.typesetting.scripts import cjk_language, main_letter
from pnp.drawing.typesetting.shaping import Word, letters
from pnp.drawing.typesetting.units import UNSEEN, Bit, Writing, setter_for

_UNLIGATED = (("liga", 0), ("clig", 0), ("calt", 0))


@dataclass(slots=True, eq=False)
class Fragment:
    span: Span
    places: dict[str, float]
    runs: list[GlyphRun]
    """From left to right."""
    level: int
    upright: bool
    """Whether it is one letter that stands upright in a vertical line."""
    width: float
    x: float = 0
    """The place of its left end along the line."""
    y: float = 0
    """The place of its dominant baseline across the line."""
    stretch: float = 1
    """By how much `textLength` has widened its letters, which `width` includes."""
    transform: Matrix | None = IDENTITY
    """From its left end on its dominant baseline to the page. None if it is not shown."""

    @property
    def starts_chunk(self) -> bool:
        return "x" in self.places or "y" in self.places


class _Manner(NamedTuple):
    """What the characters that are shaped together have in common."""

    span: Span
    source: Run | Art
    level: int
    upright: bool


def fragments_of(characters: Sequence[Character], root: Span) -> tuple[list[Fragment], list[Flaw]]:
    """Return the fragments in reading order, set side by side on one line, and their flaws."""
    whole = "".join(character.text for character in characters)
    writing = Writing(cjk_language(whole), main_letter(whole))
    flaws: list[Flaw] = []
    chunks = [list(_of_chunk(chunk, root, writing, flaws)) for chunk in _chunks(characters)]
    x = 0.0
    for chunk in reversed(chunks) if root.look.right_to_left else chunks:
        for fragment in left_to_right(chunk, [fragment.level for fragment in chunk]):
            fragment.x, x = x, x + fragment.width
    return [fragment for chunk in chunks for fragment in chunk], flaws


def _of_chunk(
    chunk: Sequence[Character], root: Span, writing: Writing, flaws: list[Flaw]
) -> Iterator[Fragment]:
    texts, start = [_shown(character.text) for character in chunk], 0
    for manner, alike in groupby(map(_manner, chunk, chunk_levels(chunk, root))):
        end = start + len(list(alike))
        around = texts[start - 1] if start else "", "".join(texts[end : end + 1])
        bits, faults = _shaped("".join(texts[start:end]), manner, around, writing)
        flaws += (*manner.span.flaws, *faults)
        yield from _cut(chunk[start:end], texts[start:end], bits, manner)
        start = end


@lru_cache(maxsize=4096)
def _shown(letter: str) -> str:
    return " " if letter in "\r\n" else unicodedata.normalize("NFC", letter).translate(UNSEEN)


def _chunks(characters: Sequence[Character]) -> Iterator[Sequence[Character]]:
    starts = [n for n, character in enumerate(characters) if character.starts_chunk]
    return (characters[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False))


def _manner(character: Character, level: int) -> _Manner:
    upright = stands_upright(character.text, character.span)
    return _Manner(character.span, character.source, level, upright)


def _shaped(
    text: str, manner: _Manner, around: tuple[str, str], writing: Writing
) -> tuple[Sequence[Bit], Sequence[Flaw]]:
    """Shape a text. It joins the letters `around` it, in a script that does."""
    span, source, level, upright = manner
    look = span.look
    if isinstance(source, Art):
        return [setter_for(Run(""), look, writing).icon(source, level)], []
    if features := UPRIGHT_FEATURES * upright + _UNLIGATED * bool(look.tracking):
        look = look.replace(features=features + look.features)
    setter = setter_for(source._replace(style=look), look, writing)
    # Joined scripts take letter spacing only between their words.
    words = re.split("( +)", text) if look.tracking and not text.isascii() else [text]
    before, after = ("" if side.isascii() else side for side in around)
    bits, flaws = list[Bit](), [source.flaw] if source.flaw else []
    for n, word in enumerate(words, 1):
        shaped, faults = setter.bits(word, level, before * (n == 1), after * (n == len(words)))
        bits += shaped
        flaws += faults
    return bits, flaws


def _cut(
    characters: Sequence[Character], texts: Sequence[str], bits: Sequence[Bit], manner: _Manner
) -> Iterator[Fragment]:
    """Yield a fragment for each letter that is placed by itself, with those that just follow."""
    span, _, level, upright = manner
    apart = bool(upright or span.path or any(s.length and not s.stretches for s in span.lineage))
    whole = not apart and not any(character.places for character in characters[1:])
    parts = [(characters[0].places, bits)] if whole else _parts(characters, texts, bits, apart)
    for places, own in parts:
        runs = list(joined_bits(own))[:: -1 if level % 2 else 1]
        ems = sum(upright_advance(run) if upright else run.width for run in runs)
        yield Fragment(span, places, runs, level, upright, max(0, ems * span.look.size))


def _parts(
    characters: Sequence[Character], texts: Sequence[str], bits: Sequence[Bit], apart: bool
) -> Sequence[tuple[dict[str, float], Sequence[Bit]]]:
    """Return each fragment's places and letters. With `apart`, every letter is a fragment."""
    starts = list(accumulate(map(len, texts), initial=0))
    parts: list[tuple[dict[str, float], list[Bit]]] = [(characters[0].places, [])]
    last = -1
    for at, letter in _letters(bits, "".join(texts)):
        n = min(bisect_right(starts, at), len(characters)) - 1
        if n > last >= 0:
            places = _with_moves(characters[n].places, characters[last + 1 : n])
            parts += [(places, [])] if places or apart else []
        parts[-1][1].append(letter)
        last = n
    return parts


def _letters(bits: Sequence[Bit], text: str) -> Iterator[tuple[int, Bit]]:
    """Yield each cluster or icon in reading order, and where it starts in the text."""
    at = 0
    for bit in bits:
        if not isinstance(word := bit.content, Word):
            yield at, bit
            at += 1
            continue
        for letter in letters(word)[:: -1 if word.right_to_left else 1]:
            at = max(at, text.find(letter.text, at))  # a letter that no font has is passed over
            yield at, Bit(letter, letter.width * bit.pen.scale, bit.pen)
            at += len(letter.text)


def _with_moves(places: dict[str, float], ligated: Sequence[Character]) -> dict[str, float]:
    """Return a letter's places, with the moves of those that a ligature before it swallowed."""
    moves = {name: sum(c.places.get(name, 0) for c in ligated) for name in ("dx", "dy")}
    return places | {name: by + places.get(name, 0) for name, by in moves.items() if by}
