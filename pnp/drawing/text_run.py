"""The drawing model's node for text: a run of glyphs."""

from collections.abc import Iterator

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import Box, Matrix
from pnp.drawing.immutable import immutable
from pnp.drawing.paths import Path, joined, rectangle
from pnp.drawing.typesetting.font import Font, Rule
from pnp.drawing.typesetting.shaping import Glyph, Word, glyphs_of


@immutable
class Text:
    """Glyphs of one font and direction, already laid out, from x on the baseline y."""

    string: str
    """The characters, in reading order."""
    x: float
    y: float
    width: float
    font: Font
    size: float
    colour: Colour
    tracking: float
    """Ems added after each letter, which the words already include."""
    words: tuple[Word, ...]
    """The shaped words and spaces, from left to right."""
    rules: tuple[Rule, ...] = ()
    settings: str = ""
    """Any other settings that affect its look, for a piece's fingerprint. Usually empty."""

    def glyphs(self) -> Iterator[Glyph]:
        """Yield each glyph with its place in ems from the start."""
        return glyphs_of(self.words)

    def rule_boxes(self) -> list[Box]:
        """Return the lines under, over or through the text."""
        size = self.size
        return [Box(self.x, self.y + y * size, self.width, thick * size) for y, thick in self.rules]

    def outline(self) -> Path:
        """Return the outline of the letters and rules, without colour glyphs."""
        font, size = self.font, self.size
        letters = [
            font.outline(n).transformed(
                Matrix(size, 0, 0, size, self.x + x * size, self.y + y * size)
            )
            for n, x, y in self.glyphs()
            if not font.is_picture(n)
        ]
        return joined([*letters, *map(rectangle, self.rule_boxes())])
