"""Measures the gates for helmsmen other than the usual one."""

import zlib

import numpy as np

from pnp.games.toileticus.maps.fairness.evidence import Evidence, gather_evidence
from pnp.games.toileticus.maps.fairness.gates import CHANCE_GATES
from pnp.games.toileticus.maps.fairness.reading import Gate
from pnp.games.toileticus.maps.fairness.tours import LEAST_CHANCE
from pnp.games.toileticus.maps.voyages.people import other_people
from pnp.games.toileticus.maps.voyages.simulator import VoyageCounts

VOYAGES = 150
DETOURS = (0.8, 2.5)
"""A trip is sailed if it makes some way to or from Olympus at most so many turns longer.

The second is for a helmsman who fails with the first: a slow one may need another stop on the way.
"""


def gates_for(person: str, usual: Evidence, seed: int) -> tuple[Gate, ...]:
    """Return the gates that depend on steering, each with its limit widened by its tolerance."""
    game_map, standard = usual.game_map, usual.standard
    turns, direct = usual.turns[0], 1 / np.maximum(usual.chance[0], LEAST_CHANCE)
    outward, homeward = turns[game_map.home], turns[:, game_map.home]
    detours = direct + np.minimum(outward[:, None] - outward, homeward - homeward[:, None])
    rng = np.random.default_rng([seed, zlib.crc32(person.encode())])
    simulator = usual.simulator.steered_by(other_people()[person].helmsman_on(game_map))
    counts = VoyageCounts.blank(game_map)
    for longest in DETOURS:
        counts = simulator.top_up(counts, VOYAGES * (detours < longest), rng)
        seen = gather_evidence(simulator, usual.game, counts, rng, draws=1)
        gates = tuple(
            measure(seen).gate(name, standard.limits[name].widened(standard.tolerances[name]))
            for name, measure in CHANCE_GATES.items()
        )
        if all(gate.passed for gate in gates):
            break
    return gates
