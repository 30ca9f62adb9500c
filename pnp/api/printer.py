"""The settings of the user's own printer, saved once and used wherever an option is left out."""

import json
import os
from pathlib import Path

import click
import msgspec

from pnp.files import read_toml
from pnp.output import write_files
from pnp.schema import convert


class Printer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paper: str = "a4"
    margin: float | str | None = None
    back_offset: tuple[float, float] = (0, 0)


def printer_file() -> Path:
    return Path(os.environ.get("PNP_CONFIG") or Path(click.get_app_dir("pnp"), "printer.toml"))


def saved_printer() -> Printer:
    file = printer_file()
    if not os.path.lexists(file):  # unlike Path.exists, it never raises
        return Printer()
    return convert(read_toml(file, "Correct or delete it."), Printer, str(file))


def store_printer(printer: Printer) -> Path:
    file = printer_file()
    settings = msgspec.structs.asdict(printer).items()
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings)
    return write_files(file.parent, {file.name: text.encode()})[0]
