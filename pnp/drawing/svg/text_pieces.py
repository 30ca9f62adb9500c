"""Flattens a `<text>` and its `<tspan>`s into pieces of one style, and the moves between them."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from msgspec import Struct, structs
from unicode_segmentation_rs import graphemes

from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.text_properties import keeps_spaces
from pnp.drawing.svg.values import parse_length, parse_numbers

_PLACES = ("x", "y", "dx", "dy")
_MOVES = (*_PLACES, "rotate")
_SPANS = ("tspan", "a", "flowPara", "flowSpan", "flowDiv", "flowLine")
_PASSED_OVER = ("title", "desc", "metadata", "animate", "set", "flowRegion")
_SHIFTS = {"baseline": "0", "inherit": "0", "sub": "-20%", "super": "40%"}
"""As Inkscape has them."""


class Piece(Struct, frozen=True):
    text: str
    style: Style
    rise: float = 0
    turn: float = 0
    move: Mapping[str, str] | None = None
    """The `x`, `y`, `dx` and `dy` that move the pen here. Such a piece has no text."""
    before: str = ""
    """The character that it follows, if only a `dx`, `dy` or `rotate` sets them apart."""

    def replace(self, **changes: Any) -> "Piece":
        return structs.replace(self, **changes)


def pieces_of(element: Element, style: Style) -> list[Piece]:
    match element.children:
        case [str(text)] if element.attributes.keys().isdisjoint(_MOVES):
            return [Piece(text, style)]
    return list(_Walk().pieces(element, style, 0, {}))


def rise_of(span: Element, parent: Style) -> float:
    shift = span.attributes.get("baseline-shift", "0")
    return parse_length(_SHIFTS.get(shift, shift), parent.font_size, parent.font_size)


def undrawn_tags(element: Element) -> Iterator[str]:
    """Yield the tag of each element within a text that is not drawn, though it may hold words."""
    for child in element.children:
        if isinstance(child, str):
            continue
        if child.tag in (*_SPANS, "textPath"):
            yield from undrawn_tags(child)
        elif child.tag not in _PASSED_OVER and child.seen():
            yield child.tag


def trimmed(pieces: list[Piece]) -> list[Piece]:
    """Return pieces without the blank ones at either end, which are the file's indentation."""
    inked = [n for n, piece in enumerate(pieces) if piece.text.strip()]
    return pieces[inked[0] : inked[-1] + 1] if inked else []


class _Walk:
    """Counts characters, since an attribute such as `dx` may give a value for each."""

    def __init__(self) -> None:
        self._count = 0
        self._spaced = True

    def pieces(
        self, element: Element, style: Style, rise: float, lists: dict[str, dict[int, str]]
    ) -> Iterator[Piece]:
        """`lists` has the values that outer elements give, by the number of the character."""
        first = {}
        for name in _MOVES:
            if values := element.attributes.get(name, "").replace(",", " ").split():
                first[name] = values[0]
                later = list(enumerate(values, self._count))[name != "rotate" :]
                outer = {} if name == "rotate" else dict(lists.get(name, {}))
                outer.pop(self._count, None)
                lists = {**lists, name: outer | dict(later)} if later or name in lists else lists
        if first:
            yield Piece("", style, rise, move=first)
        for child in element.children:
            if isinstance(child, str):
                yield from self._characters(Piece(child, style, rise), lists)
            elif child.tag in _SPANS and child.attributes.get("display") != "none":
                inner = inherit(style, child.attributes)
                yield from self.pieces(child, inner, rise + rise_of(child, style), lists)
                if child.tag in ("flowPara", "flowLine"):
                    yield Piece("\n", inner)

    def _characters(self, piece: Piece, lists: dict[str, dict[int, str]]) -> Iterator[Piece]:
        collapses = self._spaced and not keeps_spaces(piece.style.typography)
        text = piece.text.lstrip(" ") if collapses else piece.text
        start, self._count = self._count, self._count + len(text)
        self._spaced = text.endswith(" ") if text else self._spaced
        if not lists:
            yield piece.replace(text=text)
            return
        turns = lists.get("rotate", {0: "0"})
        last_turn = turns[next(reversed(turns))]  # which serves for all the rest
        letters = graphemes(text, True)  # a mark stays with its letter, and its value is unused
        for n, character in zip(
            accumulate(map(len, letters), initial=start), letters, strict=False
        ):
            move = {name: lists[name][n] for name in _PLACES if n in lists.get(name, ())}
            placed = "x" in move or "y" in move
            if placed or any(value != "0" for value in move.values()):
                yield piece.replace(text="", move=move)
            before = "" if placed or n == start else text[n - start - 1]
            (turn,) = parse_numbers(turns.get(n, last_turn))
            yield piece.replace(text=character, turn=turn, before=before)
