"""One style of a typeface: its measurements, and the outline of each glyph."""

import pathlib
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

import uharfbuzz
from uharfbuzz import OTMetricsTag as Metric

from pnp.drawing.geometry import Point
from pnp.drawing.overlaps import crosses_itself, merged
from pnp.drawing.paths import Path, quadratic
from pnp.drawing.typesetting.font_files import Face

Rule = tuple[float, float]
"""A line through, under or over text: how far its top is below the baseline, and its thickness."""

_POINTS = {"M": 1, "L": 1, "Q": 2, "C": 3}
_THICKENING = 0.025
_SLANT = 0.2
_PERMISSIONS = slice(8, 10)
"""The `fsType` field of the `OS/2` table."""


class Contours(NamedTuple):
    """A glyph as its font draws it. Each contour starts with a move, and is closed."""

    verbs: str
    """`M`, `L`, `Q` or `C`, which take 1, 1, 2 and 3 of the points."""
    points: list[Point]
    """In ems, with y down."""

    def steps(self) -> Iterator[tuple[str, list[Point]]]:
        """Yield each verb with its points, after the one from which it starts."""
        points, end = [(0.0, 0.0), *self.points], 0
        for verb in self.verbs:
            start, end = end, end + _POINTS[verb]
            yield verb, points[start : end + 1]


