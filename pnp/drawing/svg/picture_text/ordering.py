"""Gives each character of a `<text>` its level in the Unicode bidirectional algorithm."""

from collections.abc import Sequence

from pnp.drawing.svg.picture_text.characters import Character
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.typesetting.direction import has_right_to_left, levels_of

_CONTROLS = {
    "embed": ("\u202a", "\u202b", "\u202c"),
    "bidi-override": ("\u202d", "\u202e", "\u202c"),
    "isolate": ("\u2066", "\u2067", "\u2069"),
    "isolate-override": ("\u2068\u202d", "\u2068\u202e", "\u202c\u2069"),
    "plaintext": ("\u2068", "\u2068", "\u2069"),
}
"""For each `unicode-bidi`, what opens it from left to right and from right to left, and ends it."""


def chunk_levels(chunk: Sequence[Character], root: Span) -> list[int]:
    """Return each character's embedding level. Odd levels run right to left."""
    spans = {outer for span in {character.span for character in chunk} for outer in span.lineage}
    forced = root.look.right_to_left or any(_controls(span)[0] for span in spans)
    if not (forced or has_right_to_left("".join([character.text for character in chunk]))):
        return [0] * len(chunk)
    text, starts = "", []
    opened: tuple[Span, ...] = ()
    for character in chunk:
        lineage = character.span.lineage
        text += "".join(_controls(span)[2] for span in reversed(opened) if span not in lineage)
        text += "".join(_controls(s)[s.look.right_to_left] for s in lineage if s not in opened)
        starts.append(len(text))
        text, opened = text + (" " if character.text.isspace() else character.text), lineage
    levels = levels_of(text, root.look.right_to_left)
    return [levels[start] for start in starts]


def _controls(span: Span) -> tuple[str, str, str]:
    return _CONTROLS.get(span.element.attributes.get("unicode-bidi", ""), ("", "", ""))
