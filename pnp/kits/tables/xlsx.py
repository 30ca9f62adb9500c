"""Excel workbooks, which store values and formats, but not what they look like together."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from pnp.kits.tables.formats import formatted, is_foreign
from pnp.kits.tables.lines import Grid, Line, no_result, tidy_lines
from pnp.kits.tables.sheet import Merge, Sheets, grid_of
from pnp.pieces.grid import column_letters

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"')
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d+)"')


def xlsx_sheets(data: bytes, name: str) -> Sheets:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of features that openpyxl would lose if it saved the file
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    yield sheet.title, partial(_grid, sheet, data, name)


def _grid(sheet: Any, data: bytes, name: str) -> Grid:
    blanks: set[tuple[int, int]] = set()  # stored with no value, as unworked formulas are
    foreign: set[int] = set()

    def lines() -> Iterator[Line]:
        for number, cells in _rows(sheet):
            blanks.update((number, n) for n, cell in enumerate(cells) if _blank(cell))
            foreign.update(n for n, cell in enumerate(cells) if _foreign(cell))
            yield Line(number, [_shown(cell) for cell in cells])

    grid = grid_of(tidy_lines(lines(), name), *_layout(sheet), name)
    if blanks:
        _refuse_formulas(data, sheet.title, blanks, name)
    advice = "has another language's format, and prints in English. ODS and CSV print as shown."
    notes = [f"{name}, column {column_letters(n)} {advice}" for n in sorted(foreign)]
    return Grid(grid.lines, [*grid.notes, *notes])


def _layout(sheet: Any) -> tuple[list[Merge], list[int]]:
    """The merged cells and hidden rows, which openpyxl reads only by holding every cell."""
    with sheet._get_source() as source:
        xml = source.read()
    merges = [
        Merge(range(int(top), int(bottom) + 1), range(_column(left), _column(right) + 1))
        for left, top, right, bottom in _MERGE.findall(xml)
    ]
    return merges, list(map(int, _HIDDEN_ROW.findall(xml)))


def _column(letters: bytes) -> int:
    return column_index_from_string(letters.decode()) - 1


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut the table short
    return enumerate(sheet.iter_rows(), 1)


def _blank(cell: Any) -> bool:
    return cell is not EMPTY_CELL and cell.value is None and cell.data_type != "str"


def _foreign(cell: Any) -> bool:
    return not isinstance(cell.value, str | None) and is_foreign(cell.number_format or "")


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
