"""Lays text out: on one line, wrapped to a width, or shrunk until it fits a box."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from pnp.drawing.geometry import Box
from pnp.drawing.model import Flaw, Group
from pnp.drawing.spans import Align, Run, Span, TextStyle
from pnp.drawing.typesetting.breaks import hyphenator
from pnp.drawing.typesetting.lines import Line, balanced, widest, wrap
from pnp.drawing.typesetting.paragraphs import Measured, leading_for, measure
from pnp.drawing.typesetting.placing import Layers, place, runs_of
from pnp.drawing.typesetting.shaping import Word
from pnp.units import POINT

ALIGN_SHARE = {"start": 0.0, "left": 0.0, "middle": 0.5, "end": 1.0}
OVERFLOW = "does not fit its box"
"""The words that identify the flaw of a text that is too long."""

_SHRINK = 0.96
"""Text shrinks by this step, so that cards of about the same length match."""
_NEVER_HYPHENATED = ("ar", "fa", "he", "hi", "ja", "ko", "th", "ur", "vi", "zh")

TextOrSpans = str | Sequence[Span]


def text_width(text: TextOrSpans, style: TextStyle) -> float:
    """Return the width of text that is not wrapped."""
    return widest(wrap(_measure(text, style).paragraphs, inf)) * style.size


def longest_word(text: TextOrSpans, style: TextStyle) -> float:
    """Return the width of the widest part of a text that cannot be broken."""
    return widest(wrap(_measure(text, style).paragraphs, 0)) * style.size


def line_count(text: TextOrSpans, width: float, style: TextStyle) -> int:
    """Return how many lines text takes at a width, without drawing it."""
    return len(_wrap(measure(_spans(text), style), width / style.size, style))


def fitted_leading(text: TextOrSpans, style: TextStyle) -> TextStyle:
    """Return the style with its lines as far apart as the text's script needs."""
    letters = "".join([span.text for span in _spans(text) if isinstance(span, Run)])
    leading = leading_for(letters, style)
    return style if leading == style.leading else style.replace(leading=leading)


def text_line(text: TextOrSpans, x: float, y: float, style: TextStyle) -> Group:
    """Return text whose left, middle or right (as the style aligns it) is at x on baseline y."""
    measured, layers = _measure(text, style), Layers([], [])
    for line in wrap(measured.paragraphs, inf):
        _set(line, x, y, 0, style, style.size, layers)
        y += style.size * measured.leading
    return Group(layers.nodes(), flaws=measured.flaws)


def text_rows(text: TextOrSpans, width: float, style: TextStyle) -> list[Group]:
    """Return text wrapped to a width: a group for each line, `size × leading` high from y = 0."""
    measured = _measure(text, style)
    flaws, rows = measured.flaws + _unhyphenated(style), []
    baseline = style.size * (style.leading + style.family.regular.cap_height) / 2
    for line in _wrap(measured, width / style.size, style):
        if line.width * style.size > width + 1e-6:
            flaws += (Flaw(f"'{excerpt([line])}' is too wide for its column."),)
        _set(line, 0, baseline, width, style, style.size, layers := Layers([], []))
        rows.append(Group(layers.nodes(), flaws=flaws))
        flaws = ()
    return rows


def text_box(
    text: TextOrSpans,
    box: Box,
    style: TextStyle,
    *,
    smallest: float | None = None,
    vertical: Align = "start",
) -> Group:
    """Return text wrapped in a box, shrunk as far as `smallest` if need be. Overflow is a flaw."""
    measured = measure(_spans(text), style)
    smallest = min(smallest or style.size, style.size)
    lines, size, fits = _shrunk(measured, box, style, smallest)
    if not fits and style.language and not style.hyphens:  # a divided word is better than none
        lines, size, fits = _shrunk(measured, box, style.replace(hyphens=True), smallest)
    flaws = measured.flaws + _unhyphenated(style)
    if not fits:
        fault = f"'{excerpt(lines)}' {OVERFLOW} even at {_points(size)}. Shorten it."
        flaws += (Flaw(fault, size=size),)
    if style.align == "middle":
        lines = balanced(measured.paragraphs, lines)
    spare = max(0, box.height - _height(lines, measured, style) * size)
    top = box.y + spare * ALIGN_SHARE[vertical] - (measured.leading - style.leading) * size / 2
    layers, drop = Layers([], []), (measured.leading + style.family.regular.cap_height) / 2
    for line in lines:
        high = size * _scale(line) if measured.mixed else size
        _set(line, box.x, top + drop * high, box.width, style, size, layers)
        top += measured.leading * high + style.paragraph_gap * size * line.last
    return Group(layers.nodes(), flaws=flaws)


