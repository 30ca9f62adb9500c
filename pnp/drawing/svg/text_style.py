"""Reads the style of text from an SVG element's properties."""

import re
from functools import lru_cache
from typing import Any

from pnp.drawing.colours import BLACK
from pnp.drawing.fonts import SANS
from pnp.drawing.model import Flaw
from pnp.drawing.spans import TextStyle
from pnp.drawing.svg.paints import Ink, stroke_of
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.text_properties import LINES
from pnp.drawing.svg.values import parse_length
from pnp.drawing.typesetting.shaping import NARROWEST_SPACE
from pnp.drawing.typesetting.typeface import FontStyle
from pnp.drawing.typography import Typography

UPRIGHT = ("text-orientation", "turned back")
"""The property of letters that stand upright in a line which lies on its side."""

_WIDTHS = {
    **{"ultra-condensed": 50, "extra-condensed": 62.5, "condensed": 75, "semi-condensed": 87.5},
    **{"semi-expanded": 112.5, "expanded": 125, "extra-expanded": 150, "ultra-expanded": 200},
}
_VARIANTS = {
    **{"lining-nums": "lnum", "oldstyle-nums": "onum", "proportional-nums": "pnum"},
    **{"tabular-nums": "tnum", "diagonal-fractions": "frac", "stacked-fractions": "afrc"},
    **{"ordinal": "ordn", "slashed-zero": "zero", "titling-caps": "titl", "unicase": "unic"},
    **{"common-ligatures": "liga clig", "discretionary-ligatures": "dlig"},
    **{"historical-ligatures": "hlig", "contextual": "calt", "super": "sups", "sub": "subs"},
}
"""The OpenType features of each value of `font-variant`. `no-` before one turns them off."""
_CAPS = {
    **dict.fromkeys(["small-caps", "petite-caps"], "small-caps"),
    **dict.fromkeys(["all-small-caps", "all-petite-caps"], "all-small-caps"),
}
_GENERIC = ("cursive", "fantasy", "monospace", "system-ui")
"""These leave the font to the viewer, and have no file that could be supplied."""
_CASES = ("uppercase", "lowercase", "capitalize")
_SETTING = re.compile(
    r"""(?<![\w"'])["']?(\w{4})["']?(?:[\s=]+(on|off|-?\d+\.?\d*))?(?=\s*(?:,|$))""", re.ASCII
)
"""As CSS writes one, or as Inkscape does, without the quotes."""


@lru_cache(maxsize=1024)
def text_style(style: Style, typography: Typography) -> tuple[TextStyle, tuple[Flaw, ...]]:
    size, spacing, given = style.font_size, style.line_height, dict(style.typography)
    family = typography.fonts.family(style.font_family)
    shown = style.visibility == "visible"
    asked = {line for lines, _ in style.decorations for line in lines}
    found = TextStyle(
        size,
        family or SANS,
        style.paint(style.fill, style.fill_opacity * shown) or BLACK._replace(opacity=0),
        italic=style.font_style != "normal",
        align=style.text_anchor,
        leading=parse_length(spacing) if spacing[-1].isdigit() else _ems(spacing, size),
        tracking=_ems(style.letter_spacing, size),
        font=_font_style(style.font_weight, given),
        case=given["text-transform"] if given.get("text-transform") in _CASES else "",
        lines=tuple(line for line in LINES if line in asked),
        word_spacing=_ems(given.get("word-spacing", "0").replace("normal", "0"), size),
        stroke=stroke_of(Ink(style.paint(style.stroke, style.stroke_opacity)), style)
        if shown
        else None,
        stroke_behind=style.stroke_behind,
        language=given.get("lang", "").lower().replace("_", "-") or typography.language,
        right_to_left=given.get("direction") == "rtl",
        hyphens=given.get("hyphens") == "auto",
        **_variants(style),
    )
    if UPRIGHT in style.typography:
        found = found.replace(upright=True, features=(("vert", 1), ("kern", 0), *found.features))
    if style.in_picture:
        found = _as_in_a_browser(found, style)
    if family:
        return found, ()
    if style.in_picture and (generic := style.font_family.split(",")[-1].strip()) in _GENERIC:
        fault = f"no font stands for {generic}, so {SANS.named[0].name} is used."
        return found, (Flaw(f"{fault} Name one in the kit's 'fonts' folder.", False, once=fault),)
    fault = typography.fonts.why_missing(style.font_family)
    return found, (Flaw(fault, once=fault),)


def names_its_font(look: TextStyle, style: Style) -> bool:
    """Whether text has the font that it asks for, and not pnp's choice for a generic family."""
    typeface = look.family.named[0]
    return typeface.own or typeface.name.lower() in style.font_family.lower()


def _as_in_a_browser(look: TextStyle, style: Style) -> TextStyle:
    """Return a style that guesses no direction, and keeps a named font's figures and spaces."""
    look = look.replace(left_to_right=not look.right_to_left)
    if not names_its_font(look, style):
        return look
    widened = max(0, NARROWEST_SPACE - look.family.named[0].font(look.font).advance(" "))
    features = (("lnum", 0), *look.features)
    return look.replace(features=features, word_spacing=look.word_spacing - widened)


def baseline_shift(style: Style, look: TextStyle) -> float:
    """Return how far `dominant-baseline` moves a template's text down."""
    if style.dominant_baseline == "auto":
        return 0
    font = look.family.regular
    drops = {
        **dict.fromkeys(["middle", "central"], font.cap_height / 2),
        **dict.fromkeys(["text-before-edge", "text-top", "before-edge"], font.ascent),
        **dict.fromkeys(
            ["text-after-edge", "text-bottom", "after-edge", "ideographic"], -font.descent
        ),
        "hanging": 0.8 * font.ascent,
        "mathematical": font.ascent / 2,
    }
    return drops.get(style.dominant_baseline, 0) * look.size


def _ems(length: str, size: float) -> float:
    return parse_length(length, size, size) / size


def _font_style(weight: str, given: dict[str, str]) -> FontStyle:
    stretch = given.get("font-stretch", "")
    return FontStyle(
        parse_length(weight) if weight[0].isdigit() else 700 if weight == "bold" else 400,
        width=parse_length(stretch, 100) if stretch.endswith("%") else _WIDTHS.get(stretch, 100),
        axes=tuple(_settings(given.get("font-variation-settings", ""))),
        synthesis=given.get("font-synthesis") != "none",
    )


def _settings(value: str) -> list[tuple[str, float]]:
    words = {"": 1, "on": 1, "off": 0}
    return [
        (tag, words[n] if n in words else parse_length(n)) for tag, n in _SETTING.findall(value)
    ]


def _variants(style: Style) -> dict[str, Any]:
    """Return the small capitals and the OpenType features that a style asks for."""
    variants = {name: value for name, value in style.typography if name.startswith("font-variant")}
    words = " ".join(variants.values()).replace("none", "no-common-ligatures no-contextual").split()
    features = {
        tag: int(not word.startswith("no-"))
        for word in words
        for tag in _VARIANTS.get(word.removeprefix("no-"), "").split()
    }
    given = dict(style.typography)
    if given.get("font-kerning") == "none":
        features["kern"] = 0
    features |= {
        tag: max(0, int(n)) for tag, n in _settings(given.get("font-feature-settings", ""))
    }
    caps = next((_CAPS[word] for word in words if word in _CAPS), "")
    return {"caps": caps, "features": tuple(features.items())}
