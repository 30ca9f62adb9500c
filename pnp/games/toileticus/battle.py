"""The chance that a crew beats a Monster, when the Captain pairs the dice as well as can be.

A roll offers the Captain a set of outcomes, each so many Sailors lost and so many of the Monster's
dice killed. A set is held as bits of an integer, so that pairing one more Sailor is a shift.
"""

import csv
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, combinations_with_replacement, permutations, product
from math import comb, factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.bundled import DATA
from pnp.errors import InputError

SIDES = 6
MOST_PAIRS = 7
"""The outcomes of this many pairs fill 64 bits."""
MOST_DICE = 12
SAMPLED_ROLLS = 20_000
SURVIVOR_ROLLS = 2_000

Array = NDArray[Any]
Rolls = Iterator[tuple[Array, Array, Array]]
"""Batches of (falls, kills, chance). `falls[s, m, roll]`: would Sailor s fall to Monster die m?"""
Odds = Callable[[int, int], float]


@cache
def battle_odds(sailors: int, strength: int) -> float:
    """Return the chance to win: exact where `is_exact` says so, and from sampled rolls beyond."""
    if sailors <= 0 or strength <= 0:
        return float(sailors > 0)
    if is_exact(sailors, strength):
        return _solved()[sailors, strength]
    if min(sailors, strength) > MOST_PAIRS or max(sailors, strength) > MOST_DICE:
        raise InputError(
            f"A battle of {sailors} Sailors against Strength {strength} is too large to work out. "
            f"One side may have up to {MOST_DICE} dice and the other up to {MOST_PAIRS}."
        )
    return _best_play(sailors, strength, _sampled_rolls(sailors, strength), battle_odds)


