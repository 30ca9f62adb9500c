"""Loads the pictures, icons and fonts that drawings name, each of them once."""

import base64
import binascii
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pnp.drawing.bitmaps.model import Bitmap, fingerprint_of
from pnp.drawing.bounds import node_bounds
from pnp.drawing.folders import Folders
from pnp.drawing.fonts import Family
from pnp.drawing.geometry import Box, scale
from pnp.drawing.model import Art, Flaw, Group, Image
from pnp.drawing.paths import rectangle
from pnp.drawing.picture_files import PICTURES, PictureFiles
from pnp.drawing.svg.elements import Element, parse_svg
from pnp.drawing.svg.reader import Reader
from pnp.drawing.svg.sprites import draw_sprite
from pnp.drawing.typography import TextSettings, Typography
from pnp.errors import InputError
from pnp.files import MEGABYTE, read_bytes

__all__ = ["MAX_PICTURE", "PICTURES", "AssetLoader", "load_art"]

MAX_PICTURE = 50 * MEGABYTE

_MAX_NESTING = 4


class AssetLoader:
    """Finds and loads pictures, icons and fonts, looking in each of its folders in turn.

    `computed` pictures, such as `map:chart`, are drawn already. `embedded` ones are the contents of
    files that are in no folder, such as those in a workbook's cells. With `anywhere`, a picture may
    lie outside the folders. `stock` gives the SVG of an icon that the folders lack.
    """

    def __init__(
        self,
        folders: Sequence[Path],
        icons: str = "icons",
        computed: Mapping[str, Art] = {},
        *,
        embedded: Mapping[str, bytes] = {},
        anywhere: bool = False,
        stock: Callable[[str], bytes | None] = lambda _: None,
        text: TextSettings | None = None,
    ) -> None:
        self._folders = Folders(folders)
        self._embedded = dict(embedded)
        self._pictures = PictureFiles(self._folders, self._embedded, anywhere)
        self._icons = icons
        self._computed = computed
        self._stock = stock
        self.typography = Typography(text or TextSettings(), self)
        self._loaded: dict[tuple[str, str], Art | InputError] = {}
        self._nesting: list[str] = []
        self._trees: dict[str, Element] = {}
        """The SVG files from which parts are taken."""
        self._tinted: dict[str, Element] = {}
        """Those that say `currentColor`, and so may be drawn again in another colour."""
        self.parse_template = cache(parse_svg)
        """Templates often include the same files."""
        self._contents: dict[str, dict[str, None]] = {}
        """For each picture, the fingerprint of its file and those of the pictures within it."""
        self.schemes: dict[str, Callable[[str], Art]] = {}
        """Functions that draw references with a prefix, such as `piece:cards`, by that prefix."""

    def file(self, name: str) -> Path | None:
        """Return a file in the folders. No name or link leads outside them."""
        return self._folders.file(name)

    def find(self, reference: str, beside: str = "") -> str | None:
        """Return the name of a picture, whose reference may leave out the ending."""
        found = self._pictures.find(reference, beside)
        file, part = _split_sprite(reference)
        if not found and part and (sheet := self._pictures.find(file, beside)):
            return f"{sheet}#{part}"
        return found

    def document(self, reference: str, beside: str = "") -> tuple[str, Element]:
        """Return the name and the tree of an SVG file, from which another takes parts."""
        if not (name := self._pictures.find(reference, beside)):
            raise InputError(self._pictures.why_missing(reference, beside))
        if name not in self._trees:
            self._trees[name] = self._parsed(name, _contents_of(self._source(name)[0]), name)
        for outer in self._nesting[-1:]:
            self._contents.setdefault(outer, {}).update(self._contents[name])
        return name, self._trees[name]

    def picture(self, reference: str, colour: str = "black", beside: str = "") -> Art:
        """Return a picture, drawn with `colour` wherever it says `currentColor`."""
        if reference in self._computed:
            return self._computed[reference]
        scheme, colon, rest = reference.partition(":")
        if colon and scheme in self.schemes:
            return self.schemes[scheme](rest)
        if colon and scheme == "stock":
            reference = self.icon_file(rest.removesuffix(".svg")) or reference
        if reference.startswith("data:"):
            return self._cached(reference, colour)
        if not (name := self.find(reference, beside)):
            raise InputError(self._pictures.why_missing(_split_sprite(reference)[0], beside))
        return self._cached(name, colour)

    def fingerprint(self, reference: str, beside: str = "") -> str:
        """Return a digest of a picture's file and of those within it, or "" if it has no file."""
        name = reference if reference.startswith("data:") else self.find(reference, beside)
        if name and name not in self._contents:
            with suppress(InputError):
                self._cached(name, "black")
        parts = self._contents.get(name or "")
        return fingerprint_of("".join(parts).encode()) if parts else ""

    def icon(self, name: str, colour: str = "black") -> Art | None:
        """Return an icon by name, or None. One that cannot be read is a drawing with a flaw."""
        try:
            return self.picture(file, colour) if (file := self.icon_file(name)) else None
        except InputError as error:
            return Art(Group(flaws=(Flaw(str(error)),)), Box(0, 0, 1, 1))

    def icon_file(self, name: str) -> str | None:
        """Return the name under which `picture` has an icon: the kit's own, or else a stock one."""
        if own := self.find(f"{self._icons}/{name}"):
            return own
        stocked = f"stock:{name}.svg"
        if stocked not in self._embedded and (drawing := self._stock(name)):
            self._embedded[stocked] = drawing
        return stocked if stocked in self._embedded else None

    @cached_property
    def icon_names(self) -> list[str]:
        """The names of the icons in the folders, without their endings."""
        files = map(PurePosixPath, self._folders.names_in(self._icons))
        return sorted({file.stem for file in files if file.suffix.lower() in PICTURES})

    @cached_property
    def font_files(self) -> list[Path]:
        """Every file in the `fonts` folder, font or not."""
        files = (self.file(f"fonts/{name}") for name in self._folders.names_in("fonts"))
        return [file for file in files if file]

    def family(self, names: str) -> Family | None:
        """Return those families of a CSS list that are bundled or the user's, if any is."""
        return self.typography.fonts.family(names)

    def _cached(self, name: str, colour: str) -> Art:
        if (name, "") not in self._loaded and (name, colour) not in self._loaded:
            if self._nesting.count(name) > 1:  # a browser too shows it within itself just once
                flaw = Flaw(f"{name} includes itself.", fatal=False)
                return Art(Group(flaws=(flaw,)), Box(0, 0, 1, 1))
            self._nesting.append(name)
            try:
                self._load(name, colour)
            finally:
                self._nesting.pop()
        for outer in self._nesting[-1:]:
            self._contents[outer] |= self._contents.get(name, {})
        found = self._loaded.get((name, "")) or self._loaded[name, colour]
        if isinstance(found, InputError):
            raise found
        return found

    def _load(self, name: str, colour: str) -> None:
        tinted = False
        try:
            file, part = _split_sprite(name)
            source, label = self._source(file)
            loaded: Art | InputError
            if part:
                tinted, root = True, self.document(file)[1]
                loaded = _clipped(draw_sprite(self._reader(file, root), root, file, part, colour))
            elif _is_svg(name):
                root = self._tinted.get(name) or self._parsed(name, _contents_of(source), label)
                tinted = name in self._tinted
                loaded = _clipped(self._reader(label, root).draw(root, colour))
            else:
                from pnp.drawing.bitmaps.header import read_bitmap  # Pillow is slow to import

                bitmap = read_bitmap(source, label)
                self._contents[name] = {bitmap.fingerprint: None}
                loaded = _art_of(bitmap)
        except InputError as error:
            loaded = InputError(str(error))  # its traceback would keep the file's contents
        self._loaded[name, colour if tinted else ""] = loaded

    def _parsed(self, name: str, data: bytes, label: str) -> Element:
        self._contents.setdefault(name, {fingerprint_of(data): None})
        root = self._trees.get(name) or parse_svg(data, label, partial(self._style_sheet, name))
        if b"currentcolor" in data.lower():
            self._tinted[name] = root
        return root

    def _source(self, name: str) -> tuple[Path | bytes, str]:
        """Return a picture's file or contents, and its name for messages."""
        if not name.startswith("data:") and (source := self._pictures.source(name)):
            return source, name
        kind, _, payload = name.partition(",")
        try:
            data = base64.b64decode(payload) if "base64" in kind else unquote(payload).encode()
        except (binascii.Error, ValueError):
            raise InputError("an embedded picture is damaged.") from None
        return data, "an embedded picture"

    def _style_sheet(self, picture: str, reference: str) -> str | None:
        """Return a style sheet that a picture imports from the folders."""
        beside = PurePosixPath("" if picture.startswith("data:") else picture).parent
        if not (file := self.file(str(beside / unquote(reference)))):
            return None
        data = read_bytes(file, MEGABYTE)
        self._contents[picture][fingerprint_of(data)] = None
        return data.decode("utf-8-sig", "replace")

    def _reader(self, name: str, root: Element) -> Reader:
        if len(self._nesting) > _MAX_NESTING:
            raise InputError(f"{name} includes itself, or pictures nest over {_MAX_NESTING} deep.")
        return Reader(name, root, self)


