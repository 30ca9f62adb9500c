"""OpenDocument spreadsheets, which store each cell's text just as it was shown."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from pnp.kits.tables.lines import MAX_COLUMNS, Grid, Line, no_result, tidy_lines
from pnp.kits.tables.sheet import Merge, Sheets, grid_of

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}

_Events = Iterator[tuple[str, Element]]


def ods_sheets(content: IO[bytes], name: str) -> Sheets:
    hidden = set()
    events = iterparse(content, events=("start", "end"))
    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden.add(element.get(f"{_STYLE}name"))
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            element.clear()
        elif event == "start" and element.tag == f"{_TABLE}table":
            title, style = (element.get(f"{_TABLE}{key}", "") for key in ("name", "style-name"))
            if style not in hidden:
                yield title, partial(_grid, events, element, name)


def _grid(events: _Events, table: Element, name: str) -> Grid:
    merges: list[Merge] = []
    hidden: list[int] = []

    def lines() -> Iterator[Line]:
        for numbers, row in _rows(events, table):
            cells = _cells(row, numbers.start, name)
            merges.extend(_merges(row, numbers.start))
            # A sheet ends in a million empty rows, stored as one.
            for number in numbers if cells else numbers[:1]:
                if row.get(f"{_TABLE}visibility", "visible") != "visible":
                    hidden.append(number)
                yield Line(number, cells)

    return grid_of(tidy_lines(lines(), name), merges, hidden, name)


def _rows(events: _Events, table: Element) -> Iterator[tuple[range, Element]]:
    """Each stored row, with the numbers of the rows that it stands for."""
    number = 1
    for event, element in events:
        if element is table:
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            times = _count(element, "rows-repeated")
            yield range(number, number + times), element
            number += times
            element.clear()


def _placed(row: Element) -> Iterator[tuple[int, Element]]:
    """Each stored cell, with the first column that it stands for."""
    place = 0
    for cell in (child for child in row if child.tag in _CELLS):
        yield place, cell
        place += _count(cell, "columns-repeated")


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _merges(row: Element, number: int) -> Iterator[Merge]:
    for place, cell in _placed(row):
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if max(down, across) > 1:
            yield Merge(range(number, number + down), range(place, place + across))


def _cells(row: Element, number: int, name: str) -> list[str]:
    cells: list[str] = []
    for place, cell in _placed(row):
        text = _shown(cell)
        if text is None and cell.get(f"{_TABLE}formula"):
            raise no_result(name, number, place)
        if text and len(cells) <= MAX_COLUMNS:
            cells += repeat("", min(place - len(cells), MAX_COLUMNS))
            cells += repeat(text, min(_count(cell, "columns-repeated"), MAX_COLUMNS + 1))
        elif text:
            cells.append(text)  # one is enough to have the row refused
    return cells


def _shown(cell: Element) -> str | None:
    """Only the cell's own paragraphs: a comment's lie deeper."""
    if paragraphs := cell.findall(f"{_TEXT}p"):
        return "\n".join(map(_words, paragraphs))
    stored = (cell.get(f"{_OFFICE}{kind}") for kind in _VALUES)
    return next((value for value in stored if value is not None), None)


def _words(element: Element) -> str:
    if element.tag in _SPACES:
        return _SPACES[element.tag]  # a run of spaces prints as one
    return (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
