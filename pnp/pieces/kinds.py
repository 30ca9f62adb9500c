"""Every `kind` that a component can have."""

from pnp.pieces.board import Board, MapBoard
from pnp.pieces.book import Book
from pnp.pieces.box import TuckBox
from pnp.pieces.card import Card
from pnp.pieces.component import Component
from pnp.pieces.cutout import Cutout
from pnp.pieces.die import Die
from pnp.pieces.standee import Standee
from pnp.pieces.tile import Chip, Tile
from pnp.pieces.track import Track

KINDS: dict[str, type[Component]] = {
    "board": Board,
    "book": Book,
    "box": TuckBox,
    "card": Card,
    "chip": Chip,
    "cutout": Cutout,
    "die": Die,
    "map": MapBoard,
    "standee": Standee,
    "tile": Tile,
    "track": Track,
}
