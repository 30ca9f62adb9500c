"""Parses a cell's markup: `**bold**`, `*italic*` and `[icon]`. All else prints as typed."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from pnp.drawing.model import Art, Flaw
from pnp.drawing.spans import Run, Span
from pnp.drawing.typesetting.breaks import unbreakable_parts

Icons = Callable[[str], Art | None]

_BOLD, _ITALIC, _STRUCK = 1, 2, 4
# Unicode sets these noncharacters aside for a program's own use. Each starts the style that its
# distance from the first spells, so the first ends a styled stretch.
_PLAIN = 0xFDD0
_MARK = re.compile("[\ufdd0-\ufdd7]")
_INK = re.compile(r"\S(?:.*\S)?")

# Stars count only where they hug words, so that `2 * 3 * 4`, `2*3*4` and `*/*` stay as they are.
# In scripts without spaces they count inside a sentence too.
# `re` is slow to compile a long range below U+10000, so each class names the shorter side.
_SPACED = r"(?=\w)[\0-\u0dff\u1100-\u177f\u1800-\u2e7f]"
_SIGN = r"[\w\u0300-\u1dff]|[^\0-\u218f\U0001fb00-\U0010ffff]"
_MARKUP = rf"""
      \\(?P<escaped>[*\[])
    | \[(?P<icon>[\w-]{{1,60}})\]
    | (?<!{_SPACED})(?<!\*) (?P<stars>\*{{1,3}}) (?=\**(?:{_SIGN}|[\[("'“‘„«¿¡+\-−]))
      (?P<words>(?:\\.|(?>\*\*[^*]+\*\*|\*[^*]+\*|\*)|[^\\*]){{1,1000}}?)
      (?<={_SIGN}|[\])"'”’»%.,:;!?…*]) (?P=stars) (?!{_SPACED}|\*)
"""
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»」』)\s]*$")


class _Token(NamedTuple):
    """Plain text, an escape or a word in brackets, with its place in the cell."""

    start: int
    text: str
    style: int
    kind: str = ""


def styled(text: str, *, bold: bool = False, italic: bool = False, struck: bool = False) -> str:
    """Return text marked to print in a style. Unlike stars, the marks work inside a word.

    Each line is marked by itself, within its outer spaces, so the text can be split and stripped.
    """
    return _marked(text, _BOLD * bold + _ITALIC * italic + _STRUCK * struck)


def unstyled(text: str) -> str:
    """Return text without the marks that `styled` adds."""
    return text if text.isascii() else _MARK.sub("", text)


def has_markup(text: str) -> bool:
    """Return False if a text surely prints as it is typed."""
    return "*" in text or "[" in text or (not text.isascii() and bool(_MARK.search(text)))


def parse_markup(
    run: Run, icons: Icons, unknown: Callable[[str], Flaw | None] = lambda _: None
) -> list[Span]:
    """Split a run into spans by its markup. `unknown` may warn of a [word] that is no icon."""
    if not has_markup(run.text):
        return [run]
    spans: list[Span] = []
    for _, text, style, kind in _tokens(run.text):
        if kind == "icon" and (icon := icons(text[1:-1])):
            spans.append(icon)
            continue
        span = run._replace(
            text=text[1:] if kind == "escaped" else text,
            bold=run.bold or bool(style & _BOLD),
            italic=run.italic != bool(style & _ITALIC),
            struck=run.struck or bool(style & _STRUCK),
            flaw=unknown(text[1:-1]) if kind == "icon" else None,
        )
        if spans and isinstance(last := spans[-1], Run) and last[1:] == span[1:]:
            spans[-1] = last._replace(text=last.text + span.text)
        else:
            spans.append(span)
    return spans


def break_points(cell: str) -> list[tuple[int, int]]:
    """Return each index at which a cell may be cut in two, with its rank.

    The rank is 2 between paragraphs, 1 between sentences, and 0 where a line may end.
    """
    tokens = list(_tokens(cell))
    places = [token.start + n for token in tokens for n in range(len(token.text))]
    shown = "".join("x" * len(text) if kind else text for _, text, _, kind in tokens)
    parts, found = unbreakable_parts(shown), []
    first, last = len(shown) - len(shown.lstrip()), len(shown.rstrip())
    for part, end in zip(parts, accumulate(map(len, parts)), strict=True):
        if first < end < last and not shown[end].isspace():
            found.append(
                (places[end], 2 if "\n" in part else int(bool(_SENTENCE_END.search(part))))
            )
    return found


def split_at(cell: str, index: int) -> tuple[str, str]:
    """Return the two halves of a cell, each with the styles that it had."""
    halves: tuple[list[tuple[int, str]], ...] = [], []
    for start, text, style, _ in _tokens(cell):
        within = max(0, index - start)
        halves[0].append((style, text[:within]))
        halves[1].append((style, text[within:]))
    head, rest = (
        "".join(
            _marked("".join(text for _, text in alike), style)
            for style, alike in groupby(half, lambda part: part[0])
        )
        for half in halves
    )
    return head.rstrip(), rest.lstrip()


def _marked(text: str, style: int) -> str:
    return _INK.sub(rf"{chr(_PLAIN + style)}\g<0>{chr(_PLAIN)}", text) if style else text


def _tokens(cell: str) -> Iterator[_Token]:
    """Yield the parts of a cell, in the styles that its stars and marks give them."""
    marked = 0
    for start, text, style, kind in _starred(cell, 0, 0):
        for n, part in enumerate(_MARK.split(text)):
            if n:
                marked = ord(cell[start - 1]) - _PLAIN
            if part:  # italics within italics stand upright
                yield _Token(start, part, (style | marked) ^ (style & marked & _ITALIC), kind)
            start += len(part) + 1


@cache
def _markup() -> re.Pattern[str]:
    return re.compile(_MARKUP, re.VERBOSE | re.DOTALL)


def _starred(text: str, start: int, style: int) -> Iterator[_Token]:
    done = 0
    for match in _markup().finditer(text):
        yield _Token(start + done, text[done : match.start()], style)
        done = match.end()
        if stars := len(match["stars"] or ""):
            inner = (style | _BOLD * (stars > 1)) ^ _ITALIC * (stars != 2)
            yield from _starred(match["words"], start + match.start("words"), inner)
        else:
            yield _Token(start + match.start(), match[0], style, match.lastgroup or "")
    yield _Token(start + done, text[done:], style)
