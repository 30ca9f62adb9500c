"""Hail Toileticus, as `pnp.playtest` plays it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from pnp.engine import BotMaker, Conditions, Log, Luck, Measure, OddsTable, RandomBot, Record
from pnp.errors import InputError
from pnp.games.toileticus.battle import battle_odds, is_exact
from pnp.games.toileticus.bots import CompetentBot, PirateBot
from pnp.games.toileticus.engine.state import GameSetup
from pnp.games.toileticus.engine.turns import new_game, play
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.kit_maps import map_game
from pnp.games.toileticus.maps.fairness.verdict import CAVEAT
from pnp.games.toileticus.maps.fitting import with_routes, with_timers
from pnp.games.toileticus.maps.generate import fair_map
from pnp.games.toileticus.maps.geojson import read_map
from pnp.games.toileticus.maps.model import Map, Profile
from pnp.games.toileticus.maps.profile import read_profile, with_profile
from pnp.games.toileticus.maps.request import MapOptions
from pnp.games.toileticus.maps.routes.sailable import layout_faults, route_faults
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.rules import rules_of, strengths_of
from pnp.games.toileticus.simulation.replay import compiled_results, is_worth_compiling
from pnp.games.toileticus.statistics import measures_of, records_of, result_of
from pnp.games.toileticus.story import opening, story
from pnp.games.toileticus.voyages import Sea, sea_of
from pnp.kits.model import Kit
from pnp.progress import Progress

BOTS: dict[str, BotMaker] = {
    "expert": ExpertBot,
    "competent": CompetentBot,
    "pirate": PirateBot,
    "random": RandomBot,
}


@dataclass(frozen=True)
class ToileticusSetup:
    box: GameSetup
    seats: tuple[str, ...]
    """Their names."""
    measures: tuple[Measure, ...]
    notes: tuple[str, ...]

    def play(self, bots: Sequence[BotMaker], luck: Luck, log: Log | None) -> Record:
        game = new_game(self.box, bots, luck)
        before = list(opening(game, self.seats)) if log else []
        ending = play(game)
        if log:
            for line in (*before, *story(game, ending, self.seats)):
                log(line)
        (record,) = records_of(self.box, [result_of(game, ending)])
        return record

    def play_many(self, bots: Sequence[BotMaker], lucks: Sequence[Luck]) -> Iterable[Record]:
        if is_worth_compiling(self.box, bots):
            return records_of(self.box, compiled_results(self.box, bots, lucks))
        games = (new_game(self.box, bots, luck) for luck in lucks)
        return records_of(self.box, [result_of(game, play(game)) for game in games])


def set_up(kit: Kit, conditions: Conditions) -> ToileticusSetup:
    rules, strengths, players = rules_of(kit), tuple(strengths_of(kit)), conditions.players
    if not 2 <= players <= len(rules.space_values):
        raise InputError(
            f"The game needs at least 2 players, and a space for each in every row. There are "
            f"{players} players, and 'space_values' has {len(rules.space_values)} spaces."
        )
    printed = map_game(conditions.as_printed or kit)
    board = _board(printed, conditions)
    if len(board.lands) <= len(strengths):
        abroad = f"{len(board.lands) - 1} Lands besides Olympus"
        raise InputError(f"The map has {abroad}, which cannot hold {len(strengths)} Items.")
    if rules.timers != printed.timers:
        board = with_timers(replace(board, timers=()), replace(printed, timers=rules.timers))
    conditions.progress("Sailing the map's routes")
    items = tuple(item["short"] for item in kit.tables["items"])
    box = GameSetup(rules, _sea(board), items, strengths)
    return ToileticusSetup(
        box, _seat_names(kit, players), measures_of(box, players), _notes(board, conditions)
    )


def odds(kit: Kit) -> list[OddsTable]:
    crews = range(1, rules_of(kit).max_crew + 1)
    strengths = range(1, max(1, *strengths_of(kit)) + 1)
    chances: dict[tuple[int, ...], float] = {b: battle_odds(*b) for b in product(crews, strengths)}
    simulated = frozenset(battle for battle in chances if not is_exact(*battle))
    title = "The chance to beat a Monster, with the best pairing"
    return [OddsTable("battle", title, ("Sailors", "Strength"), chances, simulated)]


def _board(game: MapRules, conditions: Conditions) -> Map:
    """Return the map to play on. A saved one need not be fair."""
    profile = read_profile(conditions.profile)
    if conditions.map is None:
        return _new_board(game, conditions.seed, profile, conditions.progress)
    board = with_timers(with_routes(with_profile(read_map(conditions.map), profile)), game)
    if faults := [*layout_faults(board), *route_faults(board).values()]:
        raise InputError(f"The map {conditions.map} cannot be sailed. {faults[0]}")
    return board


# Both are remembered, so that the variants of a playtest find their map ready.
@lru_cache(maxsize=1)
def _new_board(game: MapRules, seed: int, profile: Profile | None, progress: Progress) -> Map:
    return fair_map(MapOptions(profile=profile), game, seed, progress).sea


@lru_cache(maxsize=8)
def _sea(board: Map) -> Sea:
    return sea_of(board)


def _seat_names(kit: Kit, players: int) -> tuple[str, ...]:
    names = [seat.get("name", "") for seat in kit.tables.get("seats", ())] + [""] * players
    return tuple(names[seat] or f"Seat {seat + 1}" for seat in range(players))


def _notes(board: Map, conditions: Conditions) -> tuple[str, ...]:
    source = f"from {conditions.map.name}" if conditions.map else f"of seed {conditions.seed}"
    named = f"{board.name}, {source}" if board.name else f"the one {source}"
    group = f", sailed with {board.profile}" if board.profile else ""
    return f"The map is {named}{group}.", CAVEAT
