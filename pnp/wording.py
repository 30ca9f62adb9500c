"""Numbers and nouns as messages write them."""

from collections.abc import Iterable
from itertools import groupby


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def ranges(numbers: Iterable[int]) -> str:
    """Rising numbers as people write them: `2–5, 9`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
