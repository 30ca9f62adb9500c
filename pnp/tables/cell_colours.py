"""Colours as people type them in a cell, and colours for words that are none."""

import re
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from pnp.drawing.colours import WHITE
from pnp.drawing.svg.values import parse_colour

_PALETTE = (
    *("#1f5f7a", "#a8352e", "#3d7a3a", "#6b4596", "#d9a520", "#4a4f57"),
    *("#d0661f", "#2a9a94", "#b8437f", "#7a5230", "#3558b5", "#9ab53a"),
)


@lru_cache(maxsize=1024)
def colour_code(cell: str) -> str:
    """`#rrggbb` for `teal`, `Dark Green`, `#0a8` or `00aa88`, and nothing for what is no colour."""
    if not cell:
        return ""
    word = re.sub(r"(?<=[a-z])[ _-](?=[a-z])", "", cell.lower())
    try:
        found = parse_colour(f"#{word}" if re.fullmatch(r"[0-9a-f]{6}", word) else word)
    except ValueError:
        return ""
    return WHITE.mixed(found, found.opacity).hex


def distinct_colours(names: Iterable[str]) -> dict[str, str]:
    """Return a colour for each name, and a different one while the palette lasts.

    A name picks by its own letters, so that new rows seldom recolour pieces that are in the box.
    """
    spellings = {name: name.casefold() for name in names if name}
    chosen: dict[str, str] = {}
    for name in sorted(set(spellings.values())):
        start = crc32(name.encode()) % len(_PALETTE)
        wishes = _PALETTE[start:] + _PALETTE[:start]
        taken = chosen.values() if len(chosen) < len(_PALETTE) else ()
        chosen[name] = next(code for code in wishes if code not in taken)
    return {name: chosen[folded] for name, folded in spellings.items()}
