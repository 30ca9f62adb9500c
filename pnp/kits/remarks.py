"""Warnings about a kit's tables: columns that are never printed, and colours that are none."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import astuple

from pnp.kits.known import colourless, known_keys
from pnp.kits.model import Kit
from pnp.kits.preflight import Problem
from pnp.kits.tables.model import Row
from pnp.kits.template import Template
from pnp.pieces.component import Component
from pnp.wording import plural


def table_remarks(kit: Kit, used: Mapping[str, set[Template]]) -> Iterator[Problem]:
    """`used` holds the templates of each component that was drawn."""
    for table, rows in kit.rows.items():
        users = [component for component in kit.components if component.table == table]
        if not rows or any(user.name not in used or user.kind == "book" for user in users):
            continue
        names = {name for user in users for face in used[user.name] for name in face.names}
        names.update(*map(_keyed, users))
        if "known.colour" in names and (words := colourless(rows)):
            yield _made_up(table, words)
        # Rules, loops and a game's Python may read a table too, and that cannot be seen from here.
        private = not kit.game and not any(rows is shared for shared in kit.tables.values())
        if private and (unused := _unused(rows, names)):
            listed = ", ".join(f"'{heading}'" for heading in unused)
            columns = plural("column", len(unused))
            yield Problem(table, f"no template shows the {columns} {listed}.", fatal=False)


def _keyed(component: Component) -> list[str]:
    """The words in a component's own keys, such as `count = "copies * 2"`."""
    return re.findall(r"[\w.]+", repr(astuple(component)))


def _made_up(table: str, words: Sequence[str]) -> Problem:
    listed = ", ".join(f"'{word[:30]}'" for word in words[:6]) + (" …" if words[6:] else "")
    advice = "To choose it yourself, type a colour such as teal or #1f6f8b."
    return Problem(table, f"pnp chose a colour to stand for {listed}. {advice}", fatal=False)


def _unused(rows: Sequence[Row], names: set[str]) -> list[str]:
    headings = rows[0].headings
    if "row" in names:  # the row as a whole, as in row[column]
        return []
    keys = known_keys(headings)
    used = {name.removeprefix("row.").partition(".")[0] for name in names}
    used |= {key for name, key in keys.items() if f"known.{name}" in names or name == "count"}
    if "known.others" in names:
        used |= headings.keys() - keys.values()
    return [
        heading
        for key, heading in headings.items()
        if key not in used and any(row[key] for row in rows)
    ]
