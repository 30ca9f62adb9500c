"""What the parts of the SVG writer share: definitions stored once, path data and colours."""

from collections.abc import Callable, Hashable
from functools import cache
from math import floor
from typing import Any

from pnp.drawing.colours import Colour
from pnp.drawing.paths import Path
from pnp.writers.reuse import number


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


def path_data(path: Path, places: int = 4) -> str:
    """Return the `d` of a path. Lines are relative, which takes fewer digits."""
    fine, text, words = 10.0**places, _numerals(places), []
    # Steps are between rounded places, so that their errors do not add up.
    x = y = 0
    start = x, y
    for verb, values in path.segments():
        if verb == "L":
            to_x, to_y = floor(values[0] * fine + 0.5), floor(values[1] * fine + 0.5)
            words.append(f"l{text[to_x - x]} {text[to_y - y]}")
            x, y = to_x, to_y
        else:
            counts = [floor(value * fine + 0.5) for value in values]
            words.append(verb + " ".join([text[count] for count in counts]))
            x, y = counts[-2:] or start
            start = (x, y) if verb == "M" else start
    return "".join(words).replace(" -", "-")


class _Numerals(dict[int, str]):
    """The shortest text for each whole number of the last decimal place."""

    def __init__(self, places: int) -> None:
        self._places = places

    def __missing__(self, count: int) -> str:
        if len(self) > 50_000:
            self.clear()
        whole, part = divmod(abs(count), 10**self._places)
        digits = f"{whole or ''}.{part:0{self._places}}".rstrip("0").rstrip(".")
        text = self[count] = "-" + digits if count < 0 else digits or "0"
        return text


_numerals = cache(_Numerals)


def paint(name: str, colour: Colour | None) -> dict[str, str]:
    if colour is None:
        return {name: "none"}
    faint = {f"{name}-opacity": number(colour.opacity)} if colour.opacity < 1 else {}
    return {name: colour.hex, **faint}
