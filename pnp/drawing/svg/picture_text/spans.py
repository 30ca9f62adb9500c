"""A `<text>` or an element within it, with its font and the place of its baseline."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pnp.drawing.geometry import Box
from pnp.drawing.model import Flaw
from pnp.drawing.spans import TextStyle
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.text_style import text_style
from pnp.drawing.svg.values import parse_length
from pnp.drawing.svg.vertical_text import vertical_mode
from pnp.drawing.typesetting.font import Font


@dataclass(frozen=True, eq=False)
class Span:
    element: Element
    style: Style
    look: TextStyle
    flaws: tuple[Flaw, ...]
    font: Font
    outer: tuple["Span", ...]
    """The spans that it is in, from the `<text>` inwards."""
    vertical: bool
    baseline: str
    """The dominant baseline, which a letter's `y` places and about which it turns."""
    lowered: float
    """How far its own and its parents' `baseline-shift` move it down."""
    length: float
    """Its `textLength`, or 0."""
    opacity: float
    """Of the span as a group."""

    @property
    def lineage(self) -> tuple["Span", ...]:
        return *self.outer, self

    @cached_property
    def path(self) -> "Span | None":
        """The `<textPath>` that it is, or is in."""
        return next((span for span in self.lineage if span.element.tag == "textPath"), None)

    @property
    def stretches(self) -> bool:
        """Whether its `length` is reached by wider letters, and not by the gaps between them."""
        return self.element.attributes.get("lengthAdjust") == "spacingAndGlyphs"

    @cached_property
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


@lru_cache(maxsize=64)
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


def span_of(
    element: Element, style: Style, parent: Span | None, view: Box, context: Context
) -> Span:
    opacity = style.opacity if parent else 1
    if parent:
        style = style.replace(opacity=parent.style.opacity)
    look, flaws = text_style(style, context.typography)
    font = look.family.named[0].font(look.font._replace(italic=look.italic))
    vertical = parent.vertical if parent else bool(vertical_mode(style))
    given = dict(style.typography)
    baseline = given.get("dominant-baseline", "auto")
    if parent and baseline not in baseline_heights(font):
        baseline = parent.baseline
    elif baseline not in baseline_heights(font):
        central = vertical and given.get("text-orientation") != "sideways"
        baseline = "central" if central else "alphabetic"
    half = (font.ascent + font.descent) / 2 * look.size
    shift = element.attributes.get("baseline-shift", "baseline")
    rise = {"baseline": 0, "super": half, "sub": -half}.get(shift)
    if rise is None:
        rise = _length(element, "baseline-shift", look.size, look.size, context)
    return Span(
        *(element, style, look.replace(lines=()), flaws, font),
        outer=parent.lineage if parent else (),
        vertical=vertical,
        baseline=baseline,
        lowered=(parent.lowered if parent else 0) - rise,
        length=max(0, _length(element, "textLength", view.width, look.size, context)),
        opacity=opacity,
    )


def _length(element: Element, name: str, whole: float, size: float, context: Context) -> float:
    value = element.attributes.get(name, "0")
    try:
        return parse_length(value, whole, size)
    except ValueError as error:
        context.passed_over(f"{name}='{value}': {error}")
        return 0
