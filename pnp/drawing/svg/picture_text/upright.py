"""Measures the letters that stand upright in a vertical line."""

import re

from pnp.drawing.geometry import Matrix, rotate, translate
from pnp.drawing.model import Art
from pnp.drawing.svg.picture_text.spans import Span, baseline_heights
from pnp.drawing.svg.vertical_text import is_mixed, is_wide
from pnp.drawing.typesetting.placing import GlyphRun

UPRIGHT_FEATURES = (("vert", 1), ("kern", 0), ("liga", 0))

_SYMBOLS = re.compile("[§©®±¼-¾×÷\u2100-\u218f\u2460-\u24ff\u25a0-\u2767\u2776-\u2793]")
"""The main blocks that Unicode stands upright, though they are not wide."""


def stands_upright(letter: str, span: Span) -> bool:
    if not span.vertical or dict(span.style.typography).get("text-orientation") == "sideways":
        return False
    return is_wide(letter) or bool(_SYMBOLS.match(letter)) or not is_mixed(span.style)


def upright_advance(run: GlyphRun) -> float:
    """Return how far a letter moves the pen down, in ems of its span."""
    return _measures(run)[1] * run.pen.scale + run.pen.style.tracking


def stood_up(run: GlyphRun, span: Span) -> Matrix:
    """Return the transform that stands a letter up, from its place on the alphabetic baseline."""
    size, middle = span.look.size, baseline_heights(span.font)["central"]
    top, width = _measures(run)[0] * run.pen.scale, run.width - run.pen.style.tracking
    return translate(0, -middle * size) @ rotate(-90) @ translate(-width * size / 2, top * size)


def _measures(run: GlyphRun) -> tuple[float, float]:
    """Return the height of a letter's cell above its baseline, and the cell's whole height."""
    font = run.pen.font
    if isinstance(run.content, Art) or not len(font.harfbuzz.face.reference_table("vmtx")):
        return font.ascent, font.ascent + font.descent
    glyph = next((g.number for c in run.content[0].clusters for g in c.glyphs), 0)
    _, top = font.harfbuzz.get_glyph_v_origin(glyph) or (0, 0)
    return top / font.units, -font.harfbuzz.get_glyph_v_advance(glyph) / font.units
