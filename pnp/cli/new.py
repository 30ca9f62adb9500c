import shlex
from pathlib import Path

import click

import pnp
from pnp.cli import options


@click.command("new")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--from", "source", metavar="KIT", help="Copy this kit, to change as you like.")
def command(folder: Path, source: str | None) -> None:
    """Start a kit of your own in DIR.

    It is a small game that builds at once. KIT is toileticus, odin, piecepack, or a folder with a
    kit.toml. No file in DIR is ever replaced.
    """
    files = pnp.new_kit(folder, source)
    click.echo(f"{len(files)} files in {folder}. Start with {folder / 'kit.toml'}.")
    click.echo(f"To print it: pnp build {shlex.quote(str(folder))}")
