"""Every `kind` that a component can have."""

from pkgutil import resolve_name

from pnp.pieces.component import Component

KINDS = {
    "board": "pnp.pieces.board:Board",
    "book": "pnp.pieces.book:Book",
    "box": "pnp.pieces.box:TuckBox",
    "card": "pnp.pieces.card:Card",
    "chip": "pnp.pieces.tile:Chip",
    "cutout": "pnp.pieces.cutout:Cutout",
    "die": "pnp.pieces.die:Die",
    "map": "pnp.pieces.board:MapBoard",
    "standee": "pnp.pieces.standee:Standee",
    "tile": "pnp.pieces.tile:Tile",
    "track": "pnp.pieces.track:Track",
}


def class_of(kind: str) -> type[Component]:
    found: type[Component] = resolve_name(KINDS[kind])
    return found