@cache
def survivors(sailors: int, strength: int) -> Array:
    """Return the chance that a battle leaves 0, 1, 2… Sailors.

    That of 0 is from `battle_odds`. The others share the rest as they do in sampled rolls.
    """
    if not sailors or not strength:
        return np.append(np.zeros(sailors), 1.0)
    width = min(sailors, strength) + 1
    falls, kills, _ = next(_sampled_rolls(sailors, strength, SURVIVOR_ROLLS))
    offers, rolls = np.unique(_outcomes(falls, kills).astype(np.uint64), return_counts=True)
    after = [(sailors - bit // width, strength - bit % width) for bit in range(width**2)]
    offered = offers[:, None] >> np.arange(width**2, dtype=np.uint64) & 1
    chosen = np.where(offered, [battle_odds(*battle) for battle in after], -1).argmax(axis=1)
    chances = np.zeros(sailors + 1)
    for bit, count in enumerate(np.bincount(chosen, rolls)):
        if bit and count:
            chances[: after[bit][0] + 1] += count * survivors(*after[bit])
    wins = battle_odds(sailors, strength)
    return np.append(1 - wins, wins * chances[1:] / chances[1:].sum())


@cache
def ship_odds(ours: int, theirs: int) -> float:
    """Return the chance to win a ship battle, if neither side picks its dice with any skill."""
    if not ours or not theirs:
        return float(ours > 0)
    pairs, falls = min(ours, theirs), (SIDES - 1) / (2 * SIDES)
    lose = [comb(pairs, n) * falls**n * (1 - falls) ** (pairs - n) for n in range(pairs + 1)]
    results = [(we, they) for we in range(pairs + 1) for they in range(pairs + 1) if we or they]
    wins = sum(lose[we] * lose[they] * ship_odds(ours - we, theirs - they) for we, they in results)
    return wins / (1 - lose[0] ** 2)


def is_exact(sailors: int, strength: int) -> bool:
    return (sailors, strength) in _solved()


@cache
def solve_battle(sailors: int, strength: int) -> float:
    """Return the exact chance, from every roll. It takes seconds, so `data/` keeps the results."""
    if sailors <= 0 or strength <= 0:
        return float(sailors > 0)
    return _best_play(sailors, strength, _every_roll(sailors, strength), solve_battle)


@cache
def _solved() -> dict[tuple[int, int], float]:
    with (DATA / "odds" / "toileticus-battles.csv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table))
    return {(int(row["sailors"]), int(row["strength"])): float(row["chance"]) for row in rows}


def _best_play(sailors: int, strength: int, rolls: Rolls, odds: Odds) -> float:
    """Return the worth of a battle, given the `odds` of all smaller ones."""
    offers: Counter[int] = Counter()
    for falls, kills, chance in rolls:
        sets, which = np.unique(_outcomes(falls, kills), return_inverse=True)
        offers.update(dict(zip(sets.tolist(), np.bincount(which, chance), strict=True)))
    width = min(sailors, strength) + 1
    worth = {
        bit: odds(sailors - bit // width, strength - bit % width) for bit in range(1, width**2)
    }
    chances = np.array(list(offers.values()))
    decisive = [max([0, *(w for bit, w in worth.items() if offer >> bit & 1)]) for offer in offers]
    # A pairing in which nobody falls is worth the battle itself, so iterate to the fixed point.
    can_stall = np.array([offer & 1 for offer in offers])
    value, previous = 0.0, -1.0
    while value - previous > 1e-14:
        value, previous = float((chances * np.maximum(decisive, can_stall * value)).sum()), value
    return value


def _outcomes(falls: Array, kills: Array) -> Array:
    """Return the outcomes of all pairings of each roll: bit `lost × (pairs + 1) + killed`."""
    pairs = min(falls.shape[:2])
    bits = np.uint32 if (pairs + 1) ** 2 <= 32 else np.uint64
    shifts = falls.astype(np.uint8) * np.uint8(pairs + 1) + kills
    if shifts.shape[0] == pairs:
        shifts = shifts.swapaxes(0, 1)
    # Each die of the larger side in turn sits out, or takes one of the smaller side still free.
    reachable: dict[frozenset[int], Array] = {frozenset(): np.ones(shifts.shape[2], bits)}
    for dice_left, shift in zip(range(len(shifts) - 1, -1, -1), shifts, strict=True):
        following = {t: sets for t, sets in reachable.items() if len(t) + dice_left >= pairs}
        for taken, sets in reachable.items():
            for free in set(range(pairs)) - taken:
                now = taken | {free}
                following[now] = following.get(now, 0) | sets << shift[free]
        reachable = following
    return reachable[frozenset(range(pairs))]


def _every_roll(sailors: int, strength: int) -> Rolls:
    """Yield every roll that differs in play, with its chance.

    All that matters of a Sailor is how many of the Monster's dice it could kill (always those of
    lowest defence) and how many could kill it (always those of highest attack). All that matters
    of the Monster is how those two orders relate, and every relation is as likely as any other.
    """
    grades = strength + 1
    choices = combinations_with_replacement(range(grades**2), sailors)
    crews = np.fromiter(chain.from_iterable(choices), np.uint8).reshape(-1, sailors).T.copy()
    could_kill, could_fall = np.divmod(crews, grades)
    chance = _chance_of_grades(could_kill, strength) * _chance_of_grades(could_fall, strength)
    chance *= factorial(sailors) / factorial(strength)
    for place in range(sailors):  # Sailors of one kind are not told apart
        chance /= (crews[: place + 1] == crews[place]).sum(axis=0)
    kills = could_kill[:, None] > np.arange(strength, dtype=np.uint8)[:, None]
    for order in permutations(range(strength)):
        yield could_fall[:, None] > np.array(order, np.uint8)[:, None], kills, chance


def _chance_of_grades(grades: Array, strength: int) -> Array:
    """Return the chance that each Sailor in order beats just so many of `strength` dice."""
    faces = np.arange(SIDES)
    monsters = np.array(list(product(faces, repeat=strength)))
    beaten = (faces[:, None, None] > monsters).sum(axis=2)
    one_sailor = np.array([(beaten == grade).mean(axis=0) for grade in range(strength + 1)])
    codes = np.ravel_multi_index(tuple(np.sort(grades, axis=0)), (strength + 1,) * len(grades))
    _, first, which = np.unique(codes, return_index=True, return_inverse=True)
    return np.asarray(one_sailor[grades[:, first]].prod(axis=0).mean(axis=1)[which])


def _sampled_rolls(sailors: int, strength: int, rolls: int = SAMPLED_ROLLS) -> Rolls:
    rng = np.random.default_rng([sailors, strength])
    attack, defence = rng.integers(SIDES, size=(2, sailors, 1, rolls))
    bite, hide = rng.integers(SIDES, size=(2, 1, strength, rolls))
    yield defence < bite, hide < attack, np.full(rolls, 1 / rolls)
