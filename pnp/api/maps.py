"""Make, check, draw and repair maps for Hail Toileticus."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pnp.games.toileticus.sea import judge_file, map_game, objection
from pnp.kits.loader import load_kit
from pnp.maps.fairness.standard import Game
from pnp.maps.fairness.verdict import Verdict
from pnp.maps.generate import fair_map, raw_map
from pnp.maps.geojson import map_bytes, read_map
from pnp.maps.model import Map
from pnp.maps.profile import read_profile, with_profile
from pnp.maps.repair.mending import changes, mend
from pnp.maps.request import MapOptions
from pnp.output import MAP_FILE, check_writable, output_folder, write_files
from pnp.progress import Progress, silent
from pnp.seeds import checked_seed, chosen_seed
from pnp.units import parse_size

_KIT = "toileticus"


class MapSettings(TypedDict, total=False):
    """The options of `pnp map new` that say what kind of map is wanted."""

    style: str | None
    size: str | None
    difficulty: str
    islands: int | None
    reefs: float | None
    profile: str | Path | None


@dataclass(frozen=True)
class SavedMap:
    sea: Map
    verdict: Verdict | None
    """None for a raw map, which is not checked."""
    files: tuple[Path, ...]
    warnings: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    """What repair did."""


def new_map(
    *,
    seed: int | None = None,
    raw: bool = False,
    out: str | Path | None = None,
    progress: Progress = silent,
    **settings: Unpack[MapSettings],
) -> SavedMap:
    """Write a new certified map and its chart. A `raw` one is neither repaired nor checked."""
    seed = chosen_seed(seed)
    folder = output_folder(out, f"map-{seed}")
    return make_map(map_options(**settings), seed, raw, folder, progress)


def check_map(
    file: str | Path, *, seed: int | None = None, profile: str | Path | None = None
) -> Verdict:
    """Verify a map's routes exactly and measure its gates. `seed` picks other random numbers."""
    seed = None if seed is None else checked_seed(seed)
    return judge_file(Path(file), built_in_game(), seed, read_profile(profile))


def draw_map(
    file: str | Path, *, out: str | Path | None = None, progress: Progress = silent
) -> SavedMap:
    """Write a map's chart. One that fails its check is drawn too, with a warning."""
    progress("Checking the map")
    verdict = check_map(file)
    folder = output_folder(out, _folder_name(verdict.sea, Path(file)))
    saved = _save(verdict.sea, verdict, folder, {}, progress)
    if verdict.fair:
        return saved
    return replace(saved, warnings=(objection(verdict, Path(file)), *saved.warnings))


def repair_map(
    file: str | Path,
    *,
    seed: int = 0,
    profile: str | Path | None = None,
    out: str | Path | None = None,
    progress: Progress = silent,
) -> SavedMap:
    """Write a certified map with the same ground, and its chart."""
    sea = with_profile(read_map(Path(file)), read_profile(profile))
    folder = output_folder(out, f"{_folder_name(sea, Path(file))}-repaired")
    check_writable(folder)
    verdict = mend(sea, built_in_game(), checked_seed(seed), progress)
    saved = _save(verdict.sea, verdict, folder, {MAP_FILE: map_bytes(verdict.sea)}, progress)
    return replace(saved, changes=tuple(changes(sea, verdict.sea)))


def built_in_game() -> Game:
    """The rules for which `pnp map` makes and judges maps."""
    return map_game(load_kit(_KIT))


def map_options(
    size: str | None = None, profile: str | Path | None = None, **others: Any
) -> MapOptions:
    board = None if size is None else parse_size(size)
    return MapOptions(size=board, profile=read_profile(profile), **others)


def make_map(
    options: MapOptions, seed: int, raw: bool, folder: Path, progress: Progress
) -> SavedMap:
    check_writable(folder)
    game = built_in_game()
    verdict = None if raw else fair_map(options, game, seed, progress)
    sea = verdict.sea if verdict else raw_map(options, game, seed, progress)
    return _save(sea, verdict, folder, {MAP_FILE: map_bytes(sea)}, progress)


def _folder_name(sea: Map, file: Path) -> str:
    return f"map-{file.stem if sea.seed is None else sea.seed}"


def _save(
    sea: Map, verdict: Verdict | None, folder: Path, files: Mapping[str, bytes], progress: Progress
) -> SavedMap:
    # Imported here because `check_map` draws nothing, and these take longer to load than it runs.
    from pnp.api.charts import chart_files, chart_warnings
    from pnp.games.toileticus.board import chart_of

    progress("Drawing the chart")
    kit = load_kit(_KIT)
    chart = chart_of(sea, kit)
    # As a series, a raw map takes away the report on the map that it replaces.
    series = "map" if files else None
    written = write_files(folder, {**files, **chart_files(sea, chart, verdict, kit)}, series=series)
    return SavedMap(sea, verdict, tuple(written), chart_warnings(chart))
