"""OpenDocument spreadsheets, which store each cell's text just as it was shown."""

from collections.abc import Iterator
from itertools import repeat
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from pnp.kits.tables.headings import has_known_headings
from pnp.kits.tables.lines import MAX_COLUMNS, Line, no_result, tidy_lines

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}

_Events = Iterator[tuple[str, Element]]


def ods_sheets(content: IO[bytes], name: str) -> dict[str, list[Line]]:
    """The visible sheets by their titles. Any after one with a known heading is left unread."""
    sheets: dict[str, list[Line]] = {}
    hidden = set()
    events = iterparse(content, events=("start", "end"))
    for event, element in events:
        if event == "end" and element.tag == f"{_STYLE}style":
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden.add(element.get(f"{_STYLE}name"))
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            element.clear()
        elif event == "start" and element.tag == f"{_TABLE}table":
            if element.get(f"{_TABLE}style-name", "") in hidden:
                continue
            found = any(map(has_known_headings, sheets.values()))
            lines = () if found else _lines(events, element, name)
            sheets[element.get(f"{_TABLE}name", "")] = tidy_lines(lines, name)
    return sheets


def _lines(events: _Events, table: Element, name: str) -> Iterator[Line]:
    number = 1
    for event, element in events:
        if element is table:
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            cells = _cells(element, number, name)
            # A sheet ends in a million empty rows, stored as one.
            yield from (Line(number + n, cells) for n in range(times if cells else 1))
            number += times
            element.clear()


def _cells(row: Element, number: int, name: str) -> list[str]:
    cells: list[str] = []
    place = 0
    for cell in (child for child in row if child.tag in _CELLS):
        times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        text = _shown(cell)
        if text is None and cell.get(f"{_TABLE}formula"):
            raise no_result(name, number, place)
        if text and len(cells) <= MAX_COLUMNS:
            cells += repeat("", min(place - len(cells), MAX_COLUMNS))
            cells += repeat(text, min(times, MAX_COLUMNS + 1))
        elif text:
            cells.append(text)  # one is enough to have the row refused
        place += times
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
