"""The maker of every map whose recipe is a TOML file. See `pnp.api.map_makers`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from pnp.api.map_makers import LARGEST_FILE
from pnp.api.recipe_inputs import (
    THEME_FILE,
    ChosenTheme,
    Inputs,
    chosen_theme,
    named_files,
    read_inputs,
    symbol_files,
    theme_of_saved,
)
from pnp.errors import CheckError
from pnp.files import read_bytes
from pnp.kits.model import Kit
from pnp.maps.recipes.generate import generate
from pnp.maps.recipes.geojson import map_bytes, read_map
from pnp.maps.recipes.model import RecipeMap
from pnp.maps.recipes.repair import repair as repair_recipe_map
from pnp.maps.recipes.verdict import Verdict, judge
from pnp.maps.report.summary import verdict_data, verdict_text
from pnp.maps.settings import MapSettings
from pnp.output import MAP_FILE
from pnp.progress import Progress
from pnp.sheets.poster import seams
from pnp.unused import no_effect

if TYPE_CHECKING:
    from pnp.drawing.model import Group
    from pnp.maps.contact_sheet import Entry


@dataclass(frozen=True)
class JudgedMap:
    """A recipe's map with its verdict and theme.

    The drawing code is imported late: it takes longer to load than a check takes to run.
    """

    verdict: Verdict
    theme: ChosenTheme
    title: str
    warnings: tuple[str, ...]

    @property
    def map(self) -> RecipeMap:
        return self.verdict.map

    def files(self) -> dict[str, bytes]:
        recipe = structs.replace(self.map.recipe, theme=self.theme.name)
        files = {MAP_FILE: map_bytes(replace(self.map, recipe=recipe))}
        if self.theme.name == THEME_FILE:
            files[THEME_FILE] = self.theme.source.encode()
        symbols = symbol_files(recipe, self.theme.theme)
        return files | {name: read_bytes(file, LARGEST_FILE) for name, file in symbols.items()}

    def summary(self) -> str:
        return verdict_text(self.verdict)

    def data(self) -> dict[str, Any]:
        return verdict_data(self.verdict)

    def chart(self) -> "Group":
        from pnp.maps.chart.board import draw_map

        return draw_map(self.map, self.theme.theme, title=self.title, seams=seams(self.map.size))

    def chart_inputs(self) -> object:
        return self.title

    def report(self, picture: str) -> bytes:
        from pnp.maps.report.page import report_of
        from pnp.writers.html import write_html

        report = report_of(self.verdict, self.theme.theme)
        return write_html("recipe/map.html", report=report, picture=picture).encode()

    def atlas_entry(self) -> "Entry":
        from pnp.maps.report.atlas import atlas_entry

        return atlas_entry(self.verdict, self.theme.theme)

    def template_values(self) -> dict[str, Any]:
        from pnp.maps.report.values import map_values

        return map_values(self.map, self.theme.theme)

    def kit_files(self) -> dict[str, bytes]:
        return {}


def search(settings: MapSettings, kit: Kit | None) -> Callable[[int, Progress], JudgedMap]:
    return partial(_find, read_inputs(settings, kit), kit.title if kit else "")


def input_files(settings: MapSettings, kit: Kit) -> list[Path]:
    recipe, files = named_files(settings, kit)
    theme = chosen_theme(files.get("theme") or str(settings.theme or recipe.theme))
    return [*files.values(), *symbol_files(recipe, theme.theme).values()]


def check(file: Path, seed: int | None, settings: MapSettings, kit: Kit | None) -> JudgedMap:
    map_ = read_map(file)
    # The user's own symbols are looked for beside the recipe's file, which is now the map.
    map_ = replace(map_, recipe=structs.replace(map_.recipe, file=str(file)))
    theme, warnings = theme_of_saved(file, map_.recipe.theme, settings.theme, kit)
    warnings += no_effect(
        "this map's check is exact", seed=seed, profile=settings.profile, play=settings.play
    )
    if settings.players not in (None, map_.players):
        warnings.append(
            f"The map {file} has starts for {map_.players} players, not {settings.players}."
        )
    return JudgedMap(judge(map_), theme, kit.title if kit else "", (*map_.notes, *warnings))


def repair(
    file: Path, seed: int, settings: MapSettings, progress: Progress
) -> tuple[JudgedMap, tuple[str, ...]]:
    progress("Repairing the map")
    found = check(file, None, settings, None)
    verdict, changes = repair_recipe_map(found.map, seed)
    if not verdict.fair:
        advice = "Try another --seed, or undo the edit that is to blame."
        raise CheckError(
            "\n  ".join([f"No repair was found for {file}. {advice}", *verdict.complaints])
        )
    return replace(found, verdict=verdict), tuple(changes)


def _find(inputs: Inputs, title: str, seed: int, progress: Progress) -> JudgedMap:
    verdict = generate(inputs.recipe, None, seed, inputs.coast, progress)
    if inputs.name:
        verdict = replace(verdict, map=replace(verdict.map, name=inputs.name))
    return JudgedMap(verdict, inputs.theme, title, inputs.warnings)
