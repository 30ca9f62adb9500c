"""The competent bot, which is greedy and wary of reefs, and the pirate."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from random import Random
from typing import Any

from pnp.engine import Choice
from pnp.games.toileticus.battle import battle_odds, ship_odds
from pnp.games.toileticus.engine.ashore import COLLECT, DONE, Action, Offer, Roll
from pnp.games.toileticus.engine.dice import DoubleDie, Lines, Losses
from pnp.games.toileticus.engine.olympus import Swap
from pnp.games.toileticus.engine.sailing import Move
from pnp.games.toileticus.engine.state import View
from pnp.games.toileticus.journeys import journey_table
from pnp.games.toileticus.planning import best_plan, worth

MARGIN = 1.0
"""The points that an attack or a trade must promise, to be worth the trouble."""
PRICE = 3
"""The chips that it offers for an Item, if it has no unwanted one to give."""


class CompetentBot:
    """It has a method for each kind of choice."""

    hunts = False
    """Whether it goes looking for ships to rob. It may attack one that it meets, either way."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self._planned = 0, 0
        """The round and the crew for which it last chose a heading."""
        self._heading = 0
        self._offered: set[tuple[int, int | None]] = set()
        """Each seat and Item that it has tried to trade for. It asks only once."""

    def choose(self, view: View, choice: Choice[Any]) -> Any:
        return getattr(self, choice.kind)(view, choice.options, choice.about)

    def recruit(self, view: View, crews: Sequence[int | None], _: None) -> int:
        return self._plan(view, 1, view.box.rules.max_crew)

    def sail(self, view: View, moves: Sequence[Move], _: None) -> Move:
        if self._planned != (view.round, crew := view.ships[view.seat].crew):
            self._plan(view, crew, crew)
        for move in moves:  # Courses to follow are listed before those to plot
            if move.land == self._heading:
                break
        return move

    def dock(self, view: View, _: Sequence[bool], land: int) -> bool:
        if land == self._heading or view.lying[land] in view.hand:
            return True
        remoteness = journey_table(view.box).remoteness
        return remoteness[land] < remoteness[view.ship.land]

    def act(self, view: View, actions: Sequence[Action], _: None) -> Action:
        for action in actions:
            if action is COLLECT and self._dares(view):
                return action
            if action.verb == "attack" and self._spoils(view, action.other) > MARGIN:
                return action
        # Last to first, so as to offer an unwanted Item before offering chips.
        for action in reversed(actions):
            wanted = action.take in view.hand and action.give not in view.hand
            if wanted and (action.other, action.take) not in self._offered:
                self._offered.add((action.other, action.take))
                return action
        return DONE

    def pair(self, view: View, results: Sequence[Losses], roll: Roll) -> Losses:
        return _best_result(tuple(results), len(roll.crew), len(roll.monster))

    def line_up(self, view: View, lines: Lines, dice: Sequence[DoubleDie]) -> Sequence[DoubleDie]:
        """Return the best dice or, if all must fight, the dice as they fell."""
        if lines.slots == len(dice):
            return dice
        return tuple(sorted(dice, key=sum, reverse=True)[: lines.slots])

    def price(self, view: View, prices: Sequence[int], trade: Action) -> int:
        return min(PRICE, prices[-1]) if trade.give is None else 0

    def accept(self, view: View, _: Sequence[bool], offer: Offer) -> bool:
        gets, gives = (
            worth(view, [] if item is None else [item])
            for item in (offer.trade.give, offer.trade.take)
        )
        return gets - gives + offer.price * view.box.rules.chip_points > MARGIN

    def put_back(self, view: View, lands: Sequence[int], item: int) -> int:
        """Return a Land near Olympus if the Item is still wanted, and else the farthest."""
        pick = min if item in view.hand else max
        return pick(lands, key=journey_table(view.box).remoteness.__getitem__)

    def persuade(self, view: View, swaps: Sequence[Swap | None], _: None) -> Swap | None:
        best, most = None, 0
        for swap in swaps:
            if swap and (stake := _stake(view, swap)) > most:
                best, most = swap, stake
        return best

    def bid(self, view: View, bids: Sequence[int], swap: Swap) -> int:
        """Return any bid that is worth less than the stake, at random, so none can guess it."""
        chip = view.box.rules.chip_points
        if not chip:
            return bids[-1]
        sensible = bids[: max(1, ceil(_stake(view, swap) / chip))]
        return sensible[int(self.rng.random() * len(sensible))]  # as compiled code does it

    def _plan(self, view: View, fewest: int, most: int) -> int:
        """Choose a heading, and return the crew for it."""
        crew, self._heading = best_plan(view, fewest, most, self.hunts)
        self._planned = view.round, crew
        return crew

    def _dares(self, view: View) -> bool:
        ship = view.ship
        item = view.lying[ship.land]
        if item is None or item not in view.hand:
            return False
        wins = battle_odds(ship.crew, view.box.strengths[item])
        return wins == 1 or wins * worth(view, [item]) > (1 - wins) * worth(view, ship.cargo)

    def _spoils(self, view: View, other: int) -> float:
        rival = view.ships[other]
        if not rival.cargo:
            return 0
        wins = ship_odds(view.ship.crew, rival.crew)
        return wins * worth(view, rival.cargo) - (1 - wins) * worth(view, view.ship.cargo)


class PirateBot(CompetentBot):
    hunts = True


@lru_cache(maxsize=4096)
def _best_result(results: tuple[Losses, ...], crew: int, strength: int) -> Losses:
    # Of equal chances `max` keeps the first, which has the fewest losses.
    return max(results, key=lambda lost: battle_odds(crew - lost.ours, strength - lost.theirs))


def _stake(view: View, swap: Swap) -> int:
    values = view.box.rules.space_values
    return values[swap.space - 1] - values[swap.space]
