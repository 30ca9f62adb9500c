"""Names the features of a picture's text that viewers draw in different ways."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from pnp.drawing.svg.context import Context
from pnp.drawing.svg.picture_text.characters import Character
from pnp.drawing.svg.picture_text.decorations import line_styles
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.svg.text_properties import sets_spaces
from pnp.drawing.svg.text_style import names_its_font
from pnp.drawing.svg.vertical_text import vertical_mode

_TINY = 0.5
"""Chromium spaces the letters of so small a font wrongly along a path, whatever the scale."""
_UPRIGHT = ("0", "0deg")
_NEEDS_QUOTES = re.compile(r"(?<!\S)\d|[.+!/&]")
"""Browsers pass over such a font name without quotes. Editors write it, and pnp follows it."""


def varying_text(characters: Sequence[Character], context: Context) -> Iterator[str]:
    for span, own in groupby(characters, lambda character: character.span):
        if text := "".join(character.text for character in own).strip():
            yield from _of_font(span, text)
            yield from _of_span(span)
    for character in characters:
        if character.after_line_feed:
            yield "a line feed to break a line"
        if character.span.path and character.places.get("rotate"):
            yield "rotate on a <textPath>"
        if character.span.vertical and character.places.get("rotate"):
            yield "rotate in vertical text"
        if character.split_by_a_list:
            yield "combining accents in text that is placed letter by letter"
    if _keeps_spaces_from_outside(characters):
        yield "spaces that are kept by a setting outside their <text>"
    for path in dict.fromkeys(character.span.path for character in characters):
        yield from _of_path(path, context) if path else ()


def _keeps_spaces_from_outside(characters: Sequence[Character]) -> bool:
    """Whether spare spaces move a letter, by an `xml:space` that Chromium does not hand down."""
    spans = {
        outer for span in {character.span for character in characters} for outer in span.lineage
    }
    if any(sets_spaces(span.element.attributes) for span in spans):
        return False
    text = "".join("\0" * character.starts_chunk + character.text for character in characters)
    return bool(re.search(r"(^\0| \0?) +[^ \0]", text))


def _of_font(span: Span, text: str) -> Iterator[str]:
    look, font = span.look, span.font
    if look.font.width != 100 and (font.face.width != 100 or "wdth" in font.axes):
        yield "font-stretch"
    if 400 > look.font.weight != font.axes.get("wght", font.face.weight):
        yield f"a font-weight of {look.font.weight:g} that its font lacks"
    if look.caps and "smcp" not in font.features:
        yield "small capitals that its font lacks"
    for name in map(str.strip, span.style.font_family.split(",")):
        if name[:1] not in "'\"" and _NEEDS_QUOTES.search(name):
            yield f"the font name {name} without quotes"
    fonts = [typeface.font(look.font) for typeface in look.family.named]
    letters = (letter for letter in set(text) if letter.isprintable() and letter != " ")
    has_all = all(any(font.has(letter) for font in fonts) for letter in letters)
    if names_its_font(look, span.style) and not has_all:
        yield "letters that its font lacks"


def _of_span(span: Span) -> Iterator[str]:
    if vertical_mode(span.style) != vertical_mode(span.lineage[0].style):
        yield "writing-mode on a <tspan>"
    if span.vertical and dict(span.style.typography).get("glyph-orientation-vertical") in _UPRIGHT:
        yield "glyph-orientation-vertical"
    if len({(style.fill, style.stroke) for style in line_styles(span).values()}) > 1:
        yield "lines of several colours on one text"
    if sum(part.length > 0 for part in span.lineage) > 1:
        yield "one textLength within another"


def _of_path(path: Span, context: Context) -> Iterator[str]:
    own = path.element.attributes
    if path.look.size < _TINY:
        yield f"a font-size of {path.look.size:g} on a path"
    with suppress(ValueError):  # which has been reported
        if "path" not in own and (tag := context.references[own.get("href", "")].tag) != "path":
            yield f"text along a <{tag}>"
