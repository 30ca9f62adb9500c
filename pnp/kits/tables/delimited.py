"""CSV and TSV, with whichever delimiter, line ending and encoding."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pnp.errors import InputError
from pnp.kits.tables.encodings import decode
from pnp.kits.tables.headings import DELIMITERS, SEARCHED, find_header, known_count
from pnp.kits.tables.lines import MAX_COLUMNS, Grid, Line, tidy_lines

_HINT = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_SAMPLE = 100_000
"""Characters from which the delimiter is judged."""
_WIDEST_SHEET = 16_384


def read_delimited(data: bytes, name: str) -> Grid:
    text, notes = decode(data, name)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("```"):  # as pasted from a chat or a Markdown file
        text = re.sub(r"\A```\w*(?=\n)|\n```\s*\Z", "", text)
    if hint := _HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _delimiter(text[:_SAMPLE], name)
    return Grid(tidy_lines(_split(text, delimiter, name), name), notes, delimiter)


def _delimiter(sample: str, name: str) -> str:
    merits = {delimiter: _merit(sample, delimiter) for delimiter in DELIMITERS}
    best, second, *_ = sorted(merits, key=merits.__getitem__, reverse=True)
    if merits[best] == merits[second] and merits[best][1]:
        raise InputError(
            f"{name}: its columns could be separated by {DELIMITERS[best]}s or by "
            f"{DELIMITERS[second]}s. Say which with a first line such as sep={best}"
        )
    return best


def _merit(sample: str, delimiter: str) -> tuple[int, bool, float, int]:
    """Known headings count most, then having columns at all, then rows as long as the header."""
    lines: list[Line] = []
    with suppress(InputError):  # if this is the delimiter, the fault is met again and reported
        for line in islice((x for x in _split(sample, delimiter, "") if any(x.cells)), SEARCHED):
            lines.append(Line(line.number, [cell.strip() for cell in line.cells]))
    if not lines:
        return 0, False, 0, 0
    header, *_ = body = lines[find_header(lines) :]
    even = sum(len(line.cells) == len(header.cells) for line in body) / len(body)
    return known_count(header), len(header.cells) > 1, even, header.filled


def _split(text: str, delimiter: str, name: str) -> Iterator[Line]:
    """As `csv` does, except with typed text such as `"Aye" she said`, whose quotes that drops."""
    end = re.escape(delimiter)
    pad = "" if delimiter == " " else " *+"
    field = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|([^{end}\n]*+))({end}|\n|\Z)')
    number, cells = 1, []
    for match in field.finditer(text):
        quoted, bare, after = match.groups()
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise InputError(
                f"{name}, row {number}: the quote before '{bare.lstrip()[1:31]}' is not closed at "
                "the end of its cell. Put quotes round the whole cell, and double those inside it."
            )
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if after != delimiter:
            yield Line(number, cells)
            number, cells = number + 1, []
        elif len(cells) > _WIDEST_SHEET:
            fault = f"has more than the limit of {MAX_COLUMNS} columns"
            raise InputError(f"{name}, row {number} {fault}.")
