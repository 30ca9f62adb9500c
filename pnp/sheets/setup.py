"""The print setup: paper, margins, backs, bleed and ink."""

from dataclasses import dataclass
from math import prod
from typing import Literal

from pnp.drawing.geometry import Box, Point
from pnp.drawing.palettes import Ink
from pnp.pieces.stock import MARGIN, PAPERS, Labels
from pnp.sheets.cutters import Cutter, cutting_areas
from pnp.units import Size
from pnp.writers.duplex import Duplex

Backs = Literal["fold", "duplex", "duplex-short", "separate", "none"]
Axis = Literal["vertical", "horizontal"]

FOOTER = 5.0
"""The depth of the strip that holds a sheet's name and scale bar."""

_LEAF = Size(186, 260)
"""The size of a cover or rules page: the same on A4 and Letter, so page numbers are too."""


@dataclass(frozen=True)
class PrintSetup:
    paper: Size = PAPERS["a4"]
    margin: float = MARGIN
    backs: Backs = "fold"
    bleed: float = 0
    shared_bleed: bool = False
    """Whether neighbouring rectangles are one bleed apart, and not two."""
    back_offset: Point = (0, 0)
    ink: Ink = "colour"
    booklet: bool = False
    labels: Labels | None = None
    cutter: Cutter | None = None
    """The machine that cuts the sheets. It needs no guides, and cannot take a folded sheet."""

    @property
    def paper_name(self) -> str:
        names = (name.title() for name, size in PAPERS.items() if size == self.paper)
        return next(names, str(self.paper))

    @property
    def live(self) -> Box:
        """The part of the paper that a printer reaches."""
        return Box.of(self.paper).grown(-self.margin)

    @property
    def areas(self) -> tuple[Box, ...]:
        """The boxes within one of which a sheet's pieces must all lie."""
        return cutting_areas(self.cutter, self.paper, self.margin) if self.cutter else (self.live,)

    @property
    def largest_area(self) -> Size:
        return max((area.size for area in self.areas), key=prod)

    @property
    def two_sided(self) -> bool:
        """Whether backs go on the other side of the paper."""
        return self.backs not in ("fold", "none")

    @property
    def duplex(self) -> bool:
        """Whether the printer turns every sheet over by itself."""
        return self.backs in ("duplex", "duplex-short")

    @property
    def printer_duplex(self) -> Duplex:
        """The duplex mode that the PDF presets in the print dialog."""
        if not self.duplex:
            return "Simplex"
        return "DuplexFlipLongEdge" if self.backs == "duplex" else "DuplexFlipShortEdge"

    @property
    def flip(self) -> Axis:
        """The line about which a sheet turns over."""
        portrait = self.paper.height >= self.paper.width
        return "vertical" if portrait != (self.backs == "duplex-short") else "horizontal"

    @property
    def leaf(self) -> Size:
        """The size of a page of a rule book."""
        if self.booklet:  # half a sheet, clear of the fold and of the footer
            return Size(max(self.paper) / 2 - 2 * self.margin, min(self.live.size) - 2 * FOOTER)
        return Size(*map(min, _LEAF, self.live.size))

    @property
    def cover(self) -> Size:
        """The size of a cover. It is one picture, so on small paper it keeps its proportions."""
        share = min(1, self.live.width / _LEAF.width, self.live.height / _LEAF.height)
        return Size(share * _LEAF.width, share * _LEAF.height)
