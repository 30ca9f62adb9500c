"""Reads files, with a size limit and errors that name the file."""

import re
import tomllib
from pathlib import Path
from stat import S_ISREG
from typing import Any

from pnp.errors import InputError

MEGABYTE = 1_000_000

_SMALL = 65_536
_MAX_TEXT = 2 * MEGABYTE
_PASTED = re.compile(r"^(?:```|[\w. -]*\xa0|[\w. -]+= *[\xa0“‘„])", re.MULTILINE)


def read_bytes(file: Path, limit: int) -> bytes:
    try:
        if not S_ISREG(file.stat().st_mode):
            raise InputError(f"{file} is not a file.")
        with file.open("rb") as stream:
            data = stream.read(min(limit + 1, _SMALL))  # Python reserves all that is asked for
            if len(data) == _SMALL:
                data += stream.read(limit + 1 - _SMALL)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror or error}.") from None
    if len(data) > limit:
        raise InputError(f"{file} is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def read_text(file: Path) -> str:
    """UTF-8, with or without a byte order mark, and with any line ending made `\\n`."""
    try:
        text = read_bytes(file, _MAX_TEXT).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{file}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(file: Path, advice: str = "") -> dict[str, Any]:
    """Return a TOML file's contents. `advice` is a sentence to add if the file is not TOML."""
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if pasted := _PASTED.search(text):
            line = text.count("\n", 0, pasted.start()) + 1
            what = "a no-break space, a curly quote or ```"
            advice = f"Line {line} has {what}, as pasted text does. Type it again. {advice}"
        raise InputError(f"{file} is not valid TOML: {error}. {advice}".rstrip()) from None
