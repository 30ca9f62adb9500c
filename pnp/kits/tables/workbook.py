"""What XLSX and ODS share: a zip file of XML, with sheets of which one is the table."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from pnp.errors import InputError
from pnp.files import MEGABYTE
from pnp.kits.tables.lines import MAX_UNPACKED, Grid, Line

# Whatever the readers of zip files, XML and workbooks raise on meeting a damaged one.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def read_workbook(data: bytes, name: str) -> Grid:
    """The first sheet that is visible and holds anything."""
    try:
        sheets = _sheets(data, name)
    except _DAMAGE:
        advice = "Open it in your spreadsheet and save it again."
        raise InputError(f"{name} is damaged, or has a password. {advice}") from None
    titles = list(sheets)
    chosen = next((title for title in titles if sheets[title]), None)
    if chosen is None:
        return Grid([])
    if not (rest := ", ".join(f"'{title}'" for title in titles[titles.index(chosen) + 1 :])):
        return Grid(sheets[chosen])
    return Grid(sheets[chosen], [f"{name}: the sheet '{chosen}' was read, and not {rest}."])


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
