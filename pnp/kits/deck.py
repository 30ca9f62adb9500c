"""The kit that a lone spreadsheet stands for: one deck of plain cards."""

from pathlib import Path

from pnp.errors import InputError
from pnp.kits.model import Kit
from pnp.kits.tables import read_table
from pnp.pieces.card import Card


def deck_kit(file: Path, size: str) -> Kit:
    table = read_table(file)
    if not table.rows:
        raise InputError(f"{file} has no rows below its headings.")
    title = file.stem.replace("_", " ").replace("-", " ")
    return Kit(
        name=file.stem,
        folder=file.parent,
        title=title[:1].upper() + title[1:],
        components=(Card(name="card", kind="card", title="Cards", table=file.name, size=size),),
        rows={file.name: table.rows},
        notes=table.notes,
    )
