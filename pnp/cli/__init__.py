"""The command line. Each command is the `command` of a module here, imported when it is run."""

import atexit
import errno
import os
import sys
from functools import partial
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from pnp.cli.console import warn
from pnp.cli.repeats import repeated_options
from pnp.cli.tuning import leave_drawings, run_tuned
from pnp.errors import CheckError, PnpError, suggest

COMMANDS = [
    *("studio", "build", "deck", "new", "icons", "preview", "export", "publish", "calibrate"),
    *("map", "playtest", "trust", "odds"),
]

_INTERRUPTED = 130

# pnp does no linear algebra, and each BLAS thread would spin for a while once NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
atexit.register(leave_drawings)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"There is no command '{cmd_name}'. {suggest(cmd_name, COMMANDS)}")
        return import_module(f"pnp.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            warn(repeated_options(command, arguments))
        return name, command, arguments

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return run_tuned(partial(super().invoke, ctx))
        except PnpError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(1 if isinstance(error, CheckError) else 2)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            # Files have messages of their own, so it is stdout that is full. Python must not
            # try it again at exit.
            sys.stdout = None
            click.echo(f"Error: Cannot print the results: {error.strerror}.", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pnp-kits", prog_name="pnp")
def main() -> None:
    """Print-and-play kits, maps and playtest components.

    To begin: `pnp studio` designs a game in your browser, and `pnp build odin` prints one.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old terminal may lack – or ×
