from pathlib import Path
from typing import Any

import click

import pnp
from pnp.cli import options
from pnp.cli.console import show_result


@click.command("calibrate")
@options.out
@options.printer
@click.option(
    "--backs", default="duplex", metavar="duplex|duplex-short|separate", help="Default: duplex."
)
@click.option("--save", is_flag=True, help="Keep the paper, margin and offset as your defaults.")
def command(out: Path | None, save: bool, **choices: Any) -> None:
    """Make a sheet that shows your printer's scale and drift."""
    chosen = pnp.Options(**choices)
    show_result(pnp.calibrate(chosen, out=out))
    if save:
        click.echo(f"Saved as your defaults in {pnp.save_printer(chosen)}")
