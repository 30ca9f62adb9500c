"""The one drawing model: immutable data, in millimetres, with x to the right and y down.

Nodes compare by identity. Use the same `Group` twice and the writers store it once.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, field
from types import EllipsisType
from typing import Literal, NamedTuple

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix, Point, fit_into
from pnp.drawing.image import Image as Image
from pnp.drawing.immutable import immutable
from pnp.drawing.paths import Path
from pnp.drawing.text_run import Text as Text
from pnp.units import Size

Blend = Literal[
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
    "luminosity",
]  # fmt: skip


class Origin(NamedTuple):
    """The element of an SVG file from which a node was drawn."""

    file: str
    position: int
    """The element's index in document order, where the root is 0."""


class Gradient(NamedTuple):
    """Colours that blend from x = 0 to x = 1, or from a focus out to the unit circle."""

    stops: tuple[tuple[float, Colour], ...]
    """In order, at offsets from 0 to 1."""
    place: Matrix
    """The transform from the gradient's coordinates to the shape's."""
    focus: Point | None = None
    focus_radius: float = 0
    spread: Literal["pad", "reflect", "repeat"] = "pad"
    """How the gradient continues beyond its ends."""


class Pattern(NamedTuple):
    """A drawing from (0, 0) to `size`, repeated edge to edge in both directions."""

    tile: "Node"
    size: Size
    place: Matrix
    """The transform from the pattern's coordinates to the shape's."""


Paint = Gradient | Pattern


class Stroke(NamedTuple):
    colour: Colour
    width: float
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    dash: tuple[float, ...] = ()
    mitre: float = 4
    """A corner whose point would be longer than so many widths is cut off."""
    dash_offset: float = 0
    paint: Paint | None = None
    """Painted in place of `colour`, which low ink still uses."""


@immutable
class Shape:
    path: Path
    fill: Colour | None = None
    stroke: Stroke | None = None
    even_odd: bool = False
    gradient: Gradient | None = None
    """Painted in place of `fill`, which is then its mean colour."""
    pattern: Pattern | None = None
    """Painted in place of `fill`."""
    origin: Origin | None = None
    bounds: Box | EllipsisType | None = field(default=..., init=False)
    """Kept here by `node_bounds`, once it has worked them out."""

    @property
    def paint(self) -> Paint | None:
        return self.gradient or self.pattern


class FilterStep(NamedTuple):
    """One of SVG's filter primitives, with its lengths in the coordinates of what it filters."""

    tag: str
    attributes: tuple[tuple[str, str], ...]
    children: tuple["FilterStep", ...] = ()
    picture: "Node | None" = None
    """What an `feImage` shows."""


@immutable
class Filtered:
    """A drawing seen through a filter. The writers make a bitmap of it, once its size is known."""

    source: "Node"
    steps: tuple[FilterStep, ...]
    region: Box
    softness: float = 0
    """The radius of a blur that covers all of it, and so allows a lower resolution."""


class Flaw(NamedTuple):
    """Something that could not be drawn as it was asked for. Preflight reports it."""

    message: str
    fatal: bool = True
    source: str = ""
    once: str = ""
    """A key for a cause with one remedy for the whole kit. Only its first flaw is reported."""
    size: float = 0
    """A size of type that the message quotes, in the group's units, for preflight to correct."""


@immutable
class Group:
    children: tuple["Node", ...] = ()
    transform: Matrix = IDENTITY
    clip: Path | None = None
    """In the children's coordinates, as are `mask` and `appearance`."""
    flaws: tuple[Flaw, ...] = ()
    source: str = ""
    """The placeholder that it was drawn from, so that preflight can name the cell."""
    _: KW_ONLY
    clip_even_odd: bool = False
    opacity: float = 1
    """The opacity of the children as one picture, so that their overlaps do not show."""
    mask: "Group | None" = None
    """A drawing in greys. The children show where it is white, and not where it is empty."""
    blend: Blend | None = None
    """The blend mode. With any, the group is isolated: its children blend only with each other."""
    appearance: "Filtered | Group | None" = None
    """Drawn in place of the children, which are still searched, checked and printed in low ink."""
    origin: Origin | None = None
    bounds: Box | EllipsisType | None = field(default=..., init=False)
    """Kept here by `node_bounds`, once it has worked them out."""

    def named(self, source: str, origin: Origin | None) -> "Group":
        """Return a copy with another source and origin. `replace` would be slower."""
        return Group(
            *(self.children, self.transform, self.clip, self.flaws, source),
            clip_even_odd=self.clip_even_odd,
            opacity=self.opacity,
            mask=self.mask,
            blend=self.blend,
            appearance=self.appearance,
            origin=origin,
        )

    @property
    def is_layer(self) -> bool:
        """Whether it is a transparency group: drawn apart, then laid on the page as one picture."""
        return self.opacity < 1 or self.mask is not None or self.blend is not None


Node = Shape | Text | Image | Group


def group(nodes: Iterable[Node], transform: Matrix = IDENTITY, clip: Path | None = None) -> Group:
    return Group(tuple(nodes), transform, clip)


@immutable
class Art:
    """A picture in units of its own, to be scaled to wherever it goes."""

    node: Node
    view: Box

    def within(self, box: Box) -> Group:
        return Group((self.node,), fit_into(box, self.view))


@immutable
class Page:
    """A drawing on a sheet of a given size, ready for a writer."""

    size: Size
    drawing: Group
    bookmarks: tuple[str, ...] = ()
    trim: Box | None = None
    """Where the page is cut, if it holds a single piece."""
    bleed: Box | None = None
    """How far that piece's art runs. By default, to the edge of the page."""
