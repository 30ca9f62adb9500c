"""A few voyages from Olympus to each Land, stroke by stroke."""

from math import ceil
from typing import Literal

import numpy as np
from msgspec import Struct

from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.model import OLYMPUS
from pnp.games.toileticus.maps.report.overlay import points
from pnp.games.toileticus.maps.voyages.helmsman import WRECKED

EACH = 20

Fate = Literal["arrive", "elsewhere", "wreck", "late"]


class Voyage(Struct, frozen=True):
    fate: Fate
    track: str
    end: str
    """The track's last point."""


class Sample(Struct, frozen=True):
    destination: int
    """Its place in `Map.lands`."""
    voyages: list[Voyage]


def sample_from_olympus(verdict: Verdict, crew: int) -> list[Sample]:
    game_map, helmsman = verdict.sea, verdict.helmsman
    samples = [Sample(n, []) for n in range(len(game_map.lands)) if n != game_map.home]
    sailed = verdict.sample_voyages(
        [(OLYMPUS, game_map.lands[s.destination].id) for s in samples], EACH
    )
    assert sailed.tracks is not None
    timer = game_map.timers[crew - 1]
    # The voyages run to the longest timer, and the pen makes two strokes for each call.
    strokes = 2 * ceil(timer / helmsman.call_interval)
    for n, track in enumerate(sailed.tracks[: strokes + 1].T):
        sample = samples[sailed.passage[n]]
        fate = _fate(sailed.end[n], sample.destination) if sailed.seconds[n] <= timer else "late"
        drawn = points(track[~np.isnan(track)], game_map)
        sample.voyages.append(Voyage(fate, drawn, drawn.rpartition(" ")[2]))
    return samples


def _fate(end: int, destination: int) -> Fate:
    if end == WRECKED:
        return "wreck"
    return "arrive" if end == destination else "elsewhere"
