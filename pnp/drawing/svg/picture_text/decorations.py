"""Draws the lines under, over and through a fragment of text, to Chromium's measures."""

from collections.abc import Iterator
from itertools import pairwise

from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Shape
from pnp.drawing.paths import Path, joined, rectangle
from pnp.drawing.svg.paints import Ink, stroke_of
from pnp.drawing.svg.picture_text.fragments import Fragment
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.text_properties import lines_asked
from pnp.drawing.typesetting.shaping import glyphs_of

_THICKNESS = 0.1
"""In ems. A line also keeps this far from a letter that crosses it."""
_ROUNDING = 0.005
"""In ems. Chromium rounds to whole pixels, which lowers a line by about so much in large type."""
_GRAZE = 0.005
"""A letter may reach so many ems into a line without breaking it."""


def line_styles(span: Span) -> dict[str, Style]:
    """Return the style that paints each line: that of the element which asks for it.

    Lines that are asked for outside the `<text>` are painted like the innermost line.
    """
    asked = span.style.decorations
    outside = len(asked) - sum(bool(lines_asked(part.element.attributes)) for part in span.lineage)
    return {
        line: style if n >= outside else asked[-1][1]
        for n, (lines, style) in enumerate(asked)
        for line in lines
    }


def decoration(fragment: Fragment, line: str, style: Style) -> Iterator[Shape]:
    """Yield a line's fill and stroke. The origin is the fragment's, on the alphabetic baseline."""
    span, size = fragment.span, fragment.span.look.size
    top, left, parts = _top(line, span), 0.0, []
    skips = line != "line-through" and ("text-decoration-skip-ink", "none") not in (
        span.style.typography
    )
    crossings = sorted(_crossings(fragment, top)) if skips and not fragment.upright else []
    width = fragment.width / fragment.stretch / size
    for start, end in [*crossings, (width + _THICKNESS, width)]:
        if (length := min(start - _THICKNESS, width) - left) > 0:
            parts.append(rectangle(Box(left * size, top * size, length * size, _THICKNESS * size)))
        left = max(left, end + _THICKNESS)
    fill = style.paint(style.fill, style.fill_opacity)
    stroke = stroke_of(Ink(style.paint(style.stroke, style.stroke_opacity)), style)
    shapes = [Shape(joined(parts), fill), Shape(joined(parts), stroke=stroke)]
    for shape in shapes[:: -1 if style.stroke_behind else 1]:
        if parts and (shape.fill or shape.stroke):
            yield shape


def _top(line: str, span: Span) -> float:
    ascent = span.font.ascent - _ROUNDING
    if line == "line-through":
        return -ascent / 3 - _THICKNESS / 2
    if line == "overline":
        return -ascent - _THICKNESS
    if span.baseline == "central":  # under the square of an ideograph
        return 0.5 - span.drop / span.look.size + _ROUNDING
    return _THICKNESS / 2 + _ROUNDING


def _crossings(fragment: Fragment, top: float) -> Iterator[tuple[float, float]]:
    """Yield the stretch of a line that each letter crosses, in ems."""
    left = 0.0
    for run in fragment.runs:
        font, scale = run.pen.font, run.pen.scale
        for glyph in () if isinstance(run.content, Art) else glyphs_of(run.content):
            band = (top + _GRAZE) / scale - glyph.y, (top + _THICKNESS - _GRAZE) / scale - glyph.y
            if xs := list(_ink_between(font.outline(glyph.number), *band)):
                yield left + (glyph.x + min(xs)) * scale, left + (glyph.x + max(xs)) * scale
        left += run.width


def _ink_between(outline: Path, top: float, bottom: float) -> Iterator[float]:
    """Yield the x of the points of an outline between two heights, and where it meets them."""
    for contour in outline.parts():
        points = contour.flattened(8)
        for (x0, y0), (x1, y1) in pairwise(points + points[:1]):
            if top <= y0 <= bottom:
                yield x0
            met = (y for y in (top, bottom) if min(y0, y1) < y < max(y0, y1))
            yield from (x0 + (x1 - x0) * (y - y0) / (y1 - y0) for y in met)
