"""One sheet of a workbook, and what its merged cells and hidden rows mean for the table."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from pnp.kits.tables.lines import MAX_COLUMNS, Grid, Line
from pnp.wording import plural, ranges

Sheets = Generator[tuple[str, Callable[[], Grid]], None, None]
"""The title of each visible sheet, and a way to read it before going on to the next."""


class Merge(NamedTuple):
    rows: range
    """Numbered as lines are."""
    columns: range


def grid_of(
    lines: Sequence[Line], merges: Sequence[Merge], hidden: Sequence[int], name: str
) -> Grid:
    unseen = sorted({line.number for line in lines}.intersection(hidden))
    rows = f"{plural('row', len(unseen))} {ranges(unseen)}"
    notes = [f"{name}, {rows}: hidden in the spreadsheet, and read all the same."]
    return Grid(list(_unmerged(lines, merges)), notes if unseen else [])


def _unmerged(lines: Sequence[Line], merges: Sequence[Merge]) -> Iterator[Line]:
    """A merged cell counts for each of its rows, under its first column."""
    starting = defaultdict(list)
    for merge in merges:
        starting[merge.rows.start].append(merge)
    covered: dict[int, tuple[range, str]] = {}
    for number, own in lines:
        cells = dict(enumerate(own))
        for rows, columns in starting.get(number, [])[:MAX_COLUMNS]:
            for n in columns[:MAX_COLUMNS]:
                covered[n] = rows, cells.get(n, "") if n == columns.start else ""
        covered = {n: (rows, text) for n, (rows, text) in covered.items() if number in rows}
        cells |= {n: text for n, (_, text) in covered.items() if text or n in cells}
        yield Line(number, [cells.get(n, "") for n in range(max(cells) + 1)])
