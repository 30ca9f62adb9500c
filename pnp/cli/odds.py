import json

import click

import pnp


@click.command("odds")
@click.argument("kit")
@click.option("--json", "as_json", is_flag=True, help="Print the chances as JSON.")
def command(kit: str, as_json: bool) -> None:
    """Print the chances that can be worked out without playing."""
    tables = pnp.odds(kit)
    click.echo(json.dumps(tables.data) if as_json else tables.summary)
