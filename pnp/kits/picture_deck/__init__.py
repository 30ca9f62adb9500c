"""The kit that a folder of finished card pictures stands for."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from pnp.drawing.folders import name_key
from pnp.drawing.picture_files import PICTURES
from pnp.errors import InputError
from pnp.kits.model import Kit
from pnp.kits.picture_deck.backs import paired
from pnp.kits.picture_deck.names import CardName, card_name, natural_order, without_scale
from pnp.pieces.card import Card
from pnp.tables import Row, is_table

_CLUTTER = frozenset(["thumbs.db", "desktop.ini", "__macosx", "icon\r", "output"])
"""What operating systems, and pnp itself, leave in a folder."""
_FRONTS, _BACKS = ("front", "fronts", "face", "faces"), ("back", "backs")
_HEADINGS = {key: key for key in ("title", "front", "back", "count")}


def is_picture_folder(source: str | Path) -> bool:
    """Return whether what the user named is a folder of pictures, and not a kit."""
    folder = Path(source)
    if not os.path.isdir(folder) or os.path.lexists(folder / "kit.toml"):  # noqa: PTH112
        return False
    subfolders = [name for name in _entries(folder, "") if (folder / name).is_dir()]
    return any(_is_picture(name) for place in ("", *subfolders) for name in _entries(folder, place))


def picture_deck(folder: Path, size: str | None, bleed: float | None) -> Kit:
    """Return a deck of the pictures in a folder or, if it has no fronts, one for each subfolder."""
    pictures, others = _contents(folder, "")
    decks, inherited = {"": pictures}, []
    if all(picture.side == "back" for picture in pictures):
        inner = {name: _contents(folder, name) for name in others if (folder / name).is_dir()}
        decks = {name: found for name, (found, _) in inner.items() if found}
        others = [name for name in others if name not in decks]
        others += [name for deck in decks for name in inner[deck][1]]
        inherited = pictures
    notes = _left_out(others)
    components = []
    rows: dict[str, tuple[Row, ...]] = {}
    for place, found in decks.items():
        cards, remarks = paired(found, inherited)
        notes += remarks
        if cards:
            name = _component_name(place, list(rows))
            rows[name] = tuple(_row(front, back) for front, back in cards)
            shape = size or _size([folder / front.file for front, _ in cards], bleed, notes)
            components.append(_cards(name, _spelt(place), shape))
    if not components:
        raise InputError(f"{folder} has no pictures of the fronts of cards.")
    name = folder.resolve().name or "cards"
    title = _spelt(name).replace("_", " ").replace("-", " ")
    return Kit(
        name=name,
        folder=folder,
        title=title[:1].upper() + title[1:],
        components=tuple(components),
        rows=rows,
        notes=tuple(map(_spelt, notes)),
        pictures_anywhere=True,
    )


def _contents(folder: Path, place: str) -> tuple[list[CardName], list[str]]:
    """Return a deck's pictures in order, `fronts` and `backs` included, and its other files."""
    pictures: dict[str, CardName] = {}
    others = []
    for entry in _entries(folder, place):
        side = name_key(PurePosixPath(entry).name)
        sided = side in (*_FRONTS, *_BACKS) and (folder / entry).is_dir()
        for file in _entries(folder, entry) if sided else [entry]:
            if not _is_picture(file):
                others.append(file)
                continue
            name = card_name(file)
            if sided:
                name = name._replace(side="back" if side in _BACKS else "front")
            # Of card.png and the card.psd that it came from, one is enough.
            stem, _ = without_scale(str(PurePosixPath(file).with_suffix("")))
            best, *spare = sorted({name, pictures.get(stem, name)}, key=_preference)
            pictures[stem] = best
            others += [picture.file for picture in spare]
    return sorted(pictures.values(), key=lambda p: (natural_order(p.label), p.file)), others


def _entries(folder: Path, place: str) -> list[str]:
    try:
        names = [entry.name for entry in (folder / place).iterdir()]
    except OSError as error:
        raise InputError(f"Cannot read {folder / place}: {error.strerror or error}.") from None
    shown = (name for name in names if name[0] not in ".~" and name.lower() not in _CLUTTER)
    return [str(PurePosixPath(place, name)) for name in sorted(sorted(shown), key=natural_order)]


def _is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURES)


def _preference(picture: CardName) -> tuple[bool, float, int]:
    """Rank the files that show the same card, the best first.

    An SVG beside a bitmap is the drawing that it was exported from.
    """
    file = PurePosixPath(picture.file)
    ending, (_, scale) = file.suffix.lower(), without_scale(file.stem)
    return ending == ".svg", -scale, PICTURES.index(ending)


def _left_out(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    note = f"Left out of the deck: {', '.join(names[:5])}{more}."
    table = next((name for name in names if is_table(name) and not name.endswith(".txt")), None)
    return [f"{note} For the cards in a table, name {table} itself." if table else note]


def _size(files: list[Path], bleed: float | None, notes: list[str]) -> str:
    from pnp.kits.picture_deck.sizes import card_size, fitted_size  # Pillow is slow to import

    if named := card_size(files, bleed):
        return named
    if bleed or not (fitted := fitted_size(files)):
        return "poker"
    notes.append(
        f"The cards are {fitted}, in the shape of the pictures. --size gives another size."
    )
    return f"{fitted.width:g}x{fitted.height:g}"


def _cards(name: str, title: str, size: str) -> Card:
    front, back = "{{ row.front }}", "{{ row.back }}"
    return Card(
        name=name,
        kind="card",
        title=title or "Cards",
        table=name,
        size=size,
        front=front,
        back=back,
    )


def _component_name(place: str, taken: Sequence[str]) -> str:
    name = re.sub(r"\W+", "-", name_key(place)).strip("-")[:50] or "card"
    return f"{name}-{len(taken) + 1}" if name in taken else name


def _row(front: CardName, back: CardName | None) -> Row:
    cells = (_spelt(front.label), front.file, back.file if back else "", str(front.copies))
    # The user wrote no columns, so none is missed when a card leaves it out.
    own = dict(zip(_HEADINGS, cells, strict=True))
    return Row(own, _HEADINGS, _spelt(front.file), unlisted=frozenset(_HEADINGS))


def _spelt(name: str) -> str:
    """Return a file's name as valid text.

    A name that the locale cannot spell arrives as raw bytes, which no PDF can hold.
    """
    return name.encode(errors="surrogateescape").decode(errors="replace")
