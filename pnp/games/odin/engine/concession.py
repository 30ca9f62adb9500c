"""Recognises a game that can no longer be won, from what the player can see."""

from collections.abc import Collection, Sequence

from pnp.games.odin.engine.piecepack import (
    ACE,
    ARTS,
    BLANK,
    GUILE,
    MAGIC,
    SHARDS,
    STEALTH,
    SUPREME,
    WAR,
    Art,
    Chip,
)
from pnp.games.odin.engine.view import Sighting, View, home_bonuses


def is_hopeless(view: View) -> bool:
    """Return whether no play and no luck can win the game any more.

    Every face-down chip is taken to be as kind as it can be, so no winnable game is conceded.
    """
    if view.hidden_tiles:  # a reveal may yet build a critter, or call one away from its bonus
        return False
    quester = view.quester
    holders = {s: _possible_holders(view, s) for s in SHARDS if s not in quester.shards}
    if not all(holders.values()):  # one lies in the pool
        return True
    if quester.may_die(view.rules) or set(quester.shards) - set(quester.used):
        return False
    best_case = _BestCase(view, set().union(*holders.values()))
    beatable = best_case.beatable(ARTS, best_case.most_aces())
    winnable = {shard for shard, critters in holders.items() if critters & beatable}
    # A Shard with its re-roll left might make the Quester Supreme.
    return len(winnable) < len(holders) and winnable <= set(quester.used)


def _possible_holders(view: View, chip: Chip) -> set[int]:
    """Return the numbers of the critters that may have a Shard or an ace."""
    if chip in view.quester.shards + view.quester.aces:
        return set()
    art, rating = chip.suit, SUPREME if chip.value == BLANK else chip.value
    seen = {
        critter.number
        for critter in view.critters
        if chip in critter.plunder or (critter.shown[art] == rating and chip not in critter.taken)
    }
    if seen or chip in view.discarded:
        return seen
    return {critter.number for critter in view.critters if critter.shown[art] is None}


class _BestCase:
    """What the Quester might achieve with every stroke of luck. Critters go by their numbers."""

    def __init__(self, view: View, shard_holders: set[int]) -> None:
        self.view, self.shard_holders = view, shard_holders
        self.ace_holders = [_possible_holders(view, Chip(art, ACE)) for art in ARTS]
        self.bonuses = {
            critter.number: home_bonuses(view.home_arts, view.quester, critter.home, critter.tile)
            for critter in view.critters
        }

    def most_aces(self) -> int:
        """Return how many aces the Quester might come to hold, if each helps to win the next."""
        quester, critters = self.view.quester, self.view.critters
        held = len(quester.aces)
        arts = (WAR, MAGIC, GUILE) if quester.supreme(GUILE) else (WAR, MAGIC)
        aces = held + sum(chip.value == ACE for critter in critters for chip in critter.plunder)
        while True:
            beatable = self.beatable(arts, aces, self._wakeable(aces))
            within_reach = held + sum(bool(holders & beatable) for holders in self.ace_holders)
            if within_reach <= aces:
                return aces
            aces = within_reach

    def beatable(self, arts: Sequence[Art], aces: int, woken: Collection[int] = ()) -> set[int]:
        """Return the critters that the Quester might beat in one of these Arts.

        One that is awake, or `woken`, can be lured on to a blank tile, where it has no bonus.
        """
        ratings, rules = self.view.quester.ratings, self.view.rules
        lift = aces * max(rules.ace_kept, rules.ace_spent)
        found = set()
        for critter in self.view.critters:
            lured = critter.awake or critter.number in woken
            for art in arts:
                bonus = 0 if lured else self.bonuses[critter.number][art]
                if ratings[art] + lift > self._least_rating(critter, art) + bonus:
                    found.add(critter.number)
                    break
        return found

    def _wakeable(self, aces: int) -> set[int]:
        """Return the critters that might be woken by the loss of a Shard."""
        if self.view.quester.shards or self.shard_holders & self.beatable(ARTS, aces):
            # Even one with no Shard, since the Quester could lose one to it on purpose.
            return self.beatable((STEALTH, GUILE), aces)
        return set()

    def _least_rating(self, critter: Sighting, art: Art) -> float:
        if (shown := critter.shown[art]) is not None:
            return shown
        return ACE if critter.number in self.ace_holders[art] else ACE + 1