def load_art(file: Path) -> Art:
    """Return the picture in one file."""
    return AssetLoader([file.parent]).picture(file.name)


def _split_sprite(reference: str) -> tuple[str, str]:
    """Return the file and the id of `sprites.svg#id`. Any other reference has no id."""
    file, _, part = reference.rpartition("#")
    is_sprite = file.lower().endswith(".svg") and not reference.startswith("data:")
    return (file, part) if is_sprite else (reference, "")


def _contents_of(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else read_bytes(source, MAX_PICTURE)


def _clipped(art: Art) -> Art:
    """Return a drawing clipped to its view."""
    spills = not art.view.holds(node_bounds(art.node) or art.view)  # a clip slows every viewer
    return Art(Group((art.node,), clip=rectangle(art.view) if spills else None), art.view)


def _is_svg(name: str) -> bool:
    embedded = name.startswith("data:")
    return name.startswith("data:image/svg") if embedded else name.lower().endswith(".svg")


def _art_of(bitmap: Bitmap) -> Art:
    image, view = Image.of(bitmap), Box(0, 0, bitmap.width, bitmap.height * bitmap.pixel_height)
    if bitmap.pixel_height == 1 and not bitmap.notes:
        return Art(image, view)
    flaws = tuple(Flaw(note, fatal=False) for note in bitmap.notes)
    return Art(Group((image,), scale(1, bitmap.pixel_height), flaws=flaws), view)
