"""Make, check, draw and repair maps for Hail Toileticus."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.errors import InputError
from pnp.games.toileticus.sea import judge_file, map_game, new_seed, objection
from pnp.kits.loader import load_kit
from pnp.maps.generate import fair_map, raw_map
from pnp.maps.geojson import map_bytes, read_map
from pnp.maps.mending import changes, mend
from pnp.maps.model import Map, Profile
from pnp.maps.profile import read_profile, with_profile
from pnp.maps.request import MapOptions
from pnp.maps.verdict import Verdict
from pnp.output import default_folder, write_files
from pnp.progress import Progress, silent

__all__ = [
    "MapOptions",
    "Profile",
    "SavedMap",
    "Verdict",
    "check_map",
    "draw_map",
    "new_map",
    "read_profile",
    "repair_map",
]

KIT = "toileticus"
USUAL = MapOptions()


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
    out: Path | None = None,
    *,
    seed: int | None = None,
    options: MapOptions = USUAL,
    raw: bool = False,
    progress: Progress = silent,
) -> SavedMap:
    """Write a new certified map and its chart. A `raw` one is neither repaired nor checked."""
    seed = new_seed() if seed is None else checked_seed(seed)
    game = map_game(load_kit(KIT))
    verdict = None if raw else fair_map(options, game, seed, progress)
    sea = verdict.sea if verdict else raw_map(options, game, seed, progress)
    folder = out or default_folder(f"map-{seed}")
    return _save(sea, verdict, folder, {"map.geojson": map_bytes(sea)}, progress)


def check_map(file: Path, *, seed: int | None = None, profile: Profile | None = None) -> Verdict:
    """Verify a map's routes exactly and measure its gates. `seed` picks other random numbers."""
    seed = None if seed is None else checked_seed(seed)
    return judge_file(file, map_game(load_kit(KIT)), seed, profile)


def draw_map(file: Path, out: Path | None = None, *, progress: Progress = silent) -> SavedMap:
    """Write a map's chart. One that fails its check is drawn too, with a warning."""
    progress("Checking the map")
    verdict = check_map(file)
    folder = out or default_folder(_folder_name(verdict.sea, file))
    saved = _save(verdict.sea, verdict, folder, {}, progress)
    if verdict.fair:
        return saved
    return replace(saved, warnings=(objection(verdict, file), *saved.warnings))


def repair_map(
    file: Path,
    out: Path | None = None,
    *,
    seed: int = 0,
    profile: Profile | None = None,
    progress: Progress = silent,
) -> SavedMap:
    """Write a certified map with the same ground, and its chart."""
    sea = with_profile(read_map(file), profile)
    verdict = mend(sea, map_game(load_kit(KIT)), checked_seed(seed), progress)
    folder = out or default_folder(f"{_folder_name(sea, file)}-repaired")
    saved = _save(verdict.sea, verdict, folder, {"map.geojson": map_bytes(verdict.sea)}, progress)
    return replace(saved, changes=tuple(changes(sea, verdict.sea)))


def checked_seed(seed: int) -> int:
    if not 0 <= seed < 2**63:
        raise InputError(f"--seed must be a whole number from 0 to {2**63 - 1}, not {seed}.")
    return seed


def _folder_name(sea: Map, file: Path) -> str:
    return f"map-{file.stem if sea.seed is None else sea.seed}"


def _save(
    sea: Map, verdict: Verdict | None, folder: Path, files: Mapping[str, bytes], progress: Progress
) -> SavedMap:
    # Imported here because `check_map` draws nothing, and these take longer to load than it runs.
    from pnp.api.charts import chart_files, chart_warnings
    from pnp.games.toileticus.board import chart_of

    progress("Drawing the chart")
    kit = load_kit(KIT)
    chart = chart_of(sea, kit)
    # As a series, a raw map takes away the report on the map that it replaces.
    series = "map" if files else None
    written = write_files(folder, {**files, **chart_files(sea, chart, verdict, kit)}, series=series)
    return SavedMap(sea, verdict, tuple(written), chart_warnings(chart))
