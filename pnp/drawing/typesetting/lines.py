"""Breaks paragraphs into lines, with hyphens where they are wanted."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pnp.drawing.typesetting.breaks import hyphenations
from pnp.drawing.typesetting.paragraphs import Paragraph
from pnp.drawing.typesetting.units import Unit, unit_of

_EVEN_LINES = 3
_MOST_HYPHENS_IN_A_ROW = 2
_LEAST_HOLE = 1.2
"""A word is divided only if its line would otherwise fall short by so many ems."""
_GAPING_HOLE = 3
"""One more hyphen in a row looks better than this."""


class Line(Struct, frozen=True):
    units: list[Unit]
    width: float
    """In ems."""
    right_to_left: bool
    last: bool = False
    """Whether it ends its paragraph."""
    hyphenated: bool = False


def wrap(paragraphs: Sequence[Paragraph], limit: float, language: str = "") -> list[Line]:
    """Return lines up to `limit` ems wide. With a `language`, words are divided by its rules."""
    lines: list[Line] = []
    for paragraph in paragraphs:
        if language or paragraph.soft_hyphens:
            lines += _hyphenated(paragraph, limit, language)
        else:
            lines += _wrapped(paragraph, limit)
    return lines


def widest(lines: Sequence[Line]) -> float:
    return max([line.width for line in lines])


def _wrapped(paragraph: Paragraph, limit: float) -> list[Line]:
    units, direction = paragraph.units, paragraph.right_to_left
    lines, start, width, gap = [], 0, 0.0, 0.0
    for n, unit in enumerate(units):
        wider = width + gap + unit.width
        if wider > limit and n:
            lines.append(Line(units[start:n], width, direction))
            start, wider = n, unit.width
        width, gap = wider, unit.gap
    lines.append(Line(units[start:], width, direction, True))
    return lines


def _hyphenated(paragraph: Paragraph, limit: float, language: str) -> Iterator[Line]:
    waiting, direction = paragraph.units[::-1], paragraph.right_to_left
    line: list[Unit] = []
    width, in_a_row = 0.0, 0
    while waiting:
        unit = waiting.pop()
        pen = width + line[-1].gap if line else 0
        halves = None
        if pen + unit.width > limit:
            allowed = _LEAST_HOLE if in_a_row < _MOST_HYPHENS_IN_A_ROW else _GAPING_HOLE
            needed = limit - width > allowed
            if not line or (needed and waiting):  # half a word makes a poor last line
                halves = _divided(unit, limit - pen, language)
        if halves:
            yield Line([*line, halves[0]], pen + halves[0].width, direction, hyphenated=True)
            waiting.append(halves[1])
            line, width, in_a_row = [], 0, in_a_row + 1
        elif line and pen + unit.width > limit:
            yield Line(line, width, direction)
            waiting.append(unit)
            line, width, in_a_row = [], 0, 0
        else:
            line.append(unit)
            width = pen + unit.width
    yield Line(line, width, direction, True)


def _divided(unit: Unit, room: float, language: str) -> tuple[Unit, Unit] | None:
    """Return the longest start of a unit that fits with a hyphen, and the rest."""
    for n, piece in reversed(list(enumerate(unit.pieces))):
        if not isinstance(piece.content, str):
            continue
        own = language and (piece.setter.style.language or language)
        for head, tail in hyphenations(piece.content, own):
            if (
                start := unit_of([*unit.pieces[:n], replace(piece, content=f"{head}-")])
            ).width <= room:
                return start, unit_of([replace(piece, content=tail), *unit.pieces[n + 1 :]])
    return None


def balanced(paragraphs: Sequence[Paragraph], lines: list[Line]) -> list[Line]:
    """Even out centred lines. A short last one stands out among a few, or as a word on its own."""
    if len(lines) == len(paragraphs) or any(line.hyphenated for line in lines):
        return lines
    if len(lines) <= _EVEN_LINES:
        return _evened(paragraphs, lines)
    before, last = lines[-2:]
    if len(last.units) == 1 and not before.last:
        both = Paragraph(before.units + last.units, last.right_to_left)
        ending = _wrapped(both, before.width - 1e-3)
        if len(ending) == 2 and ending[1].width <= ending[0].width:  # a word comes down to join it
            return lines[:-2] + ending
    return lines


def _evened(paragraphs: Sequence[Paragraph], lines: list[Line]) -> list[Line]:
    """Return the same number of lines, as narrow as can be."""
    while True:
        width = widest(lines)
        narrower = [line for part in paragraphs for line in _wrapped(part, width - 1e-3)]
        if len(narrower) > len(lines) or widest(narrower) >= width:
            return lines
        lines = narrower
