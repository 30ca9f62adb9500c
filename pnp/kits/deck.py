"""The kit that a lone spreadsheet stands for: one deck of plain cards."""

from pathlib import Path

from pnp.errors import InputError
from pnp.kits.known import known_keys
from pnp.kits.model import Kit
from pnp.kits.tables import read_table
from pnp.kits.tables.model import KNOWN, Table
from pnp.pieces.card import Card


def deck_kit(file: Path, size: str | None) -> Kit:
    table = read_table(file)
    if not table.rows:
        raise InputError(f"{file} has no rows below its headings.")
    notes = table.notes if known_keys(table.headings) else (*table.notes, _unknown(file, table))
    # A name that the locale cannot spell arrives as raw bytes, which no PDF can hold.
    stem = file.stem.encode(errors="surrogateescape").decode(errors="replace")
    title = stem.replace("_", " ").replace("-", " ")
    cards = Card(name="card", kind="card", title="Cards", table=file.name, size=size or "poker")
    return Kit(
        name=file.stem,
        folder=file.parent,
        title=title[:1].upper() + title[1:],
        components=(cards,),
        rows={file.name: table.rows},
        notes=notes,
    )


def _unknown(file: Path, table: Table) -> str:
    """The table may have no headings at all, and then its first card is missing."""
    typed = ", ".join(f"'{heading[:30]}'" for heading in list(table.headings.values())[:4])
    return (
        f"{file.name}: {typed} were taken for its headings, and pnp knows none of them. "
        f"Cards look best with some of these: {', '.join(KNOWN)}."
    )
