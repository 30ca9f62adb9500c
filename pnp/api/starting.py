"""Starting a kit of one's own, from the starter or as a copy of another."""

import os
from collections.abc import Iterator
from pathlib import Path

from pnp.bundled import DATA, TEMPLATES
from pnp.errors import InputError
from pnp.files import MEGABYTE, read_bytes
from pnp.kits.loader import BUILT_IN, find_kit
from pnp.output import check_writable, disown, write_files

_MAX_FILE = 200 * MEGABYTE


def new_kit(folder: str | Path, source: str | Path | None = None) -> tuple[Path, ...]:
    """Write a small kit into `folder`, or else a copy of a built-in kit or of a kit's folder.

    Gives the files written. If any of them is there already, nothing is written.
    """
    folder = Path(folder)
    check_writable(folder)
    originals = _originals(find_kit(source) if source else TEMPLATES / "starter", folder)
    if taken := [name for name in originals if _in_the_way(folder, name)]:
        more = f" and {len(taken) - 3} more" if taken[3:] else ""
        raise InputError(f"{folder} already has {', '.join(taken[:3])}{more}. Choose a new folder.")
    copies = ((name, read_bytes(file, _MAX_FILE)) for name, file in originals.items())
    written = write_files(folder, copies)
    disown(folder)
    return tuple(written)


def _originals(kit: Path, target: Path) -> dict[str, Path]:
    """The files to copy, by their names in the new kit."""
    files = dict(_files(kit, target))
    if kit.parent == BUILT_IN:
        # Under the names by which the kit refers to them, the copies are found first.
        for shelf in (TEMPLATES, DATA / "art"):
            for name, file in _files(shelf / kit.name, target):
                if file.suffix not in (".html", ".js"):  # no kit can replace a page's code
                    files.setdefault(f"{kit.name}/{name}", file)
    return files


def _files(folder: Path, target: Path) -> Iterator[tuple[str, Path]]:
    """Without hidden files, earlier results, and links that lead out of the folder."""
    home, copy = folder.resolve(), target.resolve()
    for file in sorted(home.rglob("*")):
        parts = file.relative_to(home).parts
        unwanted = parts[0] == "output" or any(part.startswith(".") for part in parts)
        unwanted |= copy.is_relative_to(home) and copy != home and file.is_relative_to(copy)
        if not unwanted and file.is_file() and file.resolve().is_relative_to(home):
            yield "/".join(parts), file


def _in_the_way(folder: Path, name: str) -> bool:
    parents = (folder / parent for parent in Path(name).parents)
    return os.path.lexists(folder / name) or any(parent.is_file() for parent in parents)
