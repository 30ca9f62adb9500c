"""Writes `Text` as outlines, so that no font is needed, and as an unseen searchable `<text>`."""

from functools import lru_cache
from typing import Any

from pnp.drawing.paths import Path
from pnp.drawing.text_run import Text
from pnp.writers.reuse import numbers
from pnp.writers.svg_parts import Definitions, Leaf, paint, path_data, use

_EM = 1000
"""Glyphs are stored at this size, at which whole numbers are fine enough."""


def text_element(text: Text, definitions: Definitions) -> Any:
    svg = definitions.svg
    place = numbers((text.size / _EM, 0, 0, text.size / _EM, text.x, text.y), 7)
    line = svg.g(transform=f"matrix({place})", **paint("fill", text.colour))
    for glyph, x, y in text.glyphs():
        if not text.font.is_picture(glyph) and (outline := text.font.outline(glyph)):
            line.add(
                use(_glyph(outline, definitions), x=str(round(x * _EM)), y=str(round(y * _EM)))
            )
    length = round(text.width / text.size * _EM)
    for top, thickness in text.rules:
        line.add(svg.rect((0, round(top * _EM)), (length, round(thickness * _EM))))
    line.add(svg.text(text.string, font_size=_EM, textLength=length, fill_opacity=0))
    return line


def _glyph(outline: Path, definitions: Definitions) -> str:
    return definitions.link(id(outline), lambda: Leaf("path", {"d": _glyph_data(outline)}))


@lru_cache(maxsize=2048)
def _glyph_data(outline: Path) -> str:
    return path_data(outline, places=0, zoom=_EM)
