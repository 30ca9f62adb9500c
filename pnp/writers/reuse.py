"""What the writers share: finding the groups worth storing once, and printing numbers."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from pnp.drawing.model import Group, Node


def repeated_groups(drawings: Iterable[Node]) -> set[Group]:
    """The groups that are drawn more than once, other than through a repeated parent."""
    uses: Counter[Group] = Counter()
    waiting = list(drawings)
    while waiting:
        node = waiting.pop()
        if isinstance(node, Group):
            uses[node] += 1
            if uses[node] == 1:
                waiting += node.children
    return {group for group, count in uses.items() if count > 1}


def numbers(values: Iterable[float], places: int = 4) -> str:
    return " ".join([number(value, places) for value in values])


@lru_cache(maxsize=4096)
def number(value: float, places: int = 4) -> str:
    """Without an exponent, which PDF forbids, and without trailing zeros."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")