def with_printed_size(flaw: Flaw, zoom: float) -> Flaw:
    """Return a flaw with its size of type as printed, at `zoom` millimetres to the unit."""
    start, found, end = flaw.message.rpartition(_points(flaw.size))
    if not (flaw.size and found):
        return flaw
    return flaw._replace(message=start + _points(flaw.size * zoom) + end, size=0)


def excerpt(lines: Sequence[Line]) -> str:
    """Return the start of a text, for a message."""
    parts = []
    for line in lines[:9]:
        bits = [bit.content for unit in line.units for bit in unit.bits + unit.spaces]
        parts += [bit.text if isinstance(bit, Word) else "[…]" for bit in bits] + [" "] * line.last
    text = " ".join("".join(parts).split())
    return text if len(text) <= 40 else f"{text[:39]}…"


def _points(size: float) -> str:
    return f"{size / POINT:.1f} pt"


def _measure(text: TextOrSpans, style: TextStyle) -> Measured:
    """Measure text through a cache, since it is often measured just before it is set."""
    return _measured(tuple(_spans(text)), style)


def _spans(text: TextOrSpans) -> Sequence[Span]:
    return (Run(text),) if isinstance(text, str) else text


_measured = lru_cache(maxsize=64)(measure)


def _wrap(measured: Measured, limit: float, style: TextStyle) -> list[Line]:
    return wrap(measured.paragraphs, limit, (style.language or "en") * style.hyphens)


def _unhyphenated(style: TextStyle) -> tuple[Flaw, ...]:
    language = style.language
    if not style.hyphens or language.partition("-")[0] in ("", *_NEVER_HYPHENATED):
        return ()
    fault = f"there are no hyphenation rules for the language '{language}', so words stay whole."
    return () if hyphenator(language) else (Flaw(fault, False, once=fault),)


def _shrunk(
    measured: Measured, box: Box, style: TextStyle, smallest: float
) -> tuple[list[Line], float, bool]:
    """Return the lines at the largest size that fits, that size, and whether there is one."""
    size = style.size
    while True:
        lines = _wrap(measured, box.width / size, style)
        tall, wide = _height(lines, measured, style) * size, widest(lines) * size
        fits = tall <= box.height + 1e-6 and wide <= box.width + 1e-6
        if fits or size <= smallest:
            return lines, size, fits
        size = max(size * _SHRINK, smallest)


def _height(lines: Sequence[Line], measured: Measured, style: TextStyle) -> float:
    """Return the height of some lines, in ems.

    What a tall script adds goes between the lines, so one line fits as in Latin.
    """
    count = sum(map(_scale, lines)) if measured.mixed else len(lines)
    gaps = style.paragraph_gap * (len(measured.paragraphs) - 1)
    return (count - 1) * measured.leading + style.leading + gaps


def _scale(line: Line) -> float:
    return max((bit.pen.style.size for unit in line.units for bit in unit.bits), default=1)


def _set(
    line: Line, x: float, y: float, width: float, style: TextStyle, size: float, layers: Layers
) -> None:
    """Draw a line, aligned within `width` on the baseline from (x, y). A width of 0 is a point."""
    justified = style.justified and not line.last and len(line.units) > 1
    runs = runs_of(line, width / size + style.tracking if justified else 0)
    share = ALIGN_SHARE[style.align]
    if line.right_to_left and style.align == "start" and width:
        share = 1
    if not justified:
        x += (width - (line.width - style.tracking) * size) * share
    for run in runs:
        place(run, x, y, size, layers)
        x += run.width * size
