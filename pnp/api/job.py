"""From a kit or a table, and the user's options, to an edition."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.api.options import Options, setup_of
from pnp.drawing.geometry import Box
from pnp.drawing.model import Art
from pnp.errors import InputError
from pnp.games import computed_values, refuse_map_options
from pnp.kits.assembly import kit_scope
from pnp.kits.deck import deck_kit
from pnp.kits.edition import Edition, Order, make_edition, selected
from pnp.kits.loader import load_kit
from pnp.kits.manifest import read_inventory
from pnp.kits.model import Kit
from pnp.kits.tables import is_table
from pnp.output import MAP_FILE
from pnp.pieces.board import CHART, MapBoard
from pnp.progress import Progress


@dataclass(frozen=True)
class Sea:
    """A kit's map, in the forms that a build needs."""

    seed: int | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    pictures: Mapping[str, Art] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    companions: Callable[[], dict[str, bytes]] = dict
    """Makes the map's report and `table.html`, which a preview or an export does without."""


@dataclass(frozen=True)
class Job:
    edition: Edition
    sea: Sea
    players: int


def open_source(source: str | Path, options: Options) -> Kit:
    """A kit, or the deck that a table stands for."""
    if is_table(source):
        return deck_kit(Path(source), options.size)
    if options.size:
        raise InputError("--size is for a table. A kit's sizes are in its kit.toml.")
    return load_kit(source)


def prepare(
    kit: Kit, options: Options, out: Path, progress: Progress, sea: Sea | None = None
) -> Job:
    # Whatever is quick to check comes before the search for a map.
    setup = setup_of(options)
    only = (options.only,) if isinstance(options.only, str) else options.only
    selected(kit, only)
    boxed = read_inventory(Path(options.since)) if options.since else None
    order = Order(only, boxed, options.box, options.stamp)
    scope = kit_scope(kit, options.players) | dict(computed_values(kit))
    sea = sea or _sea(kit, options, out, progress)
    edition = make_edition(kit, scope | dict(sea.values), sea.pictures, setup, order, progress)
    return Job(edition, sea, scope["players"])


def _sea(kit: Kit, options: Options, out: Path, progress: Progress) -> Sea:
    if not any(isinstance(component, MapBoard) for component in kit.components):
        refuse_map_options(kit, options.map, options.profile)
        return Sea()
    if options.map and options.seed is not None:
        raise InputError("Give --seed for a new map or --map for a saved one, not both.")
    from pnp.api.charts import report_file
    from pnp.games.toileticus.board import chart_of, map_values
    from pnp.games.toileticus.sea import board_map
    from pnp.games.toileticus.table import table_file
    from pnp.maps.geojson import map_bytes
    from pnp.maps.profile import read_profile

    # Fairness is judged for the rules of Hail Toileticus, whichever game the map is for.
    rules = kit if kit.game == "toileticus" else load_kit("toileticus")
    file, profile = _saved_map(options, out), read_profile(options.profile)
    verdict = board_map(rules, seed=options.seed, file=file, profile=profile, progress=progress)
    board = verdict.sea
    progress("Drawing the chart")
    chart = chart_of(board, kit)
    return Sea(
        board.seed,
        {"map": map_values(board)},
        {CHART: Art(chart, Box.of(board.size))},
        {MAP_FILE: map_bytes(board)},
        lambda: report_file(verdict, chart, rules) | table_file(kit, board),
    )


def _saved_map(options: Options, out: Path) -> Path | None:
    """A reprint keeps the map that was printed before, unless another is asked for."""
    if options.map or options.seed is not None:
        return Path(options.map) if options.map else None
    earlier = (Path(options.since).parent if options.since else out) / MAP_FILE
    return earlier if (options.since or options.only) and earlier.is_file() else None
