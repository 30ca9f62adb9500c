"""Each piece and each sheet as a page of its own, with a file name that no other has."""

import re
import unicodedata
from collections.abc import Iterator

from pnp.drawing.geometry import Box, translate
from pnp.drawing.model import Group, Page
from pnp.kits.edition import Edition
from pnp.pieces.model import Design, Piece, Side


def pictures(edition: Edition) -> Iterator[tuple[str, Page]]:
    """Copies of a piece share their files, which are named for the first of them."""
    digits = max(2, len(str(len(edition.pages))))
    for number, page in enumerate(edition.pages, 1):
        yield f"sheets/page-{number:0{digits}}", page
    for piece in distinct(edition):
        for side in sides(piece.design):
            yield (
                f"pieces/{file_stem(piece)}-{side}",
                alone(piece.design, side, edition.setup.bleed),
            )


def distinct(edition: Edition) -> dict[Piece, int]:
    """The first copy of each different piece, and how many copies there are."""
    firsts: dict[Design, Piece] = {}
    counts: dict[Piece, int] = {}
    for piece in edition.pieces:
        first = firsts.setdefault(piece.design, piece)
        counts[first] = counts.get(first, 0) + 1
    return counts


def sides(design: Design) -> tuple[Side, ...]:
    return ("front", "back") if design.back else ("front",)


def file_stem(piece: Piece) -> str:
    plain = unicodedata.normalize("NFKD", piece.label).encode("ascii", "ignore").decode()
    return "-".join([piece.id, *re.findall(r"[a-z0-9]+", plain.lower()[:40])])


def alone(design: Design, side: Side, bleed: float) -> Page:
    face = Group((design.face(side),), translate(bleed, bleed), design.outline(bleed))
    return Page(Box.of(design.size).grown(bleed).size, face)
