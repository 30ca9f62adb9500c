"""Characters that games often need and text fonts lack, drawn on a square of 100 units."""

from functools import cache

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Group, Shape, Stroke
from pnp.drawing.svg.values import parse_path

_SPADE = (
    "M50 10C58 26 84 38 84 57C84 74 63 78 54 65C54 76 57 83 63 88H37"
    "C43 83 46 76 46 65C37 78 16 74 16 57C16 38 42 26 50 10Z"
)
_HEART = "M50 88C42 70 14 54 14 34C14 12 44 8 50 31C56 8 86 12 86 34C86 54 58 70 50 88Z"
_DIAMOND = "M50 9Q63 32 81 49Q63 66 50 89Q37 66 19 49Q37 32 50 9Z"
_CLUB = (
    "M42 42A17 17 0 1 1 58 42A17 17 0 1 1 53 64C54 76 57 83 63 88H37"
    "C43 83 46 76 47 64A17 17 0 1 1 42 42Z"
)
_STAR = "M50 10L60 39H91L66 58L75 87L50 70L25 87L34 58L9 39H40Z"

SYMBOLS = dict(zip("♠♥♦♣★♤♡♢♧☆", [_SPADE, _HEART, _DIAMOND, _CLUB, _STAR] * 2, strict=True))
_HOLLOW = "♤♡♢♧☆"


@cache
def symbol(character: str, colour: Colour) -> Art:
    colour = colour._replace(role="vital")  # with less ink, ♠ would look like ♤
    path = parse_path(SYMBOLS[character])
    hollow = Shape(path, stroke=Stroke(colour, 6, join="round"))
    return Art(
        Group((hollow if character in _HOLLOW else Shape(path, colour),)), Box(5, -10, 90, 118)
    )
