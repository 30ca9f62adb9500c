"""Finds the picture file that a cell or a drawing refers to, or says why there is none."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pnp.drawing.folders import Folders, name_key

PICTURES = (
    *(".svg", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".tif", ".tiff", ".bmp"),
    *(".jfif", ".jpe", ".heic", ".heif", ".psd", ".tga", ".jp2", ".pbm", ".pgm", ".ppm", ".pnm"),
)
"""The endings of picture files, in the order in which they are tried for a name without one."""

UNREADABLE_PICTURES = (
    *(".pdf", ".ai", ".eps", ".emf", ".wmf", ".svgz", ".xcf", ".kra", ".afphoto", ".afdesign"),
    *(".procreate", ".clip", ".jxl", ".exr", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf"),
)
"""The endings of pictures that must first be exported from the program that made them."""

_LOCAL_ADDRESS = re.compile(r"^file://(?:/(?=[a-zA-Z]:))?")
_NEEDLESS_STEP = re.compile(r"(?<![^/])\./+")
_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]+://")


class PictureFiles:
    """Finds pictures in folders, or among `embedded` ones, which have a name but no file.

    With `anywhere`, a file may be in any folder.
    """

    def __init__(self, folders: Folders, embedded: Mapping[str, bytes], anywhere: bool) -> None:
        self._folders = folders
        self._embedded = embedded
        self._anywhere = anywhere
        self._file = cache(partial(folders.file, anywhere=anywhere))
        self._found: dict[tuple[str, str], str | None] = {}

    def find(self, reference: str, beside: str = "") -> str | None:
        """Return the name of a picture, whose reference may leave out the ending."""
        if reference in self._embedded:
            return reference
        if (reference, beside) not in self._found:
            stems = _spellings(reference, beside)
            names = (
                stem + ending
                for stem in stems
                for ending in ([""] if stem.lower().endswith(PICTURES) else PICTURES)
            )
            self._found[reference, beside] = next(filter(self.source, names), None)
        return self._found[reference, beside]

    def source(self, name: str) -> Path | bytes | None:
        """Return the file, or the embedded contents, behind a name that `find` gave."""
        return self._embedded.get(name) or self._file(name)

    def why_missing(self, reference: str, beside: str = "") -> str:
        """Return a message that says why `find` found nothing, and what to do."""
        if _ADDRESS.match(reference) and not _LOCAL_ADDRESS.match(reference):
            where = (
                "beside the table, and give its name" if self._anywhere else "in the kit's folder"
            )
            return f"'{reference}' is on the network. Save it {where}."
        spellings = list(_spellings(reference, beside))
        if reference.lower().endswith(UNREADABLE_PICTURES) and any(map(self.source, spellings)):
            return f"pnp cannot read the format of '{reference}'. Export it as PNG, JPEG or SVG."
        missing = f"there is no picture '{reference}' in {self._folders.roots[0]}."
        path = PurePosixPath(spellings[0].replace("\\", "/"))
        if similar := self._similar(path):
            return f"{missing} Did you mean '{similar}'?"
        if not self._anywhere and (path.is_absolute() or ".." in path.parts):
            return f"{missing} A kit reads only its own folder, so copy the picture there."
        return missing

    def _similar(self, path: PurePosixPath) -> str | None:
        """Return a picture with a similar name, in the named folder, the top one or one below."""
        folders = [path.parent, PurePosixPath(), *map(PurePosixPath, self._folders.names_in(""))]
        candidates = {
            name_key(PurePosixPath(name).stem): str(folder / name)
            for folder in reversed(folders)
            for name in self._folders.names_in(str(folder))
            if name.lower().endswith(PICTURES)
        }
        stem = name_key(path.stem)
        nearest = [stem] if stem in candidates else get_close_matches(stem, candidates, 1, 0.85)
        return candidates[nearest[0]] if nearest else None


def _spellings(reference: str, beside: str) -> Iterator[str]:
    """Yield the names to try: as typed, URL-decoded, and beside the file that refers to it."""
    typed = _LOCAL_ADDRESS.sub("", reference.strip('"'))  # Windows's "Copy as path" adds quotes
    names = dict.fromkeys([typed, unquote(typed)])
    yield from names
    folder = posixpath.dirname(beside.replace("\\", "/"))
    yield from (_NEEDLESS_STEP.sub("", posixpath.join(folder, name)) for name in names)
