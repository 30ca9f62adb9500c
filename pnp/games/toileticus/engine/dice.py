"""Double-Dice: rolling them, and what falls when they are paired."""

from collections.abc import Sequence
from functools import cache
from math import perm
from operator import add
from random import Random
from typing import Any, NamedTuple

from pnp.games.toileticus.battle import SIDES


class DoubleDie(NamedTuple):
    attack: int
    defence: int


class Losses(NamedTuple):
    """Dice that fall in one roll."""

    ours: int
    theirs: int


class Lines(Sequence[tuple[DoubleDie, ...]]):
    """Every way to fill so many slots from these dice. There may be far too many to list."""

    def __init__(self, dice: Sequence[DoubleDie], slots: int) -> None:
        self.dice, self.slots = dice, slots

    def __len__(self) -> int:
        return perm(len(self.dice), self.slots)

    def __getitem__(self, number: Any) -> Any:
        number, waiting, line = range(len(self))[number], list(self.dice), []
        for _ in range(self.slots):
            number, place = divmod(number, len(waiting))
            line.append(waiting.pop(place))
        return tuple(line)

    def number_of(self, line: Sequence[DoubleDie]) -> int:
        """Return a line's `index`, with no search."""
        number, weight, waiting = 0, 1, list(self.dice)
        for die in line:
            number, weight = number + weight * waiting.index(die), weight * len(waiting)
            waiting.remove(die)
        return number

    def __contains__(self, line: object) -> bool:
        if not isinstance(line, tuple) or len(line) != self.slots:
            return False
        waiting = list(self.dice)
        for die in line:
            if not isinstance(die, DoubleDie) or die not in waiting:
                return False
            waiting.remove(die)
        return True


FACES = [DoubleDie(a, d) for a in range(1, SIDES + 1) for d in range(1, SIDES + 1)]


def roll(count: int, dice: Random) -> tuple[DoubleDie, ...]:
    return tuple(dice.choices(FACES, k=count))


def clash(ours: Sequence[DoubleDie], theirs: Sequence[DoubleDie]) -> Losses:
    """Return the losses of two lines matched from the left. The longer line's tail sits out."""
    lost = killed = 0
    for (attack, defence), (bite, hide) in zip(ours, theirs, strict=False):
        lost += defence < bite
        killed += hide < attack
    return Losses(lost, killed)


def pairings(ours: Sequence[DoubleDie], theirs: Sequence[DoubleDie]) -> tuple[Losses, ...]:
    """Return every result that some pairing gives, with any choice of the dice that sit out.

    Survivors are rolled again, so two pairings with the same losses are the same choice. Listing
    the pairings would take too long. Instead, each die of the larger side in turn sits out, or
    takes a free die of the smaller. A set of results is a block of bits, as in `battle.py`, and
    one integer holds a block for each set of dice that are taken.
    """
    width, blocks, all_taken = _layout(min(len(ours), len(theirs)))
    if len(ours) < width:
        many, few, if_falls, if_kills = theirs, ours, 1, width
    else:
        many, few, if_falls, if_kills = ours, theirs, width, 1
    opponents = list(map(add, few, blocks))
    reachable = 1
    for attack, defence in many:
        before = reachable
        for bite, hide, free, shift in opponents:
            if defence < bite:
                shift += if_falls
            if hide < attack:
                shift += if_kills
            reachable |= (before & free) << shift
    return _results(reachable >> all_taken, width)


@cache
def _layout(pairs: int) -> tuple[int, list[tuple[int, int]], int]:
    """Return the width of a block, what concerns each die, and where the last block starts.

    Each die has a mask of the blocks in which it is free, and the shift that takes it.
    """
    size, sets = (pairs + 1) ** 2, range(2**pairs)
    block = 2**size - 1
    dice = [
        (sum(block << size * taken for taken in sets if not taken >> die & 1), size << die)
        for die in range(pairs)
    ]
    return pairs + 1, dice, size * sets[-1]


@cache
def _results(bits: int, width: int) -> tuple[Losses, ...]:
    return tuple(Losses(*divmod(bit, width)) for bit in range(width**2) if bits >> bit & 1)
