"""Finds files by name within given folders, in the same way on every operating system."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath


def name_key(name: str) -> str:
    """Return a key that is equal for two names which macOS takes for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


class Folders:
    """Looks in each folder in turn. Case, Unicode form and the kind of slash do not matter."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.roots = [folder.resolve() for folder in folders]
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._folder = cache(self._find_folder)

    def file(self, name: str, *, anywhere: bool = False) -> Path | None:
        """Return the file of that name.

        No name or link leads outside the folders, except from the first with `anywhere`.
        """
        name = name.replace("\\", "/")
        if name.startswith("//") and not any(map(PurePath(name).is_relative_to, self.roots)):
            return None  # Windows would ask another computer for it
        parent, own = os.path.split(name)
        for root in self.roots:
            with suppress(OSError, ValueError, RuntimeError):
                folder, inside = self._folder(root, parent)
                listed = self._listing(folder)
                if listed and name_key(own) not in listed:
                    continue  # as with most of the endings that are tried
                file = self._spelt_as_stored(folder, [own])
                if file.is_symlink():
                    file = file.resolve()
                    inside = file.is_relative_to(root)
                if (inside or (anywhere and root == self.roots[0])) and file.is_file():
                    return file
        return None

    def names_in(self, subfolder: str) -> list[str]:
        """Return the names in a subfolder of any of the folders, in order, without hidden ones."""
        names: set[str] = set()
        for root in self.roots:
            with suppress(OSError, ValueError, RuntimeError):
                folder, inside = self._folder(root, subfolder.replace("\\", "/"))
                if inside:
                    names.update(*self._listing(folder).values())
        return sorted(name for name in names if not name.startswith("."))

    def _find_folder(self, root: Path, name: str) -> tuple[Path, bool]:
        """Return where a folder really is, and whether that is inside the root."""
        folder = self._spelt_as_stored(root, PurePath(name).parts).resolve()
        return folder, folder.is_relative_to(root)

    def _spelt_as_stored(self, folder: Path, parts: Sequence[str]) -> Path:
        """Return a path with each part spelt as it is on disk.

        A name that could mean either of two files stays as it is, so only an exact match is found.
        """
        for part in parts:
            stored = self._listing(folder).get(name_key(part), [])
            folder /= stored[0] if len(stored) == 1 else part
        return folder

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError):
                for entry in folder.iterdir():
                    # Names are UTF-8 on disk even where the locale says ASCII.
                    spelt = os.fsencode(entry.name).decode(errors="replace")
                    listing.setdefault(name_key(spelt), []).append(entry.name)
        return self._listings[folder]
