"""What the writers share: finding the groups worth storing once, and printing numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import floor, log10

from pnp.drawing.geometry import Matrix
from pnp.drawing.model import Filtered, Group, Node, Pattern, Shape, Text


class Survey:
    """Finds the groups that are repeated in some drawings, and how large each filter prints."""

    def __init__(self, drawings: Sequence[Node]) -> None:
        self._drawings = drawings
        self._zooms: dict[Filtered, float] = {}
        uses: Counter[Group] = Counter()
        level: Sequence[object] = drawings
        while groups := [node for node in level if isinstance(node, Group)]:
            new = set(groups).difference(uses)
            uses.update(groups)
            level = [part for g in new for part in (*g.children, g.mask, g.appearance) if part]
        self.repeated = {group: count for group, count in uses.items() if count > 1}
        """How often each repeated group is drawn, other than through a repeated parent."""

    def zoom(self, filtered: Filtered) -> float:
        """Return the millimetres to one of its units, where it is drawn largest."""
        if not self._zooms:
            self._measure()
        return self._zooms[filtered]

    def _measure(self) -> None:
        largest: dict[Node, float] = {}
        waiting: list[tuple[Node | Filtered, Matrix]] = [(d, Matrix()) for d in self._drawings]
        while waiting:
            node, matrix = waiting.pop()
            if isinstance(node, Filtered):
                self._zooms[node] = max(matrix.stretch, self._zooms.get(node, 0))
                steps = [step.picture for step in node.steps if step.picture]
                waiting += [(part, matrix) for part in (node.source, *steps)]
            elif isinstance(node, Group | Shape) and matrix.stretch > largest.get(node, -1):
                largest[node] = matrix.stretch * 1.01
                waiting += _parts(node, matrix)


def _parts(node: Group | Shape, matrix: Matrix) -> Iterator[tuple[Node | Filtered, Matrix]]:
    if isinstance(node, Group):
        inner = matrix @ node.transform
        yield from ((part, inner) for part in (*node.children, node.mask, node.appearance) if part)
    else:
        for paint in (node.pattern, node.stroke and node.stroke.paint):
            if isinstance(paint, Pattern):
                yield paint.tile, matrix @ paint.place


def unseen_text(group: Group) -> Iterator[Node]:
    """Yield the text among a group's children without its ink, so that it can still be searched."""
    for child in group.children:
        if isinstance(child, Text):
            yield replace(child, colour=child.colour._replace(opacity=0))
        elif isinstance(child, Group) and (texts := tuple(unseen_text(child))):
            yield Group(texts, child.transform)


@lru_cache(maxsize=4096)
def matrix_numbers(matrix: Matrix) -> str:
    """Return six numbers, with more decimal places where they shrink a drawing greatly."""
    size = max(map(abs, matrix[:4]))
    places = min(14, 5 - floor(log10(size))) if 0 < size < 0.1 else 6
    return " ".join([number(value, places) for value in matrix])


def numbers(values: Iterable[float], places: int = 4) -> str:
    given = tuple(values)
    return shortened(f"%.{places}f " * len(given) % given, places)[:-1]


def shortened(text: str, places: int) -> str:
    """Return text with the trailing zeros and the sign of zero dropped from its numbers.

    Each must have so many decimal places, and a space after it.
    """
    for _ in range(places):
        text = text.replace("0 ", " ")
    return text.replace(". ", " ").replace("-0 ", "0 ")


@lru_cache(maxsize=4096)
def number(value: float, places: int = 4) -> str:
    """Return a number without trailing zeros, and without an exponent, which PDF forbids."""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".")
