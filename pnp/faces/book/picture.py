"""A picture in a book, and the size and place that its author asks for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from math import inf

from pnp.drawing.immutable import immutable
from pnp.drawing.model import Art, Image
from pnp.drawing.spans import Span
from pnp.errors import InputError
from pnp.units import INCH, MILLIMETRES

_WORDS = ("left", "right", "wide")
_UNITS = {**MILLIMETRES, "px": INCH / 96}
_LENGTH = re.compile(r"(\d{1,6}(?:[.,]\d+)?|\.\d+)(mm|cm|in|pt|px|%)?")
_SPACE_IN_A_LENGTH = re.compile(r"(?<=\d) (?=(?:mm|cm|in|pt|px)\b|%)")

_WIDEST = 90.0
"""With no width given: the figure is drawn for one of two columns, and a booklet has one."""
_SMALL_PIECE = 36.0
"""A piece up to this wide is shown at its true size, and a larger one at half that or this."""
_SHARP_DPI = 150


@immutable
class Picture:
    art: Art
    caption: Sequence[Span] = ()
    is_piece: bool = False
    width: float | None = None
    """In millimetres."""
    share: float | None = None
    """Of the room that there is."""
    side: str = ""
    """`left` or `right`, if text runs beside it."""
    wide: bool = False

    @property
    def has_size(self) -> bool:
        return bool(self.width or self.share or self.wide)

    @property
    def proportion(self) -> float:
        """Its height for each unit of width."""
        return self.art.view.height / self.art.view.width

    def width_in(self, room: float, most: float = inf) -> float:
        """Return its width on paper. `most` limits only a picture that was given no size."""
        if self.width or self.share:
            return min(room, self.width or room * (self.share or 1))
        if self.wide:
            return min(room, self._sharp_width)
        own = self.art.view.width
        natural = min(own, max(_SMALL_PIECE, own / 2)) if self.is_piece else _WIDEST
        return min(room, most, natural, self._sharp_width)

    @property
    def _sharp_width(self) -> float:
        return self.art.view.width * INCH / _SHARP_DPI if isinstance(self.art.node, Image) else inf

    def placed(self, attributes: Mapping[str, object]) -> "Picture":
        """Return it as its title (`"30mm right"`) or its `width`, `height` and `align` ask."""
        picture = self
        for name, ratio in (("height", 1 / self.proportion), ("width", 1)):
            if (value := str(attributes.get(name, "auto")).lower()) != "auto":
                picture = picture._sized(value.replace(" ", ""), "px", ratio)
        if (align := str(attributes.get("align")).lower()) in ("left", "right"):
            picture = replace(picture, side=align)
        for word in _instructions(str(attributes.get("title", ""))):
            if word in _WORDS:
                picture = (
                    replace(picture, wide=True) if word == "wide" else replace(picture, side=word)
                )
            else:
                picture = picture._sized(word, "mm", 1)
        return picture

    def _sized(self, length: str, usual_unit: str, ratio: float) -> "Picture":
        found = _LENGTH.fullmatch(length)
        if not found or not (number := float(found[1].replace(",", "."))):
            raise InputError(f"'{length}' is not a picture's width. Write it like 30mm or 50%.")
        if (unit := found[2] or usual_unit) == "%":
            return replace(self, width=None, share=number / 100)
        width = number * _UNITS[unit] * ratio
        # Pixels were counted for a screen, where a picture may be coarser than on paper.
        return replace(self, width=min(width, self._sharp_width) if unit == "px" else width)


def _instructions(title: str) -> list[str]:
    """Return the words of a picture's title that size or place it.

    A title that is ordinary prose is a browser's tooltip, and gives none.
    """
    text = _SPACE_IN_A_LENGTH.sub("", title.lower())
    words = re.findall(r"(?:\d,\d|[^\s,;])+", re.sub(r"\bwidth\s*[=:]", "", text))
    strange = [word for word in words if word not in _WORDS and not _LENGTH.fullmatch(word)]
    if not strange:
        return words
    if all(
        word[0] in "-0123456789" or get_close_matches(word, _WORDS, 1, 0.78) for word in strange
    ):
        raise InputError(
            f"'{strange[0]}' does not place a picture. "
            "Use a width such as 30mm or 50%, and left, right or wide."
        )
    return []
