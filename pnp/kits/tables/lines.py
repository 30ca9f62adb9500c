"""What every format is read into: numbered lines of tidy cells, within the limits."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from pnp.errors import InputError
from pnp.files import MEGABYTE
from pnp.pieces.grid import column_letters

MAX_FILE = 20 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELL = 10_000
"""Characters."""
MAX_CELLS = 2_000_000
"""Empty ones too, of which a small file can hold any number."""

_LINE_END = re.compile(r"\r\n?")
_UNSEEN = "\ufeff\u200b\x1a"
"""What joined files, web pages and old editors leave at the ends of cells."""


class Line(NamedTuple):
    number: int
    """As a spreadsheet counts its rows."""
    cells: Sequence[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Grid(NamedTuple):
    lines: Sequence[Line]
    notes: Sequence[str] = ()
    delimiter: str = ""
    """Of a text file, where one too many puts the rest of a row under the wrong headings."""


def tidy_lines(lines: Iterable[Line], name: str) -> list[Line]:
    """The lines that hold anything. Reading stops as soon as a limit is passed."""
    kept, seen = [], 0
    for number, cells in lines:
        if (seen := seen + len(cells) + 1) > MAX_CELLS:
            raise InputError(f"{name} has more than the limit of {MAX_CELLS:,} cells.")
        if any(cells) and any(tidy := [_tidy(cell) for cell in cells]):
            _check(tidy, f"{name}, row {number}")
            kept.append(Line(number, tidy))
        if len(kept) > MAX_ROWS + 1:
            raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    return kept


def _tidy(cell: str) -> str:
    cell = _LINE_END.sub("\n", cell) if "\r" in cell else cell
    return normalize("NFC", cell.strip().strip(_UNSEEN).strip())


def _check(cells: list[str], place: str) -> None:
    if any(cells[MAX_COLUMNS:]):
        raise InputError(f"{place} has more than the limit of {MAX_COLUMNS} columns.")
    if len(longest := max(cells, key=len)) > MAX_CELL:
        column = column_letters(cells.index(longest))
        raise InputError(f"{place}, column {column}: a cell is limited to {MAX_CELL:,} characters.")


def no_result(name: str, row: int, column: int) -> InputError:
    """Programs that write workbooks leave their formulas for a spreadsheet to work out."""
    return InputError(
        f"{name}, row {row}, column {column_letters(column)}: a formula has no saved result. "
        "Open the file in your spreadsheet and save it again."
    )
