"""Notices when a file that a kit might use is saved."""

import logging
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from threading import Event

import watchfiles

from pnp.drawing.art import PICTURES
from pnp.errors import InputError
from pnp.kits.tables import TABLES

_ENDINGS = {*TABLES, *PICTURES, ".toml", ".md", ".ttf", ".otf", ".geojson", ""}
"""A folder has none."""

_MOST_FOLDERS = 1000

_QUIET_MS = 40
"""An editor saves in several steps, so a save is over when nothing has changed for this long."""

logging.getLogger("watchfiles").setLevel(logging.ERROR)


def saves(folder: Path, others: Sequence[Path], stop: Event | None) -> Iterator[None]:
    """Yields once as soon as no save can be missed, and then after each, until `stop` is set."""
    folder = folder.resolve()
    singles = {file.resolve() for file in others if file.is_file()}

    def matters(_change: watchfiles.Change, name: str) -> bool:
        file = Path(name)
        return file in singles or (file.is_relative_to(folder) and _usable(file, folder))

    # A file is watched through its folder, since an editor may replace it with another.
    roots = {folder, *(file.parent for file in singles)}
    deep = all(map(_modest, roots))
    batches = watchfiles.watch(
        *(roots if deep else roots | set(islice(folder.glob("[!.]*/"), _MOST_FOLDERS))),
        watch_filter=matters,
        recursive=deep,
        step=_QUIET_MS,
        rust_timeout=_QUIET_MS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    )
    try:
        yield from (None for n, changes in enumerate(batches) if changes or n == 0)
    except OSError as error:
        raise InputError(f"Cannot watch {folder} for changes: {error}.") from None


def _usable(file: Path, folder: Path) -> bool:
    """Not pnp's own output, nor a hidden file, nor an office program's lock."""
    steps = file.relative_to(folder).parts
    if steps[:1] == ("output",) or any(step.startswith((".", "~$")) for step in steps):
        return False
    return file.suffix.lower() in _ENDINGS


def _modest(folder: Path) -> bool:
    """A spreadsheet may lie in a home folder, which is too large to watch to the bottom."""
    return next(islice(os.walk(folder), _MOST_FOLDERS, None), None) is None
