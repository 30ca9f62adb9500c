"""Cuts spans into paragraphs of measured units, by style, direction and possible line break."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from pnp.drawing.model import Flaw
from pnp.drawing.spans import Run, Span, Step, TextStyle
from pnp.drawing.typesetting.breaks import SOFT_HYPHEN, unbreakable_parts
from pnp.drawing.typesetting.direction import has_right_to_left, levels_of, runs_right_to_left
from pnp.drawing.typesetting.scripts import cjk_language, least_leading, main_letter
from pnp.drawing.typesetting.units import Piece, Unit, Writing, setter_for, unit_of

_SPACES = {
    ord("\t"): " ",
    **dict.fromkeys(map(ord, "\r\v\f\x85\u2028\u2029"), "\n"),
}
_ASCII = Writing()
_OBJECT = "\ufffc"
"""Stands for an icon, which takes the direction of the text around it."""
_LETTER = "\ue000"
"""Stands for an icon when lines are broken, so that it stays with the number beside it."""
_AMOUNT = re.compile(rf"(?:\d|\bX) (?={_OBJECT})")
"""Such as the `2 ` of `2 [fire]`, after which no line ends."""


class Paragraph(Struct, frozen=True):
    units: list[Unit]
    right_to_left: bool = False
    soft_hyphens: bool = False


class Measured(Struct, frozen=True):
    paragraphs: list[Paragraph]
    flaws: tuple[Flaw, ...]
    leading: float
    """The style's, or more if the script needs it."""
    mixed: bool
    """Whether there are several sizes of type."""


def measure(spans: Sequence[Span], style: TextStyle) -> Measured:
    """Return spans as paragraphs of units, whose widths are in ems of the style's size."""
    if len(spans) == 1 and isinstance(run := spans[0], Run) and _is_simple(run, style):
        setter = setter_for(run, style, _ASCII)
        if not setter.style.case:
            units = list(map(setter.unit, unbreakable_parts(run.text)))
            flaws = [flaw for unit in units for flaw in unit.flaws]
            found = distinct(flaws) if flaws else ()
            return Measured([Paragraph(units)], found, style.leading, setter.style.size != 1)
    return _measured_in_full(spans, style)


def _is_simple(run: Run, style: TextStyle) -> bool:
    """Return whether it is one paragraph of ASCII from left to right, as most text is."""
    text = run.text
    plain = text.isascii() and text.isprintable() and text[:1] not in " "
    return plain and not (style.right_to_left or run.flaw)


def _measured_in_full(spans: Sequence[Span], style: TextStyle) -> Measured:
    whole = "".join([span.text for span in spans if isinstance(span, Run)])
    writing = _ASCII if whole.isascii() else Writing(cjk_language(whole), main_letter(whole))
    both_ways = style.right_to_left or has_right_to_left(whole)
    paragraphs, mixed = [], False
    for pieces in _split(spans, style, writing):
        first = pieces[0].content if len(pieces) == 1 else None
        mixed = mixed or any(piece.setter.style.size != 1 for piece in pieces)
        if isinstance(first, str) and not both_ways:
            units = list(map(pieces[0].setter.unit, unbreakable_parts(first)))
            paragraphs.append(Paragraph(units, False, SOFT_HYPHEN in first))
        else:
            paragraphs.append(_paragraph(pieces, style, whole if both_ways else ""))
    flaws = [flaw for part in paragraphs for unit in part.units for flaw in unit.flaws]
    flaws += [span.flaw for span in spans if isinstance(span, Run) and span.flaw]
    return Measured(paragraphs, distinct(flaws) if flaws else (), leading_for(whole, style), mixed)


def leading_for(text: str, style: TextStyle) -> float:
    """Return the style's leading, or more if the text's script needs it."""
    return style.leading if text.isascii() else max(style.leading, least_leading(set(text)))


def distinct(flaws: Iterable[Flaw]) -> tuple[Flaw, ...]:
    first: dict[object, Flaw] = {}
    for flaw in flaws:
        first.setdefault(flaw.once or flaw, flaw)
    return tuple(first.values())


def _split(spans: Sequence[Span], style: TextStyle, writing: Writing) -> Iterator[list[Piece]]:
    """Yield each paragraph's pieces. An icon is as large as the run before it."""
    pieces: list[Piece] = []
    setter, spaced = None, True
    for span in spans:
        if not isinstance(span, Run):
            setter = setter or setter_for(Run(""), style, writing)
            pieces.append(Piece(setter, span.by / style.size if isinstance(span, Step) else span))
            spaced = spaced and isinstance(span, Step)
            continue
        setter = setter_for(span, style, writing)
        for n, line in enumerate(_cleaned(span.text, setter.style).split("\n")):
            if n:
                yield pieces
                pieces, spaced = [], True
            if not (line := line.lstrip(" ") if spaced else line):
                continue
            if pieces and pieces[-1].setter is setter and isinstance(pieces[-1].content, str):
                line = f"{pieces.pop().content}{line}"  # so that it is kerned as one
            pieces.append(Piece(setter, line))
            spaced = line.endswith(" ")
    yield pieces


def _cleaned(text: str, style: TextStyle) -> str:
    if not (text.isascii() and text.isprintable()):
        text = text.encode("utf-8", "replace").decode()  # half a surrogate pair is no character
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_SPACES))
    return cased(text, style.case, style.language)


def cased(text: str, case: str, language: str) -> str:
    """Return text as a `text-transform` shows it."""
    if not case:
        return text
    if case == "capitalize":
        return " ".join(word[:1].title() + word[1:] for word in text.split(" "))
    if language.partition("-")[0] in ("tr", "az"):
        text = (
            text.replace("i", "İ") if case == "uppercase" else text.translate({73: "ı", 304: "i"})
        )
    return text.upper() if case == "uppercase" else text.lower()


def _paragraph(pieces: Sequence[Piece], style: TextStyle, block: str) -> Paragraph:
    """Cut pieces at each break and change of direction. `block` is all the text, if any is RTL."""
    texts = [piece.content if isinstance(piece.content, str) else _OBJECT for piece in pieces]
    text, right_to_left = "".join(texts), False
    levels = [0] * len(text)
    if block:
        own = style.right_to_left or (not style.left_to_right and runs_right_to_left(text))
        right_to_left = bool(runs_right_to_left(block) if own is None else own)
        levels = levels_of(text, right_to_left)
    starts = dict(zip(accumulate(map(len, texts), initial=0), pieces, strict=False))
    breaks = set(accumulate(map(len, unbreakable_parts(text.replace(_OBJECT, _LETTER)))))
    breaks -= {amount.end() for amount in _AMOUNT.finditer(text)}
    turns = [n for n in range(1, len(text)) if levels[n] != levels[n - 1]] if block else []
    held: list[Piece] = []
    units, piece = [], None
    for start, end in pairwise(sorted({*starts, *breaks, *turns})):
        piece = starts.get(start, piece)
        assert piece
        content = text[start:end] if isinstance(piece.content, str) else piece.content
        if not held and end in breaks and isinstance(content, str) and not levels[start]:
            units.append(piece.setter.unit(content))  # as most words are
            continue
        joins = levels[start] % 2  # a right-to-left word may go on in another style
        before = text[start - 1] if joins and held else ""
        after = text[end] if joins and end not in breaks else ""
        held.append(Piece(piece.setter, content, levels[start], before, after))
        if end in breaks:
            units.append(unit_of(held))
            held = []
    return Paragraph(units, right_to_left, SOFT_HYPHEN in text)