class Font:
    """A face at one point of its axes. Lengths are in ems, with y down. It is read when needed."""

    def __init__(
        self, face: Face, axes: dict[str, float], thickened: bool = False, slanted: bool = False
    ) -> None:
        self.face, self.axes, self.thickened, self.slanted = face, axes, thickened, slanted
        self._has: dict[str, bool] = {}
        self._contours: dict[int, Contours] = {}
        self._outlines: dict[int, Path] = {}
        self._edges: dict[int, Path] = {}

    @property
    def file(self) -> pathlib.Path:
        return self.face.file

    @cached_property
    def harfbuzz(self) -> uharfbuzz.Font:
        font = uharfbuzz.Font(self.face.load())
        font.set_variations(self.axes)
        font.synthetic_bold = _THICKENING * self.thickened
        font.synthetic_slant = _SLANT * self.slanted
        return font

    @cached_property
    def units(self) -> int:
        """How many of the font's own units make an em."""
        return int(self.harfbuzz.face.upem)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the file's contents and the style, since names are not unique."""
        found = sha256(self.harfbuzz.face.blob.data)
        if any(style := (self.face.index, self.axes, self.thickened, self.slanted)):
            found.update(repr(style).encode())
        return found.hexdigest()[:8]

    @cached_property
    def postscript_name(self) -> str:
        name = self.harfbuzz.face.get_name(uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME)
        return str(name or self.face.names[0])

    @cached_property
    def embeddable(self) -> bool:
        """Whether its maker allows a subset of its outlines in a document."""
        flags = int.from_bytes(self.harfbuzz.face.reference_table("OS/2").data[_PERMISSIONS])
        return flags != 0x0002 and not flags & 0x0300

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.harfbuzz.face.unicodes))

    @cached_property
    def features(self) -> frozenset[str]:
        face = self.harfbuzz.face
        try:
            scripts = range(len(face.get_table_script_tags("GSUB")))
            return frozenset(t for n in scripts for t in face.get_language_feature_tags("GSUB", n))
        except UnicodeDecodeError:  # a damaged tag
            return frozenset()

    @cached_property
    def coloured(self) -> bool:
        face = self.harfbuzz.face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    @cached_property
    def cap_height(self) -> float:
        capital = self.harfbuzz.get_nominal_glyph(ord("H"))
        extents = self.harfbuzz.get_glyph_extents(capital) if capital else None
        return extents.y_bearing / self.units if extents and extents.y_bearing > 0 else 0.7

    @cached_property
    def x_height(self) -> float:
        return self._metric(Metric.X_HEIGHT) or 0.5

    @cached_property
    def ascent(self) -> float:
        return self._metric(Metric.HORIZONTAL_ASCENDER) or 0.8

    @cached_property
    def descent(self) -> float:
        return abs(self._metric(Metric.HORIZONTAL_DESCENDER)) or 0.2

    @cached_property
    def top(self) -> float:
        """How far the square of an ideograph reaches above the baseline."""
        glyph = self.harfbuzz.get_nominal_glyph(ord("一"))
        origin = self.harfbuzz.get_glyph_v_origin(glyph) if glyph else None
        return origin[1] / self.units if origin else 0.88

    def advance(self, character: str) -> float:
        glyph = self.harfbuzz.get_nominal_glyph(ord(character))
        return self.harfbuzz.get_glyph_h_advance(glyph) / self.units if glyph else 0.5

    def rule(self, kind: str) -> Rule:
        """Return the place of an `underline`, an `overline` or a `line-through`."""
        thickness = min(0.12, max(0.055, self._metric(Metric.UNDERLINE_SIZE)))
        tops = {
            "underline": min(0.2, max(0.08, -self._metric(Metric.UNDERLINE_OFFSET))),
            "overline": -self.ascent,
            "line-through": -0.43 * self.cap_height - thickness / 2,
        }
        return tops[kind], thickness

    def has(self, character: str) -> bool:
        """Return whether it can draw a character.

        Trial fonts map some characters to blank glyphs.
        """
        if character not in self._has:
            glyph = self.harfbuzz.get_nominal_glyph(ord(character))
            inked = unicodedata.category(character)[0] in "LNPS"
            self._has[character] = bool(
                glyph and (not inked or self.is_picture(glyph) or self.contours(glyph).verbs)
            )
        return self._has[character]

    def is_picture(self, glyph: int) -> bool:
        """Return whether a glyph has colours of its own."""
        face = self.harfbuzz.face
        return self.coloured and bool(
            face.glyph_has_color_paint(glyph)
            or face.get_glyph_color_layers(glyph)
            or len(self.harfbuzz.get_glyph_color_png(glyph))
        )

    def contours(self, glyph: int) -> Contours:
        if glyph not in self._contours:
            pen, em = _Pen(), self.units
            self.harfbuzz.draw_glyph_with_pen(glyph, pen)
            self._contours[glyph] = Contours(
                "".join(pen.verbs), [(x / em, -y / em) for x, y in pen.points]
            )
        return self._contours[glyph]

    def outline(self, glyph: int) -> Path:
        if glyph not in self._outlines:
            self._outlines[glyph] = _path_of(self.contours(glyph))
        return self._outlines[glyph]

    def edge(self, glyph: int) -> Path:
        """Return a glyph's outline without the lines where a variable font's parts overlap."""
        if glyph not in self._edges:
            outline = self.outline(glyph)
            overlaps = self.axes and crosses_itself(outline)
            self._edges[glyph] = merged([(outline, False)], steps=10) if overlaps else outline
        return self._edges[glyph]

    def _metric(self, tag: Metric) -> float:
        return float(self.harfbuzz.get_metric_position(tag) or 0) / self.units


def _path_of(contours: Contours) -> Path:
    numbers = (
        quadratic(*points)[1] if verb == "Q" else chain(*points[1:])
        for verb, points in contours.steps()
    )
    verbs = contours.verbs.replace("Q", "C").replace("M", "ZM")
    return Path(verbs[1:] + verbs[:1], tuple(chain.from_iterable(numbers)))


class _Pen:
    """Records the outline that HarfBuzz draws."""

    def __init__(self) -> None:
        self.verbs: list[str] = []
        self.points: list[Point] = []

    def moveTo(self, point: Point) -> None:
        self.verbs.append("M")
        self.points.append(point)

    def lineTo(self, point: Point) -> None:
        self.verbs.append("L")
        self.points.append(point)

    def qCurveTo(self, *points: Point) -> None:
        self.verbs.append("Q")
        self.points += points

    def curveTo(self, *points: Point) -> None:
        self.verbs.append("C")
        self.points += points

    def closePath(self) -> None:
        pass
