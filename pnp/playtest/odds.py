"""Chances that are worked out, and need no bots."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class OddsTable:
    name: str
    """Its key in the JSON, which maps `"row,column"` (or `"row"`, if that is all) to the chance."""
    title: str
    axes: tuple[str, ...]
    """What the rows are and, if there are two, what the columns are."""
    chances: Mapping[tuple[int, ...], float]
    """By a number for each axis."""
    simulated: frozenset[tuple[int, ...]] = frozenset()
    """The chances that are not exact."""
