"""Lays out what the competent bot knows of a map, for `compiled/competent.h`."""

from functools import lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from pnp.games.toileticus import planning
from pnp.games.toileticus.bots import MARGIN, PRICE
from pnp.games.toileticus.engine.state import GameSetup
from pnp.games.toileticus.errands import Errands
from pnp.games.toileticus.journeys import DETOUR, journey_table
from pnp.games.toileticus.simulation.games import MOST_CREW, MOST_ITEMS, MOST_LANDS
from pnp.maps.plane import Floats

_JOURNEY = np.dtype([("safe", "f8"), ("turns", "i4"), ("first_stop", "i4")])


def with_competent_numbers(errands: Errands, box: GameSetup) -> Errands:
    """Return the expert's errands with the competent bot's weights and ranking of the Lands."""
    ranks = np.unique(journey_table(box).remoteness, return_inverse=True)[1]
    weights = errands.weights._replace(card=planning.CARD, denial=0, margin=MARGIN)
    return replace(errands, weights=weights, remoteness=ranks)


@lru_cache(maxsize=4)
def competent_tables(box: GameSetup, players: int) -> Floats:
    """Return `Competent`. Powers are worked out here, so that they are Python's to the last bit."""
    lands, turns = len(box.sea.lands), range(MOST_LANDS + 1)
    unrobbed = np.zeros((MOST_CREW + 1, MOST_ITEMS + 2, len(turns)))
    journeys = np.zeros((MOST_CREW + 1, MOST_LANDS, MOST_LANDS), _JOURNEY)
    for crew, laden in product(range(1, box.rules.max_crew + 1), range(MOST_ITEMS + 2)):
        chance = planning.unrobbed(box, players - 1, crew, laden)
        unrobbed[crew, laden] = [chance**n for n in turns]
    for crew, by_start in journey_table(box).journeys.items():
        journeys[crew, :lands, :lands] = by_start
    numbers = [planning.TURN, planning.SAILOR, DETOUR, PRICE]
    stays = [planning.STAYS**n for n in turns]
    return np.concatenate([numbers, stays, unrobbed, journeys.view("f8")], axis=None)
