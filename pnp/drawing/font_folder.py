"""Gathers a user's own font files into families, beside the bundled ones."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import uharfbuzz

from pnp.drawing.fonts import FAMILIES, SANS, Family, Font
from pnp.errors import InputError
from pnp.files import MEGABYTE, read_bytes

MAX_FONT = 50 * MEGABYTE

_ENDINGS = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_TABLES = {"glyf", "loca", "head", "hhea", "hmtx", "cmap", "maxp", "name", "post"}
_MAC_STYLE = 45
"""The byte of the `head` table whose lowest bits say bold and italic."""


def families_with(files: Iterable[Path]) -> dict[str, Family]:
    """Every family by its lower-case name. Each falls back on all the others."""
    styles: dict[str, dict[int, Font]] = defaultdict(dict)
    for file in files:
        # macOS leaves a hidden ._Name.ttf beside each font in a zip file.
        if file.suffix.lower() in _ENDINGS and not file.name.startswith("."):
            name, style = _identify(file)
            styles[name.lower()][style] = Font(file)
    own = {name: _family(fonts) for name, fonts in styles.items()}
    if not own:
        return FAMILIES
    spares = list(own.values())
    return {
        **{name: _chained([*_chain(family), *spares]) for name, family in FAMILIES.items()},
        **{name: _chained([family, *_chain(SANS), *spares]) for name, family in own.items()},
    }


def _identify(file: Path) -> tuple[str, int]:
    face = uharfbuzz.Face(read_bytes(file, MAX_FONT))
    head = face.reference_table("head").data
    if not all(face.reference_table(tag).data for tag in _TABLES) or len(head) <= _MAC_STYLE:
        raise InputError(f"{file} is not a TrueType font, the only kind that can be embedded.")
    name = face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY)
    return name or file.stem, head[_MAC_STYLE] & 3


def _family(fonts: dict[int, Font]) -> Family:
    regular = fonts[min(fonts)]
    bold = fonts.get(1, regular)
    return Family(regular, bold, fonts.get(2, regular), fonts.get(3, bold))


def _chain(family: Family) -> list[Family]:
    return [family, *_chain(family.fallback)] if family.fallback else [family]


def _chained(families: list[Family]) -> Family:
    first, *rest = families
    return replace(first, fallback=_chained(rest) if rest else None)
