"""What a game reports of itself, and how each thing is to be averaged and shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from operator import add
from typing import NamedTuple

Label = str | int | None
"""One row of a measure, such as a seat or a cause of loss. A measure of one number has `None`."""


class Kind(Enum):
    RATE = "rate"
    """For each label, how often it was so: the mean of values from 0 to 1, as a percentage."""
    MEAN = "mean"
    """For each label, the mean of its values."""
    SHARE = "share"
    """Each label's part of all that was added to the measure, as a percentage."""
    PER_GAME = "per game"
    """For each label, the sum of its values divided by the number of games."""
    EFFECT = "effect"
    """For each label, its rate less that of all labels together, from the greatest."""


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    """Of 95 % confidence. A mean of one game has none."""


class Pick(NamedTuple):
    """The labels that the report names outright, such as cards that are never played."""

    name: str
    """Its key in the JSON, which holds a list."""
    title: str
    test: Callable[[Estimate | None], bool]


@dataclass(frozen=True)
class Measure:
    name: str
    """Its key in the JSON, which holds a number if there are no labels, and else an object."""
    title: str
    kind: Kind
    note: str = ""
    """A sentence or two for the report: what exactly was counted."""
    labels: tuple[Label, ...] = ()
    """Rows to show first and in this order, even if they never occur. Others follow, sorted."""
    axis: str = ""
    """What the labels are, if they are whole numbers. Those are plotted from left to right."""
    par: float | None = None
    """A seat's equal share, at which a line is drawn."""
    par_at_mean: bool = False
    """Whether that is the mean of the labels, as it is where games can be drawn."""
    picks: tuple[Pick, ...] = ()
    headline: bool = False
    """Whether the summary on the terminal has it too."""
    as_list: bool = False
    """Whether the JSON holds a list in the order of the labels, and not an object."""


class Record:
    """What happened in one game."""

    def __init__(self) -> None:
        self.entries: dict[tuple[str, Label], tuple[int, float]] = {}
        """For each measure and label, how many values were added, and their sum."""

    def add(self, measure: str, label: Label = None, value: float = 1, times: int = 1) -> None:
        """Add a value to a measure, so many times."""
        count, total = self.entries.get((measure, label), (0, 0))
        self.entries[measure, label] = count + times, total + value * times


class Records:
    """What happened in several games. It takes a measure for all at once, which is quick."""

    def __init__(self, games: int) -> None:
        self.games = games
        self.columns: dict[tuple[str, Label], tuple[Sequence[int], Sequence[float]]] = {}
        """Each game's `Record.entries`, as a list of the counts and a list of the sums."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Records":
        if isinstance(records, Records):
            return records
        entries = [record.entries for record in records]
        together = cls(len(entries))
        columns: dict[tuple[str, Label], tuple[list[int], list[float]]]
        columns = defaultdict(lambda: ([0] * len(entries), [0] * len(entries)))
        for game, of_game in enumerate(entries):
            for key, entry in of_game.items():
                counts, totals = columns[key]
                counts[game], totals[game] = entry
        together.columns.update(columns)
        return together

    def add(
        self,
        measure: str,
        label: Label,
        totals: Sequence[float],
        counts: Sequence[int] | None = None,
    ) -> None:
        """Add each game's sum, and the number of values in it if that is not 1."""
        counts = [1] * self.games if counts is None else counts
        if earlier := self.columns.get((measure, label)):
            counts, totals = list(map(add, earlier[0], counts)), list(map(add, earlier[1], totals))
        self.columns[measure, label] = counts, totals

    def count(self, measure: str, label: Label, times: Sequence[int]) -> None:
        """Add how often something happened in each game."""
        self.add(measure, label, times, times)

    def __iter__(self) -> Iterator[Record]:
        for game in range(self.games):
            record = Record()
            for key, (counts, totals) in self.columns.items():
                if counts[game]:
                    record.entries[key] = counts[game], totals[game]
            yield record
