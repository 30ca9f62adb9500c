"""A `<text>` or an element within it, with its font and the place of its baseline."""

from dataclasses import replace

from pnp.drawing.immutable import immutable
from pnp.drawing.model import Flaw
from pnp.drawing.spans import TextStyle
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.text_style import text_style
from pnp.drawing.svg.values import parse_length
from pnp.drawing.svg.vertical_text import vertical_mode
from pnp.drawing.typesetting.font import Font


@immutable
class Span:
    element: Element
    style: Style
    look: TextStyle
    flaws: tuple[Flaw, ...]
    font: Font
    parent: "Span | None"
    vertical: bool
    baseline: str
    """The dominant baseline, which a letter's `y` places and about which it turns."""
    lowered: float
    """How far its own and its parents' `baseline-shift` move it down."""

    @property
    def lineage(self) -> list["Span"]:
        """The `<text>`, and each span from there to this one."""
        return [*self.parent.lineage, self] if self.parent else [self]

    @property
    def path(self) -> "Span | None":
        """The `<textPath>` that it is, or is in."""
        return self if self.element.tag == "textPath" else self.parent and self.parent.path

    @property
    def drop(self) -> float:
        """How far the letters' own baseline lies below the dominant one."""
        return self._height_of(self.baseline, 0)

    @property
    def shift(self) -> float:
        """How far its dominant baseline lies below that of the line."""
        aligned = self.element.attributes.get("alignment-baseline", "")
        return self.lowered + self._height_of(aligned, self.drop) - self.drop

    def _height_of(self, baseline: str, default: float) -> float:
        heights = baseline_heights(self.font)
        return heights[baseline] * self.look.size if baseline in heights else default


def baseline_heights(font: Font) -> dict[str, float]:
    """Return the height of each baseline above the alphabetic one, in ems."""
    return {
        "alphabetic": 0,
        "middle": font.x_height / 2,
        "central": (font.ascent - font.descent) / 2,
        "mathematical": font.ascent / 2,
        "hanging": 0.8 * font.ascent,
        **dict.fromkeys(["text-before-edge", "before-edge"], font.ascent),
        **dict.fromkeys(["text-after-edge", "after-edge", "ideographic"], -font.descent),
    }


def span_of(element: Element, style: Style, parent: Span | None, context: Context) -> Span:
    look, flaws = text_style(style, context.typography)
    font = look.family.named[0].font(look.font._replace(italic=look.italic))
    vertical = parent.vertical if parent else bool(vertical_mode(style))
    given = dict(style.typography)
    baseline = given.get("dominant-baseline", "auto")
    if baseline in ("no-change", "reset-size") and parent:
        baseline = parent.baseline
    elif baseline not in baseline_heights(font):
        central = vertical and given.get("text-orientation") != "sideways"
        baseline = "central" if central else "alphabetic"
    lowered = (parent.lowered if parent else 0) - _rise(element, font, look.size, context)
    look = replace(look, lines=())
    return Span(element, style, look, flaws, font, parent, vertical, baseline, lowered)


def _rise(element: Element, font: Font, size: float, context: Context) -> float:
    shift, half = element.attributes.get("baseline-shift", "0"), (font.ascent + font.descent) / 2
    if shift in (named := {"baseline": 0, "super": half, "sub": -half}):
        return named[shift] * size
    try:
        return parse_length(shift, size, size)
    except ValueError as error:
        context.passed_over(f"baseline-shift='{shift}': {error}")
        return 0
