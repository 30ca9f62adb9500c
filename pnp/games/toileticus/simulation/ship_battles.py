"""How a ship battle ends, exactly, if the larger crew fights with its best dice, as bots do."""

from functools import cache
from math import factorial

import numpy as np

from pnp.games.toileticus.battle import SIDES
from pnp.maps.plane import Floats


@cache
def battle_ends(most: int) -> Floats:
    """Return the chances by [our crew, their crew, lead + `most`], for crews of up to `most`.

    The lead is the Sailors that we have left, less those that they have.
    """
    losses, ends = _losses_in_a_round(most), np.zeros((most + 1, most + 1, 2 * most + 1))
    for crew in range(most + 1):
        ends[crew, 0, most + crew] = ends[0, crew, most - crew] = 1
    for many in range(1, most + 1):
        for few in range(1, many + 1):
            lost = losses[many, few, : few + 1, : few + 1]
            after = ends[many::-1, few::-1][: few + 1, : few + 1]
            # A round in which nobody falls is fought again.
            ends[many, few] = np.einsum("ab,abe->e", lost, after) / (1 - lost[0, 0])
            ends[few, many] = ends[many, few, ::-1]
    return ends


def _losses_in_a_round(most: int) -> Floats:
    """Return the chances by [larger crew, smaller crew, the larger's losses, the smaller's].

    The larger crew's dice are counted out by their totals, from the highest, and the first of them
    fight. Chances of losses are held as Fourier transforms, so that adding losses is multiplying.
    """
    size = most + 1
    one_more = np.exp(-2j * np.pi * np.arange(size) / size)
    counted, few = np.ogrid[:size, :size]
    ways = np.zeros((size,) * 4, complex)
    ways[0] = 1
    for total in reversed(range(2 * SIDES - 1)):
        attack = np.arange(max(0, total - SIDES + 1), min(total, SIDES - 1) + 1)[:, None]
        falls, kills = (SIDES - 1 - (total - attack)) / SIDES, attack / SIDES
        duel = (1 + falls * (one_more - 1)).T @ (1 + kills * (one_more - 1)) / len(attack)
        duels, before = duel ** np.arange(size)[:, None, None], ways.copy()
        for dice in range(1, size):
            chance = (len(attack) / SIDES**2) ** dice / factorial(dice)
            fighting = np.minimum(np.maximum(few - counted[:-dice], 0), dice)
            ways[dice:] += before[:-dice] * (chance * duels)[fighting]
    orders = np.array([factorial(dice) for dice in range(size)], float)
    return np.asarray(np.fft.ifft2(ways).real * orders[:, None, None, None])
