"""Finds and loads the pictures, icons and fonts that drawings name, within given folders only."""

import base64
import binascii
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pnp.drawing.bitmaps import read_bitmap
from pnp.drawing.bounds import reach
from pnp.drawing.font_folder import families_with
from pnp.drawing.fonts import Family
from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Flaw, Group
from pnp.drawing.paths import rectangle
from pnp.drawing.svg.elements import parse_svg
from pnp.drawing.svg.reader import Reader
from pnp.errors import InputError
from pnp.files import MEGABYTE, read_bytes

MAX_PICTURE = 50 * MEGABYTE
PICTURES = (".svg", ".png", ".jpg", ".jpeg")

_MAX_NESTING = 4


class Shelf:
    """Looks in each folder in turn. `computed` pictures, such as `map:chart`, are not files."""

    def __init__(
        self, folders: Sequence[Path], icons: str = "icons", computed: Mapping[str, Art] = {}
    ) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._icons = icons
        self._computed = computed
        self._found: dict[tuple[str, str], str | None] = {}
        self._loaded: dict[tuple[str, str], Art | InputError] = {}
        self._nesting = 0

    def file(self, name: str) -> Path | None:
        """A file on the shelf. No name or link leads outside the folders."""
        for folder in self._folders:
            with suppress(OSError, ValueError, RuntimeError):
                file = (folder / name.replace("\\", "/")).resolve()
                if file.is_relative_to(folder) and file.is_file():
                    return file
        return None

    def find(self, reference: str, beside: str = "") -> str | None:
        """The name of a picture file, whose reference may leave out the ending."""
        if (reference, beside) not in self._found:
            stems = [reference, unquote(reference), str(PurePosixPath(beside).parent / reference)]
            endings = [""] if reference.lower().endswith(PICTURES) else PICTURES
            names = (stem + ending for stem in stems for ending in endings)
            self._found[reference, beside] = next(filter(self.file, names), None)
        return self._found[reference, beside]

    def picture(self, reference: str, colour: str = "black", beside: str = "") -> Art:
        """A picture, drawn with `colour` wherever it says `currentColor`."""
        if reference in self._computed:
            return self._computed[reference]
        if reference.startswith("data:"):
            return self._remembered(reference, colour)
        if re.match(r"[a-zA-Z][\w+.-]+://", reference):
            raise InputError(f"'{reference}' is on the network. Save it in the kit's folder.")
        if not (name := self.find(reference, beside)):
            raise InputError(f"there is no picture '{reference}' in {self._folders[0]}.")
        return self._remembered(name, colour)

    def icon(self, name: str, colour: str = "black") -> Art | None:
        try:
            return self.picture(file, colour) if (file := self.icon_file(name)) else None
        except InputError as error:
            return Art(Group(flaws=(Flaw(str(error)),)), Box(0, 0, 1, 1))

    def icon_file(self, name: str) -> str | None:
        return self.find(f"{self._icons}/{name}") or self.find(f"{self._icons}/{name.lower()}")

    def family(self, names: str) -> Family | None:
        """The first family of a CSS list that is bundled or in the `fonts` folder."""
        wanted = (name.strip(" '\"").lower() for name in names.split(","))
        return next((self._families[name] for name in wanted if name in self._families), None)

    @cached_property
    def _families(self) -> dict[str, Family]:
        names = sorted(f"fonts/{file.name}" for file in (self._folders[0] / "fonts").glob("*"))
        return families_with(file for file in map(self.file, names) if file)

    def _remembered(self, name: str, colour: str) -> Art:
        if (name, "") not in self._loaded and (name, colour) not in self._loaded:
            tinted = False
            try:
                data = self._contents(name)
                tinted = b"currentcolor" in data.lower()
                loaded: Art | InputError = self._load(data, name, colour)
            except InputError as error:
                loaded = error
            self._loaded[name, colour if tinted else ""] = loaded
        found = self._loaded.get((name, "")) or self._loaded[name, colour]
        if isinstance(found, InputError):
            raise found
        return found

    def _contents(self, name: str) -> bytes:
        if not name.startswith("data:") and (file := self.file(name)):
            return read_bytes(file, MAX_PICTURE)
        kind, _, payload = name.partition(",")
        try:
            return base64.b64decode(payload) if "base64" in kind else unquote(payload).encode()
        except (binascii.Error, ValueError):
            raise InputError("an embedded picture is damaged.") from None

    def _load(self, data: bytes, name: str, colour: str) -> Art:
        embedded = name.startswith("data:")
        is_svg = name.startswith("data:image/svg") if embedded else name.lower().endswith(".svg")
        name = "an embedded picture" if embedded else name
        if not is_svg:
            return read_bitmap(data, name)
        if self._nesting >= _MAX_NESTING:
            raise InputError(f"{name} includes itself, or pictures nest over {_MAX_NESTING} deep.")
        self._nesting += 1
        try:
            root = parse_svg(data, name)
            art = Reader(name, root, self).draw(root, colour)
        finally:
            self._nesting -= 1
        spills = not art.view.holds(reach(art.node) or art.view)  # a clip slows every viewer
        return Art(Group((art.node,), clip=rectangle(art.view) if spills else None), art.view)


def load_art(file: Path) -> Art:
    return Shelf([file.parent]).picture(file.name)
