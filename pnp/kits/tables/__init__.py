"""Reads a table as people save it. Every cell is text, as the user saw it."""

from pathlib import Path

from pnp.errors import InputError
from pnp.files import read_bytes
from pnp.kits.tables.delimited import read_delimited
from pnp.kits.tables.headings import table_of
from pnp.kits.tables.lines import MAX_FILE
from pnp.kits.tables.model import Row, Table, key_of

__all__ = ["TABLES", "Row", "Table", "is_table", "key_of", "read_table"]

TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
"""The endings of the files that are tables."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_table(source: str | Path) -> bool:
    """Whether what the user named is a table rather than a kit, going by its ending."""
    return Path(source).suffix.lower() in TABLES


def read_table(file: Path) -> Table:
    """A file is known by its contents, since people rename a workbook to make it a CSV."""
    data = read_bytes(file, MAX_FILE)
    if data.startswith(_OLD_EXCEL):
        advice = "Save it as XLSX or CSV, with no password."
        raise InputError(f"{file.name} is an old .xls workbook, or has a password. {advice}")
    if data.startswith(_ZIP):
        from pnp.kits.tables.workbook import read_workbook

        return table_of(read_workbook(data, file.name), file.name)
    return table_of(read_delimited(data, file.name), file.name)
