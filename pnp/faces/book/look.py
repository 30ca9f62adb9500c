"""The type styles and colours of a book."""

from dataclasses import replace
from typing import Any

from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.colours import WHITE, Colour, colour
from pnp.drawing.fonts import Family
from pnp.drawing.immutable import immutable
from pnp.drawing.spans import TextStyle
from pnp.drawing.svg.values import parse_colour
from pnp.errors import InputError
from pnp.units import POINT

_INK = colour("#211d1a")
_HEADING_SIZES = {"h1": 2.9, "h2": 1.6}


@immutable
class Look:
    body: TextStyle
    headings: Family
    accent: Colour

    @classmethod
    def of(
        cls, font: str, heading_font: str, accent: str, points: float, assets: AssetLoader
    ) -> "Look":
        # The kit's heading font takes the place of the default one.
        names = "heading, Marcellus" if heading_font == "Marcellus" else heading_font
        body, headings = assets.family(font), assets.family(names)
        if not body or not headings:
            missing = heading_font if body else font
            raise InputError(f"the font {missing} is missing. Put it in the kit's 'fonts' folder.")
        try:
            tint = parse_colour(accent, "ink")
        except ValueError:
            raise InputError(f"'{accent}' is not a colour such as teal or #1f6f8b.") from None
        language = assets.typography.language
        style = TextStyle(points * POINT, body, _INK, leading=1.24, language=language)
        return cls(style, headings, tint)

    @property
    def em(self) -> float:
        return self.body.size

    @property
    def ragged(self) -> TextStyle:
        """The body's style for short texts, which are neither justified nor hyphenated."""
        return self.body.replace(justified=False, hyphens=False)

    @property
    def caption(self) -> TextStyle:
        return self.smaller().ragged.replace(italic=True, align="middle")

    @property
    def wash(self) -> Colour:
        return self.accent.mixed(WHITE, 0.91)._replace(role="ground")

    def heading(self, tag: str) -> TextStyle:
        style = self.ragged.replace(colour=self.accent)
        if tag not in _HEADING_SIZES:
            return style.replace(size=self.em * 1.1, bold=True)
        size = self.em * _HEADING_SIZES[tag]
        style = style.replace(size=size, family=self.headings, leading=1.15)
        return style.replace(align="middle") if tag == "h1" else style

    def smaller(self) -> "Look":
        return self.with_body(size=self.em * 0.93)

    def with_body(self, **changes: Any) -> "Look":
        return replace(self, body=self.body.replace(**changes))

    def left(self, start: float, width: float, room: float) -> float:
        """Return the x of something that is `start` from the side at which lines begin."""
        return room - start - width if self.body.right_to_left else start
