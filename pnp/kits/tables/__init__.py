"""Reads a table as people save it. Every cell is text."""

import csv
from io import StringIO
from pathlib import Path

from pnp.files import read_text
from pnp.kits.tables.model import Row, Table, key_of

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
"""The endings of the files that are tables."""


def read_table(file: Path) -> Table:
    header, *lines = csv.reader(StringIO(read_text(file)))
    headings = {key_of(heading): heading for heading in header}
    rows = [
        Row(dict(zip(headings, cells, strict=True)), headings, f"{file.name}, row {number}")
        for number, cells in enumerate(lines, 2)
    ]
    return Table(tuple(rows), headings)
