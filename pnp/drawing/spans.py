"""Text before it is laid out: runs of characters and inline icons, and the style of the whole."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs

from pnp.drawing.colours import BLACK, Colour
from pnp.drawing.fonts import SANS, Family
from pnp.drawing.model import Art, Flaw, Stroke
from pnp.drawing.typesetting.shaping import Features
from pnp.drawing.typesetting.typeface import FontStyle

Align = Literal["start", "middle", "end", "left"]
"""In a box, a paragraph that runs right to left starts at the right. `end` is always the right."""


class TextStyle(Struct, frozen=True, cache_hash=True):
    """How text is set. Lengths are in ems, apart from the size and the stroke."""

    size: float
    family: Family = SANS
    colour: Colour = BLACK
    bold: bool = False
    italic: bool = False
    align: Align = "start"
    leading: float = 1.2
    """The distance from one baseline to the next."""
    tracking: float = 0
    """The space added after each letter."""
    font: FontStyle = FontStyle()
    features: Features = ()
    caps: str = ""
    """`small-caps` or `all-small-caps`."""
    case: str = ""
    """`uppercase`, `lowercase` or `capitalize`."""
    lines: tuple[str, ...] = ()
    """Any of `underline`, `overline` and `line-through`."""
    word_spacing: float = 0
    rise: float = 0
    turn: float = 0
    """Degrees clockwise about the start of the run."""
    upright: bool = False
    """Whether turned letters hang from the middle of their top, as in a vertical line."""
    stroke: Stroke | None = None
    stroke_behind: bool = False
    language: str = ""
    right_to_left: bool = False
    """Whether to force right to left. If not, each paragraph's letters settle its direction."""
    left_to_right: bool = False
    """Whether to force left to right."""
    justified: bool = False
    hyphens: bool = False
    paragraph_gap: float = 0

    def replace(self, **changes: Any) -> "TextStyle":
        return structs.replace(self, **changes)


class Run(NamedTuple):
    """Characters in the style of their block, or in their own, with what markup adds to it."""

    text: str
    bold: bool = False
    italic: bool = False
    colour: Colour | None = None
    struck: bool = False
    small_caps: bool = False
    style: TextStyle | None = None
    flaw: Flaw | None = None


class Step(Struct, frozen=True):
    """A move along the line, in the units of the size."""

    by: float


Span = Run | Art | Step
