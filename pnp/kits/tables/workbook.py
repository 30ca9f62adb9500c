"""What XLSX and ODS share: a zip file of XML, with sheets of which one is the table."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from pnp.errors import InputError
from pnp.files import MEGABYTE
from pnp.kits.tables.headings import has_known_headings
from pnp.kits.tables.lines import MAX_UNPACKED, Grid, Line

# Whatever the readers of zip files, XML and workbooks raise on meeting a damaged one.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def read_workbook(data: bytes, name: str) -> Grid:
    """The first visible sheet that has a known heading, or else the first that holds anything."""
    try:
        sheets = _sheets(data, name)
    except _DAMAGE:
        advice = "Open it in your spreadsheet and save it again."
        raise InputError(f"{name} is damaged, or has a password. {advice}") from None
    filled = [title for title, lines in sheets.items() if lines]
    if not filled:
        return Grid([])
    chosen = next((title for title in filled if has_known_headings(sheets[title])), filled[0])
    rest = ", ".join(f"'{title}'" for title in sheets if title != chosen)
    notes = [f"{name}: the sheet '{chosen}' was read, and not {rest}."] if rest else []
    return Grid(sheets[chosen], notes)


def _sheets(data: bytes, name: str) -> dict[str, list[Line]]:
    with ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            limit = f"{MAX_UNPACKED / MEGABYTE:g} MB"
            raise InputError(f"{name} unpacks to more than the limit of {limit}.")
        if "content.xml" in archive.namelist():
            from pnp.kits.tables.ods import ods_sheets

            with archive.open("content.xml") as content:
                return ods_sheets(content, name)
        if not any(member.startswith("xl/") for member in archive.namelist()):
            raise InputError(f"{name} is not a table. pnp reads CSV, TSV, XLSX and ODS.")
    from pnp.kits.tables.xlsx import xlsx_sheets

    return xlsx_sheets(data, name)
