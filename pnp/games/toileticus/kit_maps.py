"""The board of Hail Toileticus: tells the map engine what this kit's game and paper need."""

from pathlib import Path

from pnp.errors import InputError
from pnp.games.toileticus.battle import battle_odds
from pnp.games.toileticus.maps.fairness.tours import MOST_ITEMS
from pnp.games.toileticus.maps.fairness.verdict import Verdict, judge
from pnp.games.toileticus.maps.fitting import complete_map
from pnp.games.toileticus.maps.geojson import read_map
from pnp.games.toileticus.maps.model import Map, Profile
from pnp.games.toileticus.maps.playing import with_seat_chips
from pnp.games.toileticus.maps.profile import with_profile
from pnp.games.toileticus.maps.request import MapOptions
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.rules import rules_of, strengths_of
from pnp.games.toileticus.simulation.games import play_rules
from pnp.kits.model import Kit
from pnp.progress import Progress
from pnp.sheets.poster import seams


def find_map(
    options: MapOptions, game: MapRules, seed: int, raw: bool, progress: Progress
) -> tuple[Map, Verdict | None]:
    """Return a certified map and its verdict, or a `raw` one, which has none."""
    from pnp.games.toileticus.maps.generate import fair_map, raw_map  # a saved map needs neither

    if raw:
        return raw_map(options, game, seed, progress), None
    verdict = fair_map(options, game, seed, progress)
    return verdict.sea, verdict


def judge_file(
    file: Path, game: MapRules, seed: int | None = None, profile: Profile | None = None
) -> Verdict:
    """Return the verdict on a saved map. A fair one that has no chips for its seats gets them."""
    verdict = judge(complete_map(with_profile(read_map(file), profile), game), game, seed)
    return with_seat_chips(verdict) if verdict.fair else verdict


def map_game(kit: Kit) -> MapRules:
    """Return the kit's numbers, as the map engine takes them."""
    rules, strengths = rules_of(kit), strengths_of(kit)
    if (items := len(strengths)) > MOST_ITEMS:
        raise InputError(f"A map can be made fair for up to {MOST_ITEMS} Items, and not {items}.")
    crews = range(1, rules.max_crew + 1)
    odds = tuple(tuple(battle_odds(crew, each) for crew in crews) for each in strengths if each)
    play = play_rules(rules, strengths)
    return MapRules(rules.timers, items, play.hand, odds, seams, play)
