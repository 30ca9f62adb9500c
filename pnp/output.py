"""Puts results on disk: all of them or none, and never at the cost of someone else's file."""

import json
import os
import shutil
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path

from locket import lock_file

from pnp.errors import InputError
from pnp.file_names import folded, safe_name

_HOUSEKEEPING = ".pnp"
"""A hidden folder among the results, for the lock, half-written files and lists of our own."""

MAP_FILE = "map.geojson"
"""What a map is saved as, by `pnp map` and beside a kit alike."""

MANIFEST_FILE = "manifest.json"

Files = Mapping[str, bytes] | Iterable[tuple[str, bytes]]


def output_folder(out: str | Path | None, name: str) -> Path:
    """Return the folder that the user asked for, or else `name` under `output/`."""
    return Path(out) if out else Path("output", safe_name(name))


def map_file(given: str | Path) -> Path:
    """Return a saved map, named by its file or by the folder that pnp wrote it to."""
    return _file_or_within(given, MAP_FILE)


def manifest_file(given: str | Path) -> Path:
    """Return a build's manifest, named by its file or by the build's folder."""
    return _file_or_within(given, MANIFEST_FILE)


def check_writable(folder: Path, *names: str) -> None:
    """Fail now, and not after the long work, if the folder or a named file cannot be written."""
    paths = (folder, *folder.absolute().parents)
    nearest = next(filter(os.path.lexists, paths), None)
    if nearest is None:
        missing = f"there is no drive {paths[-1]}. Connect it, or give another --out"
        raise InputError(f"Cannot write to {folder}: {missing}.")
    if not nearest.is_dir():
        raise InputError(f"Cannot write to {folder}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot write to {folder}: Permission denied.")
    for file in (folder / name for name in names if os.path.lexists(folder / name)):
        try:
            file.replace(file)  # changes nothing, and fails just as replacing it later would
        except PermissionError:
            raise _in_use(file) from None


def _in_use(file: Path) -> InputError:
    remedy = "Close the program that has it open, or give another --out"
    return InputError(f"Cannot replace {file}: it is in use or protected. {remedy}.")


def write_files(folder: Path, files: Files, *, series: str | None = None) -> list[Path]:
    """Write files, named relative to `folder`. If anything fails, the folder stays as it was.

    `series` names a set whose members vary from run to run, such as one file per sheet. Members
    left over from the last run are removed, unless they have been changed since.
    """
    house = folder / _HOUSEKEEPING
    try:
        house.mkdir(parents=True, exist_ok=True)
        if (lock := house / "lock").is_symlink():  # locking would empty the file that it points to
            lock.unlink()
        with lock_file(lock):
            try:
                names = _replace_all(folder, files, series)
            finally:
                _clear(house)
    except OSError as error:
        file = Path(error.filename or house)
        if isinstance(error, PermissionError) and error.filename2 and house not in file.parents:
            raise _in_use(file) from None
        raise InputError(f"Cannot write to {folder}: {error.strerror or error}.") from None
    return [folder / name for name in names]


def disown(folder: Path) -> None:
    """Remove pnp's records from a folder that is now the user's to edit."""
    with suppress(OSError):
        (folder / _HOUSEKEEPING / "lock").unlink(missing_ok=True)
        (folder / _HOUSEKEEPING).rmdir()


def _file_or_within(given: str | Path, name: str) -> Path:
    # Unlike Path.is_dir it never raises, and so leaves a bad path for its reader to explain.
    return Path(given, name) if os.path.isdir(given) else Path(given)  # noqa: PTH112


def _replace_all(folder: Path, files: Files, series: str | None) -> list[str]:
    house = folder / _HOUSEKEEPING
    _clear(house)  # a killed run may have left its scratch folders
    new, old = house / "new", house / "old"
    digests: dict[str, str] = {}
    taken: dict[str, str] = {}
    for name, data in files.items() if isinstance(files, Mapping) else files:
        if (folder / name).is_dir():
            raise InputError(f"Cannot write {folder / name}: a folder has that name.")
        if (other := taken.setdefault(folded(name), name)) != name:
            raise InputError(f"{other} and {name} would be one file on Windows and macOS.")
        _made_way(new / name).write_bytes(data)
        digests[name] = sha256(data).hexdigest()
    names, stale = list(digests), []
    if series:
        record = f"{_HOUSEKEEPING}/{series}.json"
        stale = _stale(folder, folder / record, digests)
        _made_way(new / record).write_text(json.dumps(digests))
        names.append(record)
    # Where letter case does not count, a stale name may be that of a file which has just gone.
    away = ((folder / name, old / name) for name in stale + names if (folder / name).exists())
    _move_all(chain(away, [(new / name, folder / name) for name in names]))
    return list(digests)


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Make every move, or undo those made so far, even on Ctrl-C."""
    made = []
    try:
        for source, target in moves:
            made.append((source, target))
            source.replace(_made_way(target))
    except BaseException:
        for source, target in reversed(made):
            with suppress(OSError):
                target.replace(source)
        raise


def _stale(folder: Path, record: Path, new: Container[str]) -> list[str]:
    """Return the files in a record that are not among the new, and still hold what was written."""
    try:
        digests = dict(json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        return []
    return [
        name
        for name, digest in digests.items()
        if name not in new
        and (file := (folder / name).resolve()).is_relative_to(folder.resolve())
        and file.is_file()
        and sha256(file.read_bytes()).hexdigest() == digest
    ]


def _made_way(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _clear(house: Path) -> None:
    for scratch in ("new", "old"):
        shutil.rmtree(house / scratch, ignore_errors=True)
