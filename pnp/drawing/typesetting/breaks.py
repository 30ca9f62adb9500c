"""Finds where a line may end: by the Unicode rules, between Thai words, and at hyphens."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from unicode_segmentation_rs import graphemes, line_break_units

from pnp.drawing.typesetting.scripts import UNSPACED, script_of

SOFT_HYPHEN = "\xad"

_LONGEST_KOREAN_WORD = 8
_SHORTEST_HYPHENATED, _LONGEST_HYPHENATED = 6, 80
_WITHIN_A_WORD = re.compile(r"[^\W\d_][-‐–—]\0[^\W\d_]{2}|[^\W\d_]{3}/\0[^\W\d_]{3}")
"""With a null for the break. Unicode allows more, but `+1/+1` and `2–4` must stay whole."""
_GUILLEMET = re.compile("[«‹»›]")
_LETTERS = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=64)  # a card measures its text before it sets it
def unbreakable_parts(paragraph: str) -> Sequence[str]:
    """Cut a paragraph wherever a line may end. Spaces stay with what comes before them."""
    parts: list[str] = line_break_units(paragraph)
    if {part[-1] for part in parts[:-1]} - {" "} or _GUILLEMET.search(paragraph):
        parts = _tailored(parts)
    if paragraph.isascii() or UNSPACED.isdisjoint(map(script_of, set(paragraph))):
        return parts
    return [word for part in parts for word in _words_within(part)]


def _tailored(parts: list[str]) -> list[str]:
    groups = [[part] for part in parts[:1]]
    for before, part in pairwise(parts):
        if _may_break(before, part, len(groups[-1])):
            groups.append([])
        groups[-1].append(part)
    return ["".join(group) for group in groups]


def _may_break(before: str, after: str, joined: int) -> bool:
    last, first = before[-1], after[0]
    if last == " ":
        return before not in ("« ", "‹ ") and after.rstrip(" .,") not in ("»", "›")  # as in French
    if last.isspace() or last == "\u200b":
        return True
    scripts = {script_of(last), script_of(first)} if max(last, first) >= "\u0e00" else set()
    if "Hang" in scripts and "Hani" not in scripts:  # short lines read better with whole words
        return joined >= _LONGEST_KOREAN_WORD
    if scripts - {"", "Latn", "Grek", "Cyrl", "Zzzz"} or min(last, first) >= "\U0001f000":
        return True
    return bool(_WITHIN_A_WORD.search(f"{before[-4:]}\0{after[:3]}"))


def _words_within(part: str) -> Iterator[str]:
    """Cut Thai into words. Lao, Khmer and Burmese break only at spaces, which may have no width."""
    if "Thai" not in map(script_of, part):
        yield part
        return
    letters = set(accumulate(map(len, graphemes(part, True))))
    cuts = [
        end
        for end in accumulate(map(len, _thai().parse(part)[:-1]))
        if end in letters and script_of(part[end]) == "Thai" and part[end] not in "ๆฯ"
        if script_of(part[end - 1]) == "Thai"
    ]
    yield from (part[start:end] for start, end in pairwise([0, *cuts, len(part)]))


@cache
def _thai() -> Any:
    import budoux

    return budoux.load_default_thai_parser()


@lru_cache(maxsize=4096)
def hyphenations(word: str, language: str) -> list[tuple[str, str]]:
    """Return the ways to divide a word, the longest start first, without the hyphen.

    Soft hyphens say where. A word without any is divided only if there is a `language`.
    """
    if SOFT_HYPHEN in word:
        places = [n for n, character in enumerate(word[:-1]) if character == SOFT_HYPHEN and n]
        return [(word[:n], word[n + 1 :]) for n in reversed(places)]
    if not language or not (patterns := hyphenator(language)):
        return []
    return [
        (word[: found.start()] + head, tail + word[found.end() :])
        for found in reversed(list(_LETTERS.finditer(word)))
        if _SHORTEST_HYPHENATED <= len(found[0]) <= _LONGEST_HYPHENATED
        for head, tail in patterns.iterate(found[0])
    ]


@cache
def hyphenator(language: str) -> Any:
    """Return the hyphenation patterns of a language, or None."""
    import pyphen

    usual = {"en": "en_US", "de": "de_DE", "pt": "pt_PT", "no": "nb"}.get(language, language)
    known = pyphen.language_fallback(usual)
    return pyphen.Pyphen(lang=known, left=2, right=3) if known else None
