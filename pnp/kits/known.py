"""The columns that pnp understands by their names, which the plain templates are drawn from."""

from collections.abc import Mapping
from functools import lru_cache

from pnp.drawing.art import PICTURES, Shelf
from pnp.kits.tables.model import Row

_HEADINGS = {
    "title": ("title", "name"),
    "cost": ("cost",),
    "type": ("type",),
    "text": ("text", "rules"),
    "flavour": ("flavour", "flavor", "flavour_text", "flavor_text"),
    "icon": ("icon", "art", "image"),
    "colour": ("colour", "color"),
    "count": ("count", "qty", "copies", "quantity"),
    "back": ("back",),
}


def known_cells(row: Row, shelf: Shelf) -> Row:
    """A row under the names above, each of them present.

    `others` spells out every other cell, and `back_picture` is the back if that is a file.
    """
    keys, headings, others = _plan(tuple(row.headings.items()))
    cells = dict.fromkeys(_HEADINGS, "") | {name: row[key] for name, key in keys.items()}
    cells["others"] = " · ".join(
        f"**{row.headings[key]}**\u00a0{row[key]}" for key in others if row[key]
    )
    cells["back_picture"] = cells["back"] if cells["back"].lower().endswith(PICTURES) else ""
    if cells["icon"] and not shelf.find(cells["icon"]):
        cells["icon"] = shelf.icon_file(cells["icon"]) or cells["icon"]
    return Row(cells, headings, row.place)


@lru_cache(maxsize=64)
def _plan(
    columns: tuple[tuple[str, str], ...],
) -> tuple[dict[str, str], Mapping[str, str], list[str]]:
    """Which column serves each name, its heading, and the columns that serve none."""
    typed = dict(columns)
    found = {name: [key for key in keys if key in typed] for name, keys in _HEADINGS.items()}
    keys = {name: present[0] for name, present in found.items() if present}
    headings = {name: typed[key] for name, key in keys.items()}
    if "back" in headings:
        headings["back_picture"] = headings["back"]
    return keys, headings, [key for key in typed if key not in keys.values()]
