"""The expert bot, which is the default. It robs ships, and trades what it does not want.

`compiled/expert.h` makes the same choices, for the map solver and for playtests between built-in
bots. Change the two together.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random

from pnp.games.toileticus.battle import battle_odds, ship_odds
from pnp.games.toileticus.bots import CompetentBot
from pnp.games.toileticus.engine.ashore import COLLECT, DONE, Action, Offer
from pnp.games.toileticus.engine.state import GameSetup, Ship, View
from pnp.games.toileticus.errands import WEIGHTS, plan_errands

Errand = tuple[float, float, float, int, int]
"""The fields of `errands.ERRAND`."""


class _Plans(dict[tuple[int, int], list[list[list[Errand]]]]):
    """A map's errands by start and crew, as lists, which are quicker to read than an array."""

    def __init__(self, box: GameSetup) -> None:
        board, strongest = box.sea, max(box.strengths)
        self.errands = plan_errands(
            board.arrivals,
            board.olympus,
            sorted(board.villages),
            strongest,
            box.rules.shipwreck_penalty,
        )
        self.remoteness: list[int] = self.errands.remoteness.tolist()

    def __missing__(self, start_and_crew: tuple[int, int]) -> list[list[list[Errand]]]:
        self[start_and_crew] = self.errands.table[start_and_crew].tolist()
        return self[start_and_crew]


_plans_for = lru_cache(maxsize=4)(_Plans)


class ExpertBot(CompetentBot):
    """It fights and bids as the competent bot does, and plans, collects and trades better."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._asked: set[tuple[int, Action]] = set()
        """The trades that it has offered, each with its round."""

    def dock(self, view: View, _: Sequence[bool], land: int) -> bool:
        if land == self._heading or view.lying[land] in view.hand:
            return True
        remoteness = _plans_for(view.box).remoteness
        return remoteness[land] < remoteness[view.ship.land]

    def act(self, view: View, actions: Sequence[Action], _: None) -> Action:
        """Collect, then attack, then buy, then sell."""
        if actions[1] is COLLECT and self._will_collect(view):
            return COLLECT
        hand = view.hand
        purchase = sale = None
        # Rivals are taken clockwise from the Captain, so that no seat is picked on.
        for action in sorted(actions, key=lambda action: action.other < view.seat):
            if action.verb == "attack":
                if _will_attack(view, view.ships[action.other]):
                    return action
            elif action.give is None:
                wanted = not purchase and action.take in hand
                if wanted and self._may_offer(view, action, view.ship):
                    purchase = action
            elif not sale and action.take is None and action.give not in hand:
                may_want = action.other not in view.board[action.give]
                if may_want and self._may_offer(view, action, view.ships[action.other]):
                    sale = action
        if trade := purchase or sale:
            self._asked.add((view.round, trade))
        return trade or DONE

    def price(self, view: View, prices: Sequence[int], trade: Action) -> int:
        """Return the nearest to its price that can be paid. A subclass may choose any trade."""
        return min(max(_price(view, trade), prices[0]), prices[-1])

    def accept(self, view: View, _: Sequence[bool], offer: Offer) -> bool:
        gets, gives = (_worth(view, (item,)) for item in (offer.trade.give, offer.trade.take))
        return gets - gives + offer.price > 0

    def put_back(self, view: View, lands: Sequence[int], item: int) -> int:
        pick = min if item in view.hand else max
        return pick(lands, key=_plans_for(view.box).remoteness.__getitem__)

    def _may_offer(self, view: View, trade: Action, buyer: Ship) -> bool:
        return abs(_price(view, trade)) <= buyer.chips and (view.round, trade) not in self._asked

    def _plan(self, view: View, fewest: int, most: int) -> int:
        *_, crew, self._heading = _best_errand(view, fewest if fewest == most else 0)
        self._planned = view.round, crew
        return crew

    def _will_collect(self, view: View) -> bool:
        """Return whether to collect the Item here. An unwanted one can be sold, or put far away."""
        ship = view.ship
        item = view.lying[ship.land]
        assert item is not None
        if not (strength := view.box.strengths[item]):
            return True
        wins = battle_odds(ship.crew, strength)
        return wins * _worth(view, (item,)) > (1 - wins) * _worth(view, ship.cargo)


def _worth(view: View, items: Sequence[int | None]) -> float:
    """Return what delivering these would bring."""
    total = 0.0
    for item in items:
        if item in view.hand:
            total += view.box.rules.space_values[len(view.board[item])] + WEIGHTS.card
    return total


def _price(view: View, trade: Action) -> int:
    """Return the chips to pay for a trade: less than 0 to be paid."""
    return _item_price(view, trade.take) - _item_price(view, trade.give)


def _item_price(view: View, item: int | None) -> int:
    if item is None:
        return 0
    return max(1, view.box.rules.space_values[len(view.board[item])] + WEIGHTS.premium)


def _plunder(view: View, rival: Ship) -> float:
    """Return what a rival's cargo is worth: to have it, and to keep it from them."""
    return _worth(view, rival.cargo) + WEIGHTS.denial / (len(view.ships) - 1) * len(rival.cargo)


def _will_attack(view: View, rival: Ship) -> bool:
    if not rival.cargo:
        return False
    wins = ship_odds(view.ship.crew, rival.crew)
    return (
        wins * _plunder(view, rival) - (1 - wins) * _worth(view, view.ship.cargo) > WEIGHTS.margin
    )


def _best_errand(view: View, crew: int) -> Errand:
    """Return the best of going home and of going home by way of one prize. Crew 0 is any."""
    box, seat, hand, board = view.box, view.seat, view.hand, view.board
    ship, olympus, plans = view.ships[seat], box.sea.olympus, _plans_for(box)
    errands, courses = plans[ship.land, crew], [0] * len(view.lying)
    for course in view.courses:
        if seat in course.initials:
            one, other = course.ends
            courses[one] |= 2 * (other == ship.land) + (other == olympus)
            courses[other] |= 2 * (one == ship.land) + (one == olympus)
    best, most, cargo = errands[olympus][0][courses[olympus]], -inf, _worth(view, ship.cargo)
    if cargo:
        placed, players = sum(map(len, board)), len(view.ships)
        if box.rules.cards_per_player_to_end * players - placed <= WEIGHTS.late * players:
            return best
        most = cargo * best[0] + best[2]
    values, strengths, card = box.rules.space_values, box.strengths, WEIGHTS.card
    lying = view.lying
    prizes = [
        (lying.index(item), strengths[item], values[len(board[item])] + card)
        for item in sorted(hand.intersection(lying))
    ]
    keeps = 1 / (1 + WEIGHTS.crowding * (len(view.ships) - 2))
    for rival in view.ships[seat + 1 :] + view.ships[:seat]:
        if rival.cargo and rival.land != olympus:
            foe = plans.errands.strongest + rival.crew
            prizes.append((rival.land, foe, keeps * _plunder(view, rival)))
    for land, foe, prize in prizes:
        errand = errands[land][foe][courses[land]]
        if (gain := cargo * errand[0] + prize * errand[1] + errand[2]) > most:
            best, most = errand, gain
    return best
