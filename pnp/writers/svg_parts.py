"""What the parts of the SVG writer share: definitions stored once, path data and colours."""

import re
from collections.abc import Callable, Hashable
from functools import cache
from math import floor
from operator import sub
from typing import Any
from xml.etree.ElementTree import Element

from pnp.drawing.colours import Colour
from pnp.drawing.paths import Path
from pnp.writers.reuse import number

_NUMBERS = {"M": 2, "L": 2, "C": 6, "Z": 0}
_RUNS = re.compile("[ML]+|C+|Z")


class Leaf(dict[str, str]):
    """The attributes of an element without children. It is far quicker than one of svgwrite's."""

    def __init__(self, tag: str, attributes: dict[str, str]) -> None:
        super().__init__(attributes)
        self._tag = tag

    def get_xml(self) -> Element:
        return Element(self._tag, self)


def use(link: str, **attributes: str) -> Leaf:
    return Leaf("use", {"xlink:href": link, **attributes})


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
    fine, text, words = zoom * 10.0**places, _numerals(places).__getitem__, []
    # Steps are between rounded places, so that their errors do not add up.
    counts = [floor(value * fine + 0.5) for value in path.numbers]
    end = 0
    for verbs in _RUNS.findall(path.verbs):
        first, end = end, end + _NUMBERS[verbs[0]] * len(verbs)
        run = counts[first:end]
        if verbs[0] in "ML":
            # In a run of moves and lines, all but the first are relative.
            steps = verbs[1:].replace("M", "m%s %s").replace("L", " %s %s").lstrip()
            steps = "l" * verbs.startswith("L", 1) + steps
            words.append(f"{verbs[0]}%s %s{steps}" % (*map(text, map(sub, run, [0, 0, *run])),))
        else:
            words.append(verbs[0] + " ".join(map(text, run)))
    return "".join(words).replace(" -", "-")


class _Numerals(dict[int, str]):
    """The shortest text for each whole number of the last decimal place."""

    def __init__(self, places: int) -> None:
        self._fine = 10**places

    def __missing__(self, count: int) -> str:
        if len(self) > 50_000:
            self.clear()
        digits = f"{abs(count) / self._fine:.12g}".lstrip("0")
        text = self[count] = "-" + digits if count < 0 else digits or "0"
        return text


_numerals = cache(_Numerals)


def paint(name: str, colour: Colour | None) -> dict[str, str]:
    if colour is None:
        return {name: "none"}
    faint = {f"{name}-opacity": number(colour.opacity)} if colour.opacity < 1 else {}
    return {name: colour.hex, **faint}
