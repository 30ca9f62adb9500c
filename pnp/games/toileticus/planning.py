"""How the competent bot picks a crew and a destination: by points won, less the turns spent.

The weights were set roughly, by having bots with different ones play each other.
`compiled/competent.h` plans in the same way. Change the two together.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from msgspec import Struct

from pnp.games.toileticus.battle import battle_odds, ship_odds
from pnp.games.toileticus.engine.state import GameSetup, View
from pnp.games.toileticus.journeys import Journey, journey_table

TURN = 1.5
"""The points that a turn is reckoned to be worth."""
CARD = 8.0
"""What a card is worth besides its space: it is a step towards winning outright."""
SAILOR = 0.1
"""What a Sailor is worth when nothing else decides the crew."""
STAYS = 0.8
"""The chance that an Item still lies where it did a round ago."""
PIRACY = 0.1
"""The chance that one rival comes for one Item of cargo in one round."""


class _Situation(Struct, frozen=True):
    """Of a ship, all that decides the best way to run an errand."""

    here: int
    fewest: int
    most: int
    """The crews that it could sail with."""
    laden: int
    """How many Items it carries."""
    course_home: bool
    rivals: int


class _Errand(Struct, frozen=True):
    """A journey that ends at Olympus, and is worth `cargo × aboard + prize × sought + points`."""

    aboard: float
    sought: float
    points: float
    crew: int
    first_stop: int


_Goal = tuple[int, int, int, bool, bool]
"""The arguments of `_errand` that say what is sought."""


def worth(view: View, items: Iterable[int]) -> float:
    """Return what delivering these would bring."""
    total = 0.0
    for item in items:
        if item in view.hand:
            total += view.box.rules.space_values[len(view.board[item])] + CARD
    return total


def best_plan(view: View, fewest: int, most: int, hunts: bool) -> tuple[int, int]:
    """Return the crew, in this range, and the first stop of the best way home.

    That is direct, or by way of one prize.
    """
    box, ship, hand, board = view.box, view.ships[view.seat], view.hand, view.board
    here, values, strengths = ship.land, box.rules.space_values, box.strengths
    from_here, from_home = _by_course(view, here, box.sea.olympus)
    situation = _Situation(
        here, fewest, most, len(ship.cargo), here in from_home, len(view.ships) - 1
    )
    errands = _errands_of(box, situation)
    best, cargo = errands.homeward, worth(view, ship.cargo) if ship.cargo else 0.0
    most_gain = cargo * best.aboard + best.points if cargo else -inf
    for land, item in enumerate(view.lying):
        if item in hand:
            errand = errands[land, strengths[item], 0, land in from_here, land in from_home]
            prize = values[len(board[item])] + CARD
            if (gain := cargo * errand.aboard + prize * errand.sought + errand.points) > most_gain:
                best, most_gain = errand, gain
    for land, prize, guards in _prey(view) if hunts else ():
        errand = errands[land, 0, guards, land in from_here, land in from_home]
        if (gain := cargo * errand.aboard + prize * errand.sought + errand.points) > most_gain:
            best, most_gain = errand, gain
    return best.crew, best.first_stop


def _by_course(view: View, here: int, home: int) -> tuple[list[int], list[int]]:
    """Return the Lands that this player's Courses join to each of two."""
    seat, from_here, from_home = view.seat, [], []
    for course in view.courses:
        if seat in course.initials:
            one, other = ends = course.ends
            if here in ends:
                from_here.append(one + other - here)
            if home in ends:
                from_home.append(one + other - home)
    return from_here, from_home


def _prey(view: View) -> list[tuple[int, float, int]]:
    """Return laden ships as prizes: the Land, the worth, and the crew on guard."""
    return [
        (ship.land, plunder, ship.crew)
        for seat, ship in enumerate(view.ships)
        if ship.cargo and ship.crew and seat != view.seat and (plunder := worth(view, ship.cargo))
    ]


class _Errands(dict[_Goal, _Errand]):
    """The errands of one situation, which recur in every game. Each is worked out once."""

    __slots__ = ("box", "homeward", "situation")

    def __init__(self, box: GameSetup, situation: _Situation) -> None:
        self.box, self.situation, self.homeward = box, situation, _homeward(box, situation)

    def __missing__(self, goal: _Goal) -> _Errand:
        self[goal] = _errand(self.box, self.situation, *goal)
        return self[goal]


_errands_of = lru_cache(maxsize=1_000)(_Errands)


def _errand(
    box: GameSetup,
    situation: _Situation,
    land: int,
    strength: int,
    guards: int,
    course_out: bool,
    course_home: bool,
) -> _Errand:
    errands, rivals, laden = [], situation.rivals, situation.laden
    for crew in range(situation.fewest, situation.most + 1):
        out = _journey(box, crew, situation.here, land, course_out)
        back = _journey(box, crew, land, box.sea.olympus, course_home)
        if out.turns == 1 and not course_out:  # the new Course will lead back here
            onward = _journey(box, crew, situation.here, box.sea.olympus, situation.course_home)
            retraced = Journey(onward.safe, onward.turns + 1, situation.here)
            if retraced.cost < back.cost:
                back = retraced
        wins = ship_odds(crew, guards) if guards else battle_odds(crew, strength)
        survivors = max(1, crew - (guards + strength) // 2)
        delay = max(0, out.turns - 1)
        aboard = out.safe * unrobbed(box, rivals, crew, laden) ** delay * wins
        aboard *= back.safe * unrobbed(box, rivals, survivors, laden + 1) ** back.turns
        sought = aboard * (0 if guards else STAYS) ** delay  # a ship does not wait to be robbed
        points = _toll(box, crew, out.safe * back.safe, 1 + delay + back.turns)
        errands.append(_Errand(aboard, sought, points, crew, out.first_stop))
    return _best(errands, situation)


def _homeward(box: GameSetup, situation: _Situation) -> _Errand:
    errands = []
    for crew in range(situation.fewest, situation.most + 1):
        safe, turns, stop = _journey(
            box, crew, situation.here, box.sea.olympus, situation.course_home
        )
        aboard = safe * unrobbed(box, situation.rivals, crew, situation.laden) ** max(0, turns - 1)
        errands.append(_Errand(aboard, 0, _toll(box, crew, safe, turns), crew, stop))
    return _best(errands, situation)


def _best(errands: list[_Errand], situation: _Situation) -> _Errand:
    """Return the best errand, if every Item is of middling worth."""
    return max(errands, key=lambda e: 2 * CARD * (situation.laden * e.aboard + e.sought) + e.points)


def _journey(box: GameSetup, crew: int, start: int, end: int, by_course: bool) -> Journey:
    return Journey(1, 1, end) if by_course else journey_table(box).journeys[crew][start][end]


def _toll(box: GameSetup, crew: int, safe: float, turns: int) -> float:
    return SAILOR * crew - TURN * turns - (1 - safe) * box.rules.shipwreck_penalty


@lru_cache(maxsize=1_000)
def unrobbed(box: GameSetup, rivals: int, crew: int, laden: int) -> float:
    """Return the chance to keep one's cargo for a round, away from Olympus."""
    raided = 1 - (1 - PIRACY) ** (rivals * laden)
    return 1 - raided * ship_odds(box.rules.max_crew, crew)
