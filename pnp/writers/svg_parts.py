"""What the parts of the SVG writer share: definitions stored once, path data and colours."""

import re
from collections.abc import Callable, Hashable
from math import floor
from operator import sub
from typing import Any

from msgspec import json

from pnp.drawing.colours import Colour
from pnp.drawing.paths import Path
from pnp.writers.reuse import number

_NUMBERS = {"M": 2, "L": 2, "C": 6, "Z": 0}
_RUNS = re.compile("L+|C+|M|Z")
"""Verbs that need writing only once."""


class Definitions:
    """The `<defs>` of an svgwrite document."""

    def __init__(self, document: Any) -> None:
        self.svg = document
        self._ids: dict[Hashable, str] = {}

    def link(self, key: Hashable, build: Callable[[], Any]) -> str:
        """Return `#id` for an element, which is built and stored on the first use of its key."""
        if key not in self._ids:
            element = self.svg.defs.add(build())
            element["id"] = self._ids[key] = f"d{len(self._ids)}"
        return f"#{self._ids[key]}"


def path_data(path: Path, places: int = 4, zoom: float = 1) -> str:
    """Return the `d` of a path, magnified by `zoom`. Lines are relative, for fewer digits."""
    fine, words = 10.0**places, []
    # Steps are between rounded places, so that their errors do not add up.
    factor = fine * zoom
    counts = [floor(value * factor + 0.5) for value in path.numbers]
    pen = start = [0, 0]
    end = 0
    for verbs in _RUNS.findall(path.verbs):
        verb, first = verbs[0], end
        end += _NUMBERS[verb] * len(verbs)
        run = counts[first:end]
        letter, written = ("l", map(sub, run, pen + run)) if verb == "L" else (verb, iter(run))
        # msgspec writes a list of numbers far sooner than Python does.
        words += [letter, json.encode([count / fine for count in written]).decode()]
        pen = run[-2:] or start
        start = pen if verb == "M" else start
    return _without_padding("".join(words))


def _without_padding(lists: str) -> str:
    """Turn `M[1.0,0.5,-0.2]` into `M1 .5-.2`."""
    lists = lists.replace(".0,", ",").replace(".0]", "]")
    lists = lists.replace("[0.", "[.").replace(",0.", ",.").replace("-0.", "-.")
    return lists.replace(",-", "-").translate(str.maketrans(",", " ", "[]"))


def paint(name: str, colour: Colour | None) -> dict[str, str]:
    if colour is None:
        return {name: "none"}
    faint = {f"{name}-opacity": number(colour.opacity)} if colour.opacity < 1 else {}
    return {name: colour.hex, **faint}
