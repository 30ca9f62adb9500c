"""From a seed to a map: draw terrain, repair it, and start afresh when that gets nowhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from pnp.errors import CheckError, InputError
from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.fitting import complete_map, with_timers
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.playing import with_seat_chips
from pnp.games.toileticus.maps.presets import place_names
from pnp.games.toileticus.maps.profile import require_steady_enough
from pnp.games.toileticus.maps.repair.access import connect
from pnp.games.toileticus.maps.repair.climb import Repair
from pnp.games.toileticus.maps.repair.draft import first_draft
from pnp.games.toileticus.maps.repair.scope import scope_of
from pnp.games.toileticus.maps.request import Lacking, MapOptions, Request, fill_in
from pnp.games.toileticus.maps.rules import MapRules
from pnp.games.toileticus.maps.terrain import CrowdedError, draw_terrain
from pnp.games.toileticus.maps.terrain.landings import with_landings, with_villages
from pnp.games.toileticus.maps.waters import rasterise_waters
from pnp.progress import Progress, silent

T = TypeVar("T")

TRIES = 24
"""Pieces of terrain to try before giving up."""
CROWDED_TRIES = 8
"""If the first so many have no room for what was asked, the rest are not drawn."""
OPENINGS = 4
"""Changes to try on terrain where a Land is cut off."""
STEPS, PATIENCE = 16, 5
"""Changes to try for fairness: in all, and in a row without headway."""
HOPELESS = 1.6
"""New terrain with a worse penalty than this costs more to repair than to draw again."""


def fair_map(
    options: MapOptions, game: MapRules, seed: int, progress: Progress = silent
) -> Verdict:
    """Return a certified map, as the verdict that certified it."""
    request = fill_in(options, game.items)
    require_steady_enough(options.profile)
    obstacles: Counter[str] = Counter()
    for game_map, rng, report in _terrains(request, game, seed, progress):
        outcome = _repaired(game_map, game, obstacles.total(), rng, report)
        if isinstance(outcome, Verdict):
            progress("Playing games, to even out the seats")
            return with_seat_chips(outcome)
        obstacles[outcome] += 1
    obstacles["there was no room for the Lands and reefs"] = TRIES - obstacles.total()
    raise CheckError(
        f"No fair map was found in {TRIES} tries; most often {_commonest(obstacles)}. "
        f"{request.advice_when_unfair()}"
    )


def raw_map(options: MapOptions, game: MapRules, seed: int, progress: Progress = silent) -> Map:
    """Return the seed's first terrain, with its villages left to chance and nothing checked."""
    game_map, _, _ = next(_terrains(fill_in(options, game.items), game, seed, progress))
    return complete_map(game_map, game)


def _repaired(
    game_map: Map, game: MapRules, failures: int, rng: Generator, progress: Progress
) -> Verdict | str:
    """Return the verdict that certifies this terrain, or else what stood in the way."""
    scope = scope_of(game_map)
    draft = connect(first_draft(game_map), scope, OPENINGS, rng)
    if not draft.connected:
        return "a Land was cut off"
    repair = Repair(game, scope, rng, progress)
    for trial in map(repair.with_best_villages, repair.best_seats(draft)):
        # The more terrains have failed, the harder the request, and the more each is worth mending.
        if trial.penalty < HOPELESS + 0.2 * failures:
            outcome = repair.climb(trial, STEPS + failures, PATIENCE + failures // 3, 1 + failures)
            if isinstance(outcome, Verdict):
                return outcome
            trial = outcome
    return f"the gate '{trial.worst_gate}' failed"


def _terrains(
    request: Request, game: MapRules, seed: int, progress: Progress
) -> Iterator[tuple[Map, Generator, Progress]]:
    """Yield maps without routes, each with the generator that drew it and a report of its own."""
    crowded: Counter[Lacking] = Counter()
    for attempt in range(TRIES):
        report = _numbered(progress, attempt)
        report("Drawing the coasts")
        rng = np.random.default_rng([seed, attempt])
        try:
            game_map = draw_terrain(request, game.seams(request.size), rng)
        except CrowdedError as error:
            crowded[error.lacking] += 1
            if crowded.total() == attempt + 1 == CROWDED_TRIES:
                raise _no_room(request, _commonest(crowded)) from None
            continue
        game_map = replace(
            game_map, name=place_names().sea(seed), seed=seed, profile=request.options.profile
        )
        game_map = with_landings(with_timers(game_map, game), rasterise_waters(game_map), rng)
        villages = rng.permutation([land.id for land in game_map.lands[1:]])[: request.villages]
        yield with_villages(game_map, set(villages)), rng, report


def _numbered(progress: Progress, attempt: int) -> Progress:
    """After the first try, each step says how far the search is from giving up."""
    if attempt == 0:
        return progress
    return lambda step: progress(f"{step} (try {attempt + 1} of {TRIES})")


def _no_room(request: Request, lacking: Lacking) -> InputError:
    coasts = max(1, request.fewest_lands - request.islands)
    wanted = {
        "mainland": f"{coasts} of its Lands on the mainland",
        "islands": f"{request.islands} islands",
        "reefs": f"{request.reefs} reefs among {request.islands} islands",
    }
    return InputError(
        f"A board of {request.size} in the style '{request.style}' has no room for "
        f"{wanted[lacking]}. {request.advice_when_crowded(lacking)}"
    )


def _commonest(counts: Counter[T]) -> T:
    return counts.most_common(1)[0][0]
