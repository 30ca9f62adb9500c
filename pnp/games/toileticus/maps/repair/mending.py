"""Repairs a map that somebody has drawn or edited."""

from dataclasses import replace

import numpy as np
import shapely

from pnp.errors import CheckError
from pnp.games.toileticus.maps.fairness.verdict import Verdict, judge
from pnp.games.toileticus.maps.fitting import complete_map, with_timers
from pnp.games.toileticus.maps.model import HELMSMAN_VERSION, OLYMPUS, TOKEN, Land, Map
from pnp.games.toileticus.maps.playing import with_seat_chips
from pnp.games.toileticus.maps.presets import layout
from pnp.games.toileticus.maps.profile import require_steady_enough
from pnp.games.toileticus.maps.repair.access import connect
from pnp.games.toileticus.maps.repair.climb import Repair
from pnp.games.toileticus.maps.repair.draft import first_draft
from pnp.games.toileticus.maps.repair.scope import scope_of
from pnp.games.toileticus.maps.routes.sailable import has_token_room, layout_faults, missing_routes
from pnp.games.toileticus.maps.rules import MapRules
from pnp.maps.terrain.spots import spot_on, unfit_for_spots
from pnp.progress import Progress, silent
from pnp.wording import plural

CLIMBS, STEPS, PATIENCE = 6, 60, 16
"""There is no other terrain to start afresh on, so the search is more patient than usual."""


def repair_until_fair(
    game_map: Map, game: MapRules, seed: int, progress: Progress = silent
) -> Verdict:
    """Return a certified map with the same ground and Lands. A certified one is left alone."""
    verdict = judge(complete_map(game_map, game), game)
    if verdict.certified:
        return with_seat_chips(verdict)
    require_steady_enough(game_map.profile)
    if (lands := len(game_map.lands) - 1) < game.items:
        raise CheckError(
            f"The map has {lands} {plural('Land', lands)} besides Olympus, and the game has "
            f"{game.items} Items. Repair never adds ground: draw more Lands."
        )
    rng = np.random.default_rng(seed)
    game_map = replace(
        with_timers(_tidied(game_map, game), game), helmsman_version=HELMSMAN_VERSION
    )
    scope = scope_of(game_map)
    progress("Opening a way to every Land")
    draft = connect(first_draft(game_map), scope, 4 * len(game_map.lands), rng)
    if faults := [*layout_faults(draft.game_map), *missing_routes(draft.game_map)]:
        raise CheckError(
            "\n  ".join(["Repair cannot mend this without changing the ground:", *faults])
        )

    repair = Repair(game, scope, rng, progress)
    failures = []
    for climb in range(CLIMBS):
        # Olympus stays where the designer put it, unless that has been tried and has failed.
        start = next(repair.best_seats(draft)) if climb else repair.assess(draft)
        outcome = repair.climb(start, STEPS, PATIENCE, chances=STEPS)
        if isinstance(outcome, Verdict):
            return with_seat_chips(outcome)
        failures.append(outcome)
    best = min(failures, key=lambda trial: trial.penalty)
    reading = best.readings[best.worst_gate]
    limit = best.seen.standard.limits[best.worst_gate]
    raise CheckError(
        "Moving Olympus, landings and reefs did not make this map fair. At best, "
        f"the gate '{best.worst_gate}' was {reading.values[0]:.3g} ({reading.culprit}), and must "
        f"be safely {limit}. Change the ground, or try another --seed."
    )


def _tidied(game_map: Map, game: MapRules) -> Map:
    """Put right what needs no search: short landings, cramped spots and a beach for Olympus."""
    landings = [
        replace(landing, shore="village") if landing.land == OLYMPUS else landing
        for landing in game_map.landings
        if landing.line.length >= layout().shortest_landing
    ]
    unfit = unfit_for_spots(game_map.size, game.seams(game_map.size))
    lands = [
        x if has_token_room(game_map, x) else _with_room(game_map, x, unfit) for x in game_map.lands
    ]
    # The seed goes too, because it will no longer give this map.
    return replace(
        game_map, lands=tuple(lands), landings=tuple(landings), setup=(), seat_chips=(), seed=None
    )


def _with_room(game_map: Map, land: Land, unfit: shapely.Geometry) -> Land:
    ground = min(game_map.ground, key=land.spot.distance) & land.spot.buffer(2.5 * TOKEN)
    others = [other.spot.buffer(TOKEN / 2) for other in game_map.lands if other is not land]
    spot, radius = spot_on(ground & game_map.board, shapely.union_all([unfit, *others]))
    return replace(land, spot=spot) if radius > TOKEN / 2 else land
