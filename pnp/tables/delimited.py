"""CSV and TSV, with whichever delimiter and line ending."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from io import StringIO
from itertools import islice

from pnp.errors import InputError
from pnp.tables.headings import SEARCHED, find_header, known_count
from pnp.tables.lines import DELIMITERS, MAX_CELL, Grid, Line, tidy_lines
from pnp.tables.settings import TableSettings

_HINT = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = 100_000
"""Characters from which the delimiter is judged."""


def read_delimited(text: str, name: str, settings: TableSettings) -> Grid:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if hint := _HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _delimiter(text[:_SAMPLE], name, settings)
    return Grid(tidy_lines(_split(text, delimiter, name), name), delimiter=delimiter)


def _delimiter(sample: str, name: str, settings: TableSettings) -> str:
    merit = cache(partial(_merit, sample, settings=settings))
    absent = next((delimiter for delimiter in DELIMITERS if delimiter not in sample), "")
    # All those that are not in it give the same single column.
    merits = {d: merit(d if d in sample else absent) for d in DELIMITERS}
    best, second, *_ = sorted(merits, key=merits.__getitem__, reverse=True)
    if merits[best] == merits[second] and merits[best][1]:
        raise InputError(
            f"{name}: its columns could be separated by {DELIMITERS[best]}s or by "
            f"{DELIMITERS[second]}s. Say which with a first line such as sep={best}"
        )
    return best


def _merit(sample: str, delimiter: str, settings: TableSettings) -> tuple[int, bool, float, int]:
    """Known headings count most, then having columns at all, then rows as long as the header."""
    lines: list[Line] = []
    with suppress(InputError):  # if this is the delimiter, the fault is met again and reported
        for line in islice((x for x in _split(sample, delimiter, "") if any(x.cells)), SEARCHED):
            lines.append(Line(line.number, [cell.strip() for cell in line.cells]))
    if not lines:
        return 0, False, 0, 0
    header, *_ = body = lines[find_header(lines, settings) :]
    even = sum(len(line.cells) == len(header.cells) for line in body) / len(body)
    return known_count(header, settings), len(header.cells) > 1, even, header.filled


def _split(text: str, delimiter: str, name: str) -> Iterator[Line]:
    stream, number = StringIO(_requoted(text, delimiter)), 0
    try:
        for number, cells in enumerate(csv.reader(stream, delimiter=delimiter, strict=True), 1):
            yield Line(number, cells)
    except csv.Error as error:
        long = f", or a cell has over {MAX_CELL:,} characters" if "limit" in str(error) else ""
        raise InputError(
            f"{name}, row {number + 1}: a quote is not closed at the end of its cell{long}. "
            "Put quotes round the whole cell, and double those inside it."
        ) from None


def _requoted(text: str, delimiter: str) -> str:
    """Mend what people type and `csv` refuses: spaces round quotes, and `"Aye" she said`."""
    end, pad = re.escape(delimiter) + r"\n", "" if delimiter == " " else " *+"
    cell = rf'(?<![^{end}]){pad}(?:("(?:[^"]++|"")*+"){pad}(?![^{end}])|("[^{end}]*+))'

    def mended(match: re.Match[str]) -> str:
        if match[1] or match[2].count('"') % 2:
            return match[1] or match[2]
        return '"' + match[2].replace('"', '""') + '"'

    return re.sub(cell, mended, text) if '"' in text else text
