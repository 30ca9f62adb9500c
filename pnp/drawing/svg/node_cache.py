"""Remembers what elements have been drawn as, so that each is drawn and stored once."""

from msgspec import Struct

from pnp.drawing.geometry import Box
from pnp.drawing.model import Node
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.object_boxes import ObjectBoxes
from pnp.drawing.svg.style import Style

Key = tuple[Element, Style, Box]
"""An element, with its parent's style and its viewport."""


class Drawn(Struct, frozen=True):
    node: Node
    count: int
    """Of the elements in it."""
    blends: bool
    """Whether it blends with what is under it."""
    local: bool
    """Whether it holds only for one file: it refers to an `#id`, or a flaw names the file."""


class NodeCache:
    """The nodes that are not `local`. Templates share one, since they include the same files."""

    def __init__(self) -> None:
        self.drawn: dict[Key, Drawn] = {}
        self.boxes = ObjectBoxes()
