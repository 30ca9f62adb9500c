"""Finds files by name within given folders, in the same way on every operating system."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath
from stat import S_ISLNK, S_ISREG
from typing import NamedTuple


def name_key(name: str) -> str:
    """Return a key that is equal for two names which macOS takes for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


class _Place(NamedTuple):
    """Where a subfolder of one root really is, and what is in it."""

    root: Path
    folder: Path
    inside: bool
    """Whether it is inside the root."""
    names: dict[str, list[str]]
    """By their `name_key`."""


class Folders:
    """Looks in each folder in turn. Case, Unicode form and the kind of slash do not matter."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.roots = [folder.resolve() for folder in folders]
        self._listing = cache(_listing)
        self._places = cache(self._find_places)

    def file(self, name: str, *, anywhere: bool = False) -> Path | None:
        """Return the file of that name.

        No name or link leads outside the folders, except from the first with `anywhere`.
        """
        name = name.replace("\\", "/")
        if name.startswith("//") and not any(map(PurePath(name).is_relative_to, self.roots)):
            return None  # Windows would ask another computer for it
        parent, own = os.path.split(name)
        key = name_key(own)
        for root, folder, inside, names in self._places(parent):
            if names and key not in names:
                continue  # as with most of the endings that are tried
            with suppress(OSError, ValueError, RuntimeError):
                file = folder / _spelt_as_stored(own, names)
                if S_ISLNK(mode := file.lstat().st_mode):
                    file = file.resolve()
                    inside, mode = file.is_relative_to(root), file.stat().st_mode
                if S_ISREG(mode) and (inside or (anywhere and root == self.roots[0])):
                    return file
        return None

    def names_in(self, subfolder: str) -> list[str]:
        """Return the names in a subfolder of any of the folders, in order, without hidden ones."""
        places = [place for place in self._places(subfolder.replace("\\", "/")) if place.inside]
        names = {name for place in places for alike in place.names.values() for name in alike}
        return sorted(name for name in names if not name.startswith("."))

    def _find_places(self, subfolder: str) -> list[_Place]:
        places = []
        for root in self.roots:
            with suppress(OSError, ValueError, RuntimeError):
                folder = root
                for part in PurePath(subfolder).parts:
                    folder /= _spelt_as_stored(part, self._listing(folder))
                if (folder := folder.resolve()).is_dir():
                    inside = folder.is_relative_to(root)
                    places.append(_Place(root, folder, inside, self._listing(folder)))
        return places


def _spelt_as_stored(name: str, names: dict[str, list[str]]) -> str:
    """Return a name as it is spelt on disk.

    A name that could mean either of two files stays as it is, so only an exact match is found.
    """
    stored = names.get(name_key(name), [])
    return stored[0] if len(stored) == 1 else name


def _listing(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    with suppress(OSError):
        for entry in folder.iterdir():
            # Names are UTF-8 on disk even where the locale says ASCII.
            spelt = os.fsencode(entry.name).decode(errors="replace")
            names.setdefault(name_key(spelt), []).append(entry.name)
    return names
