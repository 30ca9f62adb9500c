"""What every errand is worth to the expert bot, worked out once for a map.

An errand is a journey that ends at Olympus, by way of one prize: an Item, or a laden ship. It is
worth `cargo × aboard + prize × sought + points`, where `aboard` and `sought` are the chances that
the cargo and the prize get home. The weights were tuned in games between experts.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pnp.games.toileticus.battle import ship_odds, survivors
from pnp.maps.plane import Floats, Integers

ERRAND = np.dtype(
    [("aboard", "f4"), ("sought", "f4"), ("points", "f4"), ("crew", "i2"), ("first_stop", "i2")]
)


class Weights(NamedTuple):
    """In points, unless they are chances. `Weights` in `game.h` has the first six."""

    card: float = 5.0
    """What a card is worth besides its space."""
    denial: float = 8.0
    """To keep an Item from a lone rival. Among more rivals it is worth less."""
    margin: float = 0.5
    """What an attack must promise."""
    late: float = 0.4
    """With so few cards for each player left before the end, it takes its cargo straight home."""
    premium: int = 1
    """The chips that it offers or asks for an Item, above the points of its next space."""
    crowding: float = 0.25
    """How much less a hunt is worth for each further rival, who may then rob the winner."""
    turn: float = 2.1
    sailor: float = 0.5
    """What a Sailor is worth when nothing else decides the crew."""
    stays: float = 0.8
    """The chance that an Item still lies where it did a round ago."""
    piracy: float = 0.45
    """The chance that a full crew attacks a laden ship in a round."""
    gift: float = 2.0
    """The cost of plotting a Course, which rewards a rival as Navigator."""
    detour: float = 1.5
    """The turns that it would add to a journey to be rid of one certain wreck."""
    usual: float = 16.0
    """The worth of cargo and prize together, for which it picks a crew."""


WEIGHTS = Weights()


class Journeys(NamedTuple):
    """The cheapest chain of plotted Courses, by [crew − 1, start, destination]."""

    safe: Floats
    turns: Floats
    first_stop: Integers


class Errands(Struct, frozen=True, eq=False):
    table: NDArray[Any]
    """By [start, crew, the prize's Land, foe, Courses]. Crew 0 is a free choice of crew.

    A foe is a Monster's Strength, or `strongest` plus a ship's crew. Courses is 2 if the player
    has one to that Land, plus 1 if one leads from there to Olympus. The errand to Olympus itself
    is to go straight home.
    """
    strongest: int
    remoteness: Integers
    """Each Land's rank by the cost of getting there from Olympus, which has rank 0."""
    weights: Weights


def cheapest_journeys(arrival: Floats, detour: float) -> Journeys:
    """Find them by Floyd and Warshall's method. `arrival` is by [crew − 1, start, destination]."""
    lands = np.arange(arrival.shape[-1])
    safe = np.where(lands[:, None] == lands, 1, arrival)
    turns = np.broadcast_to(lands[:, None] != lands, safe.shape).astype(safe.dtype)
    first = np.broadcast_to(lands, safe.shape)
    for via in lands:
        safe_via = safe[..., via, None] * safe[:, None, via]
        turns_via = turns[..., via, None] + turns[:, None, via]
        better = turns_via - detour * safe_via < turns - detour * safe - 1e-9
        safe, turns = np.where(better, safe_via, safe), np.where(better, turns_via, turns)
        first = np.where(better, first[..., via, None], first)
    return Journeys(safe, turns, first)


def plan_errands(
    arrival: Floats,
    olympus: int,
    villages: Sequence[int],
    strongest: int,
    wreck_penalty: int,
    weights: Weights = WEIGHTS,
) -> Errands:
    """Work out every errand. `arrival` is the chance by [start, destination, crew − 1]."""
    journeys = cheapest_journeys(arrival.transpose(2, 0, 1).astype(np.float32), weights.detour)
    crews, lands = journeys.safe.shape[:2]
    sizes = np.arange(1, crews + 1, dtype=np.float32)
    kept = np.array([1 - weights.piracy * ship_odds(crews, n + 1) for n in range(crews)], "f4")

    def leg(safe: Floats, turns: Floats, exposed: Floats) -> tuple[Floats, Floats]:
        """Return the chance to keep one's cargo, and the points.

        The last axis is [plot, follow].
        """
        cost = (weights.turn + weights.gift) * turns + wreck_penalty * (1 - safe)
        held = safe * kept.reshape(-1, *[1] * (safe.ndim - 1)) ** exposed
        by_course = np.broadcast_to(kept.reshape(-1, *[1] * (safe.ndim - 1)), safe.shape)
        by_course = np.where(exposed < turns, 1, by_course)
        return np.stack([held, by_course], -1), -np.stack([cost, 0 * cost + weights.turn], -1)

    # The way home is by [crew, Land, Course]. At a village, the best crew for it is recruited.
    home = journeys.safe[..., olympus], journeys.turns[..., olympus]
    back, back_points = leg(*home, home[1])
    best = (weights.usual * back + back_points).argmax(axis=0, keepdims=True)
    for table in (back, back_points):
        table[:, villages] = np.take_along_axis(table, best, 0)[:, villages]
    # Its expected value after each battle is by [crew, Land, foe, Course].
    left = _survivors(crews, strongest)
    back = np.einsum("cfs,slb->clfb", left[..., 1:], back)
    back_points = np.einsum("cfs,slb->clfb", left[..., 1:], back_points)
    back[:, olympus], back_points[:, olympus] = 1, 0

    # From here on, the axes are [crew, start, Land, foe, Course out, Course back].
    delay = np.maximum(journeys.turns - 1, 0)
    out, points = (x[:, :, :, None, :, None] for x in leg(journeys.safe, journeys.turns, delay))
    delays = np.stack([delay, 0 * delay], -1)[:, :, :, None, :, None]
    waits = np.where(np.arange(left.shape[1]) <= strongest, weights.stays, 0).astype("f4")
    errands = np.empty((crews + 1, lands, lands, left.shape[1], 2, 2), ERRAND)
    each = errands[1:]
    each["aboard"] = aboard = out * back[:, None, :, :, None]
    each["sought"] = aboard * waits[:, None, None] ** delays
    by_crew = sizes.reshape(-1, 1, 1, 1, 1, 1)
    # An errand takes a turn even if its prize is already here.
    points = np.minimum(points, -weights.turn) + back_points[:, None, :, :, None]
    each["points"] = points + weights.sailor * by_crew
    each["crew"] = by_crew
    # One Course plotted from Olympus is there to be followed back.
    direct = np.nonzero(journeys.turns[:, olympus] == 1)
    from_olympus = each[:, olympus, :, :, 0]
    from_olympus[direct[0], direct[1], :, 0] = from_olympus[direct[0], direct[1], :, 1]
    stops = np.stack(np.broadcast_arrays(journeys.first_stop, np.arange(lands)), -1)
    each["first_stop"] = stops[:, :, :, None, :, None]
    chosen = (weights.usual * each["sought"] + each["points"]).argmax(axis=0, keepdims=True)
    errands[0] = np.take_along_axis(each, chosen, 0)[0]

    cost = (journeys.turns - weights.detour * journeys.safe)[:, olympus].sum(axis=0)
    table = errands.swapaxes(0, 1).reshape(lands, crews + 1, lands, -1, 4).copy()
    return Errands(table, strongest, cost.argsort(kind="stable").argsort(), weights)


def _survivors(crews: int, strongest: int) -> Floats:
    """Return the chances by [crew − 1, foe, Sailors left]. Against a ship, the number is rough."""
    left = np.zeros((crews, strongest + 1 + crews, crews + 1), np.float32)
    for crew in range(1, crews + 1):
        for strength in range(strongest + 1):
            left[crew - 1, strength, : crew + 1] = survivors(crew, strength)
        for guards in range(1, crews + 1):
            left[crew - 1, strongest + guards, max(1, crew - guards + 1)] = ship_odds(crew, guards)
    return left
