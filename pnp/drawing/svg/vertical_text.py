"""Sets a vertical `writing-mode` as a horizontal line on its side, with wide letters upright."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

from unicode_segmentation_rs import graphemes

from pnp.drawing.geometry import Matrix
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.text_pieces import Piece
from pnp.drawing.svg.text_style import UPRIGHT, text_style
from pnp.drawing.typography import Typography

QUARTER_TURN = Matrix(0, 1, -1, 0)

_BEFORE_THE_TURN = {"y": "x", "dy": "dx", "x": "y", "dx": "dy"}


def vertical_mode(style: Style) -> str:
    """Return a style's `writing-mode`, if its lines run down the page."""
    mode = dict(style.typography).get("writing-mode", "")
    return mode if mode.startswith(("tb", "vertical")) else ""


def is_mixed(style: Style) -> bool:
    """Whether only the letters of East Asia stand upright in a vertical text, as is usual."""
    given = dict(style.typography)
    upright = given.get("text-orientation") == "upright"
    return not upright and given.get("glyph-orientation-vertical") not in ("0", "0deg")


def before_the_turn(pieces: list[Piece], typography: Typography) -> Iterator[Piece]:
    """Yield pieces placed so that `QUARTER_TURN` takes them to their places, centred on x."""
    for piece in pieces:
        font = text_style(piece.style, typography)[0].family.regular
        drop = (font.ascent - font.descent) / 2 * piece.style.font_size
        move = piece.move and {
            _BEFORE_THE_TURN[name]: _negated(length) if "x" in name else length
            for name, length in piece.move.items()
            if name in _BEFORE_THE_TURN
        }
        centred = piece.style.replace(dominant_baseline="auto")
        lying = piece.replace(style=centred, rise=piece.rise - drop, move=move)
        if not piece.text or dict(piece.style.typography).get("text-orientation") == "sideways":
            yield lying
            continue
        standing = piece.replace(
            style=centred.replace(typography=(*centred.typography, UPRIGHT)), turn=piece.turn - 90
        )
        for wide, letters in groupby(graphemes(piece.text, True), is_wide):
            yield (standing if wide else lying).replace(text="".join(letters))


def is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter[0]) in ("W", "F")


def _negated(length: str) -> str:
    return length[1:] if length.startswith("-") else f"-{length.removeprefix('+')}"
