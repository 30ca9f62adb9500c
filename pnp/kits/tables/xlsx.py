"""Excel workbooks, which store values and formats, but not what they look like together."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from pnp.kits.tables.formats import formatted
from pnp.kits.tables.headings import has_known_headings
from pnp.kits.tables.lines import Line, no_result, tidy_lines


def xlsx_sheets(data: bytes, name: str) -> dict[str, list[Line]]:
    """The visible sheets by their titles. Any after one with a known heading is left unread."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of features that openpyxl would lose if it saved the file
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets: dict[str, list[Line]] = {sheet.title: [] for sheet in visible}
            for sheet in visible:
                blanks: set[tuple[int, int]] = set()
                sheets[sheet.title] = tidy_lines(_lines(sheet, blanks), name)
                if blanks:
                    _refuse_formulas(data, sheet.title, blanks, name)
                if has_known_headings(sheets[sheet.title]):
                    break
    return sheets


def _lines(sheet: Any, blanks: set[tuple[int, int]]) -> Iterator[Line]:
    """Adds to `blanks` the cells that are stored with no value, as unworked formulas are."""
    for number, cells in _rows(sheet):
        blanks.update((number, n) for n, cell in enumerate(cells) if _blank(cell))
        yield Line(number, [_shown(cell) for cell in cells])


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut the table short
    return enumerate(sheet.iter_rows(), 1)


def _blank(cell: Any) -> bool:
    return cell is not EMPTY_CELL and cell.value is None and cell.data_type != "str"


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    value = _unescaped(cell.value) if isinstance(cell.value, str) else cell.value
    return formatted(value, cell.number_format or "General")


def _unescaped(text: str) -> str:
    """Excel may store an emoji as its two halves: `_xD83D__xDE00_`."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refuse_formulas(data: bytes, title: str, blanks: set[tuple[int, int]], name: str) -> None:
    with closing(load_workbook(BytesIO(data), read_only=True)) as book:
        for number, cells in _rows(book[title]):
            for n, cell in enumerate(cells):
                if cell.data_type == "f" and (number, n) in blanks:
                    raise no_result(name, number, n)
