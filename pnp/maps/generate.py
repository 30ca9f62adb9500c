"""From a seed to a map: draw terrain, repair it, and start afresh when that gets nowhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from pnp.errors import CheckError, InputError
from pnp.maps.fairness.verdict import Verdict
from pnp.maps.fitting import fit_out, with_timers
from pnp.maps.game import Game
from pnp.maps.model import Map
from pnp.maps.presets import place_names
from pnp.maps.profile import require_steady_enough
from pnp.maps.repair.access import connect
from pnp.maps.repair.climb import Repair
from pnp.maps.repair.draft import first_draft
from pnp.maps.repair.scope import scope_of
from pnp.maps.request import MapOptions, Request, fill_in
from pnp.maps.terrain import CrowdedError, draw_terrain
from pnp.maps.terrain.landings import with_landings, with_villages
from pnp.maps.waters import sound_waters
from pnp.progress import Progress, silent

STARTS = 24
"""Pieces of terrain to try before giving up."""
CROWDED_STARTS = 8
"""If this many in a row have no room for what was asked, none will."""
STEPS, PATIENCE = 16, 5
HOPELESS = 1.6
"""New terrain with a worse penalty than this costs more to repair than to draw again."""


def fair_map(options: MapOptions, game: Game, seed: int, progress: Progress = silent) -> Verdict:
    """A certified map, as the verdict that certified it."""
    request = fill_in(options, game.items)
    require_steady_enough(options.profile)
    obstacles: Counter[str] = Counter()
    for start, (sea, rng) in enumerate(_terrains(request, game, seed, progress)):
        scope = scope_of(sea)
        draft = connect(first_draft(sea), scope, 4, rng)
        if not draft.connected:
            obstacles["a Land was cut off"] += 1
            continue
        repair = Repair(game, scope, rng, progress)
        trial = repair.best_seat(draft)
        # The more starts have failed, the harder the request, and the more each is worth mending.
        if trial.penalty < HOPELESS + 0.2 * start:
            outcome = repair.climb(trial, STEPS + start, PATIENCE + start // 3)
            if isinstance(outcome, Verdict):
                return outcome
            trial = outcome
        obstacles[f"the gate '{trial.worst_gate}' failed"] += 1
    raise CheckError(
        f"No fair map was found in {obstacles.total()} tries; most often "
        f"{obstacles.most_common(1)[0][0]}. {request.advice()}"
    )


def raw_map(options: MapOptions, game: Game, seed: int, progress: Progress = silent) -> Map:
    """The seed's first terrain, with its villages left to chance and nothing checked."""
    sea, _ = next(_terrains(fill_in(options, game.items), game, seed, progress))
    return fit_out(sea, game)


def _terrains(
    request: Request, game: Game, seed: int, progress: Progress
) -> Iterator[tuple[Map, Generator]]:
    """Maps without routes, each with the generator that drew it."""
    crowded: Counter[str] = Counter()
    for start in range(STARTS):
        progress("Drawing the coasts" if start == 0 else "Drawing other coasts")
        rng = np.random.default_rng([seed, start])
        try:
            sea = draw_terrain(request, game.seams(request.size), rng)
        except CrowdedError as error:
            crowded[str(error)] += 1
            if crowded.total() == start + 1 == CROWDED_STARTS:
                blamed = crowded.most_common(1)[0][0]
                raise InputError(
                    f"A board of {request.size} in the style '{request.style}' has no room for "
                    f"{request.islands} islands, {request.fewest_lands} Lands in all and "
                    f"{request.reefs} reefs. {request.advice(blamed)}"
                ) from None
            continue
        sea = replace(sea, name=place_names().sea(seed), seed=seed, profile=request.options.profile)
        sea = with_landings(with_timers(sea, game), sound_waters(sea), rng)
        villages = rng.permutation([land.id for land in sea.lands[1:]])[: request.villages]
        yield with_villages(sea, set(villages)), rng
