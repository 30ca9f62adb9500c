"""A table's rows, each of which remembers where it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

KNOWN = {
    "title": ("title", "name", "card_title", "card_name"),
    "cost": ("cost",),
    "type": ("type", "card_type"),
    "text": ("text", "rules", "rules_text", "card_text", "effect", "description"),
    "flavour": ("flavour", "flavor", "flavour_text", "flavor_text"),
    "icon": ("icon", "art", "image", "picture"),
    "colour": ("colour", "color"),
    "count": ("count", "qty", "copies", "quantity"),
    "back": ("back",),
}
"""The columns that pnp understands, each with the headings that it may have."""


def key_of(heading: str) -> str:
    """The name by which templates know a column: `Hit Points` is `hit_points`."""
    return re.sub(r"\W+", "_", heading.casefold()).strip("_") or heading


class Row(dict[str, str]):
    """Cells by their columns' keys."""

    __slots__ = ("headings", "place")

    def __init__(self, cells: Mapping[str, str], headings: Mapping[str, str], place: str) -> None:
        super().__init__(cells)
        self.headings = headings
        """Each key's column as the user typed it."""
        self.place = place
        """Such as `cards.csv, row 7`, counting rows as a spreadsheet does."""

    def place_of(self, key: str) -> str:
        return (
            f"{self.place}, column '{self.headings[key]}'" if key in self.headings else self.place
        )


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    headings: Mapping[str, str]
    notes: tuple[str, ...] = ()
    """What the user should know of how the file was read, such as lines that were passed over."""
