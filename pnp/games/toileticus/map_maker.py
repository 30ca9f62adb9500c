"""Hail Toileticus as a recipe for `pnp map` and for kits. See `pnp.api.map_makers`."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from pnp.errors import InputError
from pnp.games.toileticus import kit_maps
from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.geojson import map_bytes, read_map
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.profile import read_profile, with_profile
from pnp.games.toileticus.maps.report import report_of
from pnp.games.toileticus.maps.report.overlay import outline_address
from pnp.games.toileticus.maps.report.played import (
    Played,
    can_be_played,
    play_thoroughly,
    played_data,
    played_text,
)
from pnp.games.toileticus.maps.report.summary import describe, verdict_data, verdict_text
from pnp.games.toileticus.maps.request import MapOptions, fill_in
from pnp.games.toileticus.maps.rules import MapRules
from pnp.kits.loader import load_kit
from pnp.kits.model import Kit
from pnp.maps.settings import MapSettings
from pnp.output import MAP_FILE
from pnp.progress import Progress
from pnp.units import parse_size

if TYPE_CHECKING:
    from pnp.drawing.model import Group
    from pnp.maps.contact_sheet import Entry

KIT = "toileticus"


class ToileticusMap(Struct, frozen=True, dict=True):
    """What draws is imported late: it takes longer to load than a check takes to run."""

    map: Map
    verdict: Verdict | None
    kit: Kit | None = None
    warnings: tuple[str, ...] = ()
    played: Played | None = None

    @cached_property
    def _rules(self) -> Kit:
        return _rules_for(self.kit)

    def files(self) -> dict[str, bytes]:
        return {MAP_FILE: map_bytes(self.map)}

    def summary(self) -> str:
        text = verdict_text(self.verdict) if self.verdict else f"{describe(self.map)} (raw)"
        return f"{text}\n\n{played_text(self.played)}" if self.played else text

    def data(self) -> dict[str, Any]:
        data = verdict_data(self.verdict) if self.verdict else {}
        return data | {"play": played_data(self.played)} if self.played else data

    def chart(self) -> "Group":
        from pnp.games.toileticus.board import chart_of

        return chart_of(self.map, self.kit or self._rules)

    def chart_inputs(self) -> object:
        kit = self.kit or self._rules
        items = [item["short"] for item in kit.tables["items"]] if kit.game == KIT else []
        return kit.title, kit.rules.get("chart_words"), items

    def report(self, picture: str, outline: bool = False) -> bytes:
        from pnp.writers.html import write_html

        assert self.verdict
        items = self._rules.tables["items"]
        monsters = [item["short"] for item in items if item["strength"]]
        values = {
            "report": report_of(self.verdict, monsters),
            "picture": picture,
            "outline": outline,
        }
        return write_html("toileticus/map.html", **values).encode()

    def atlas_entry(self) -> "Entry":
        from pnp.games.toileticus.maps.report.atlas import atlas_entry

        return atlas_entry(self.map, self.verdict)

    def template_values(self) -> dict[str, Any]:
        from pnp.games.toileticus.board import map_values

        return map_values(self.map, len(self._rules.tables["items"]))

    def kit_files(self) -> dict[str, bytes]:
        from pnp.games.toileticus.table import table_file

        report = {"report.html": self.report(outline_address(self.map), outline=True)}
        return report | table_file(self.kit or self._rules, self.map)


def search(settings: MapSettings, kit: Kit | None) -> Callable[[int, Progress], ToileticusMap]:
    options = MapOptions(
        style=settings.style,
        size=None if settings.size is None else parse_size(settings.size),
        difficulty="normal" if settings.difficulty is None else settings.difficulty,
        islands=settings.islands,
        reefs=settings.reefs,
        profile=read_profile(settings.profile),
    )
    game = game_for(kit)
    fill_in(options, game.items)
    if settings.coast:
        raise InputError(
            "Hail Toileticus draws its own coasts. --coast needs a --recipe, such as hex-voyage."
        )
    return partial(_find, options, game, settings.raw, kit, _unused(settings))


def input_files(settings: MapSettings, kit: Kit) -> list[Path]:
    return []


def check(file: Path, seed: int | None, settings: MapSettings, kit: Kit | None) -> ToileticusMap:
    verdict = kit_maps.judge_file(file, game_for(kit), seed, read_profile(settings.profile))
    played = play_thoroughly(verdict) if settings.play and can_be_played(verdict) else None
    unplayed = ("No game can be played on this map.",) if settings.play and not played else ()
    return ToileticusMap(verdict.sea, verdict, kit, (*_unused(settings), *unplayed), played)


def repair(
    file: Path, seed: int, settings: MapSettings, progress: Progress
) -> tuple[ToileticusMap, tuple[str, ...]]:
    from pnp.games.toileticus.maps.repair.changes import changes
    from pnp.games.toileticus.maps.repair.mending import repair_until_fair

    game_map = with_profile(read_map(file), read_profile(settings.profile))
    verdict = repair_until_fair(game_map, game_for(None), seed, progress)
    made = ToileticusMap(verdict.sea, verdict, None, _unused(settings))
    return made, tuple(changes(game_map, verdict.sea))


def game_for(kit: Kit | None) -> MapRules:
    """Return the rules by which a map is judged."""
    return kit_maps.map_game(_rules_for(kit))


def _rules_for(kit: Kit | None) -> Kit:
    """Return the kit, or the built-in one if another game is borrowing the map."""
    return kit if kit and kit.game == KIT else load_kit(KIT)


def _find(
    options: MapOptions,
    game: MapRules,
    raw: bool,
    kit: Kit | None,
    warnings: tuple[str, ...],
    seed: int,
    progress: Progress,
) -> ToileticusMap:
    game_map, verdict = kit_maps.find_map(options, game, seed, raw, progress)
    return ToileticusMap(game_map, verdict, kit, warnings)


def _unused(settings: MapSettings) -> tuple[str, ...]:
    reason = "it is for a recipe's map, and this one is for Hail Toileticus"
    return tuple(
        settings.unused(
            reason, "players", "grid", "cell", "theme", "symmetry", "names", "region", "title"
        )
    )
