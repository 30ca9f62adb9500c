"""`manifest.json`: where each piece is printed, and what the whole kit holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from pnp.drawing.digest import Digests, coarse, coarse_path, digest
from pnp.errors import InputError
from pnp.files import MEGABYTE, read_bytes
from pnp.pieces.model import Piece
from pnp.schema import convert, require_format
from pnp.sheets.model import Print
from pnp.sheets.setup import Setup

FORMAT = 1


class Stock(msgspec.Struct, frozen=True):
    """Copies of one piece that are in the box."""

    component: str
    label: str
    digest: str
    """Of its look alone: not of its row, its place on a sheet, or any version stamp."""
    count: Annotated[int, msgspec.Meta(ge=1)] = 1


class _File(msgspec.Struct, frozen=True):
    format: int
    inventory: list[Stock]


class Changes(NamedTuple):
    fresh: list[Piece]
    stale: list[Stock]


def take_stock(pieces: Sequence[Piece], digests: Digests) -> list[Stock]:
    """An entry for each piece, in the same order."""
    stock = []
    for piece in pieces:
        design = piece.design
        faces = [digests.of(face) for face in (design.front, design.back) if face]
        cut = design.contour if isinstance(design.contour, str) else coarse_path(design.contour)
        look = repr((coarse(design.size), cut, coarse_path(design.folds), faces))
        stock.append(Stock(piece.component, piece.label, digest(look.encode())))
    return stock


def changes(pieces: Sequence[Piece], stock: Sequence[Stock], before: Sequence[Stock]) -> Changes:
    """The pieces that the box lacks, and those in it that the kit no longer has."""
    boxed: Counter[tuple[str, str]] = Counter()
    for entry in before:
        boxed[entry.component, entry.digest] += entry.count
    fresh = []
    for piece, entry in zip(pieces, stock, strict=True):
        if boxed[entry.component, entry.digest] > 0:
            boxed[entry.component, entry.digest] -= 1
        else:
            fresh.append(piece)
    stale = []
    for entry in before:
        if count := min(entry.count, boxed[entry.component, entry.digest]):
            boxed[entry.component, entry.digest] -= count
            stale.append(msgspec.structs.replace(entry, count=count))
    return Changes(fresh, stale)


def read_inventory(file: Path) -> list[Stock]:
    try:
        parsed = msgspec.json.decode(read_bytes(file, 100 * MEGABYTE).removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"{file} is not a manifest: {error}.") from None
    require_format(parsed, FORMAT, file)
    return convert(parsed, _File, str(file)).inventory


def manifest_bytes(
    about: Mapping[str, Any], prints: Sequence[Print], setup: Setup, stock: Sequence[Stock]
) -> bytes:
    counts: Counter[Stock] = Counter()
    for entry in stock:
        counts[msgspec.structs.replace(entry, count=1)] += entry.count
    manifest = {
        "format": FORMAT,
        **about,
        "paper": setup.paper._asdict(),
        "backs": setup.backs,
        "bleed": setup.bleed,
        "pages": [
            {
                "page": number,
                "sheet": page.number,
                "side": page.side,
                "name": page.name,
                "fold": page.sheet.fold,
            }
            for number, page in enumerate(prints, 1)
        ],
        "pieces": [
            {
                "component": placement.piece.component,
                "id": placement.piece.id,
                "label": placement.piece.label,
                "side": placement.cell.side,
                "page": number,
                **{key: round(value, 4) for key, value in placement.box._asdict().items()},
                "rotation": placement.rotation,
            }
            for number, page in enumerate(prints, 1)
            for placement in page.placements
        ],
        "inventory": [msgspec.structs.replace(entry, count=n) for entry, n in counts.items()],
    }
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"
