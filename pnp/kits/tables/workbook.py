"""What XLSX and ODS share: a zip file of XML, with sheets of which one is the table."""

import zlib
from contextlib import closing
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from pnp.errors import InputError
from pnp.files import MEGABYTE
from pnp.kits.tables.headings import has_known_headings
from pnp.kits.tables.lines import MAX_UNPACKED, Grid
from pnp.kits.tables.sheet import Sheets

# Whatever the readers of zip files, XML and workbooks raise on meeting a damaged one.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def read_workbook(data: bytes, name: str) -> Grid:
    """The first visible sheet that has a known heading, or else the first that holds anything."""
    try:
        with closing(_sheets(data, name)) as sheets:
            return _chosen(sheets, name)
    except _DAMAGE:
        advice = "Open it in your spreadsheet and save it again."
        raise InputError(f"{name} is damaged, or has a password. {advice}") from None


def _chosen(sheets: Sheets, name: str) -> Grid:
    titles, chosen, grid, settled = [], "", Grid([]), False
    for title, read in sheets:
        titles.append(title)
        if not settled:
            found = read()
            settled = has_known_headings(found.lines)
            if settled or not grid.lines:
                chosen, grid = title, found
    rest = ", ".join(f"'{title}'" for title in titles if title != chosen)
    notes = [f"{name}: the sheet '{chosen}' was read, and not {rest}."] if rest else []
    return Grid(grid.lines, [*notes, *grid.notes])


def _sheets(data: bytes, name: str) -> Sheets:
    with ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            limit = f"{MAX_UNPACKED / MEGABYTE:g} MB"
            raise InputError(f"{name} unpacks to more than the limit of {limit}.")
        if "content.xml" in archive.namelist():
            from pnp.kits.tables.ods import ods_sheets

            with archive.open("content.xml") as content:
                yield from ods_sheets(content, name)
        elif any(member.startswith("xl/") for member in archive.namelist()):
            from pnp.kits.tables.xlsx import xlsx_sheets

            yield from xlsx_sheets(data, name)
        else:
            raise InputError(f"{name} is not a table. pnp reads CSV, TSV, XLSX and ODS.")
