"""Plays the map solver's games between expert bots, with the rules in compiled code."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pnp.games.toileticus.battle import battle_odds, ship_odds, survivors
from pnp.games.toileticus.compiled import call
from pnp.games.toileticus.errands import Errands, plan_errands
from pnp.games.toileticus.rules import Rules
from pnp.games.toileticus.simulation.ship_battles import battle_ends
from pnp.maps.plane import Flags, Floats, Integers

MOST_SEATS, MOST_ITEMS, MOST_LANDS, MOST_CREW, MOST_STRENGTH = 12, 16, 48, 12, 7
"""The sizes of the arrays in `game.h`."""


class PlayRules(Struct, frozen=True):
    """The numbers of the game that decide how it is played, besides its timers."""

    strengths: tuple[int, ...]
    """Of each Item: 0 unless it is a Monster."""
    hand: int
    starting_chips: int
    navigator_reward: int
    space_values: tuple[int, ...]
    chip_points: int
    shipwreck_penalty: int
    cards_per_player_to_end: int
    last_round: int


def play_rules(rules: Rules, strengths: Sequence[int]) -> PlayRules:
    return PlayRules(
        tuple(strengths),
        len(strengths) - rules.discards,
        rules.starting_chips,
        rules.navigator_reward,
        rules.space_values,
        rules.chip_points,
        rules.shipwreck_penalty,
        rules.cards_per_player_to_end,
        rules.last_round,
    )


class Results(Struct, frozen=True, eq=False, dict=True):
    """Arrays are by [game, seat] unless they say otherwise."""

    items: int
    dealt: Integers
    """The cards of each hand, as bits."""
    scores: Floats
    tie_breaks: Floats
    """Added to the scores, these make the winner's the greatest."""
    bad_luck: Floats
    """What was lost beyond what the odds gave, so that in the long run its mean is 0. A third axis
    has two kinds: in wrecks and to Monsters, and in ship battles."""
    wrecks: Floats
    """This and the next are by game."""
    rounds: Integers
    plotted: Integers
    """The Courses plotted in all the games, by [start, destination, crew − 1]."""
    docked: Integers
    """How often a ship came to each Land."""

    @cached_property
    def held(self) -> Flags:
        """Whether each Item's card was dealt, by [game, seat, Item]."""
        return (self.dealt[..., None] & 1 << np.arange(self.items, dtype=np.int32)) > 0

    def wins(self) -> Floats:
        """Return each seat's share of each game's win."""
        totals = (self.scores + self.tie_breaks).T.copy()
        best = totals == totals.max(axis=0)
        return np.asarray((best / best.sum(axis=0)).T)


class GameModel(Struct, frozen=True, eq=False, dict=True):
    """A game on one map. Lands are numbers."""

    rules: PlayRules
    fates: Floats
    """The chance of each end of a voyage, by [start, destination, crew − 1, end]."""
    olympus: int
    villages: Sequence[int]

    @cached_property
    def errands(self) -> Errands:
        arrival = np.einsum("sdcd->sdc", self.fates[..., : len(self.fates)])
        strongest, penalty = max(self.rules.strengths), self.rules.shipwreck_penalty
        return plan_errands(arrival, self.olympus, self.villages, strongest, penalty)

    @cached_property
    def _battles(self) -> Floats:
        """`Battles` of `game.h`."""
        most = self.fates.shape[2]
        left = np.ones((MOST_CREW + 1, MOST_STRENGTH + 1, MOST_CREW))
        for crew, strength in product(range(most + 1), set(self.rules.strengths)):
            left[crew, strength, :crew] = survivors(crew, strength).cumsum()[:crew]
        leads = np.ones((MOST_CREW + 1, MOST_CREW + 1, 2 * MOST_CREW))
        leads[: most + 1, : most + 1, : 2 * most] = battle_ends(most).cumsum(axis=-1)[..., :-1]
        return np.concatenate([left, leads], axis=None, dtype=np.float32)

    def play(
        self, extra_chips: Sequence[float], placement: Sequence[int], games: int, seed: int
    ) -> Results:
        """Play with a seat for each of `extra_chips`. Without a placement, Items are scattered.

        With the same seed, each game has the same deal and the same random numbers.
        """
        rules, players = self.rules, len(extra_chips)
        seats, rounds = np.empty((games, players, 6), np.int32), np.empty(games, np.int32)
        inputs = self.compiled_inputs(
            [int(chips) for chips in extra_chips], placement, self.errands
        )
        plotted, docked = self.blank_counts()
        outputs = seats, rounds, plotted, docked
        call("play_games", *inputs, self._battles, games, seed % 2**31, outputs=outputs)
        dealt, scores, cards, counters = np.moveaxis(seats[..., :4], -1, 0)
        return Results(
            len(rules.strengths),
            dealt,
            scores + rules.chip_points * (np.asarray(extra_chips, float) % 1),
            2.0**30 * (cards == rules.hand) + cards / 2**6 - counters / 2**21,
            seats[..., 4:].view(np.float32),
            counters.sum(axis=1) / 2,
            *(rounds, plotted, docked),
        )

    def compiled_inputs(
        self, extra_chips: Sequence[int], placement: Sequence[int], errands: Errands
    ) -> tuple[NDArray[Any], ...]:
        """Return the first four arguments of `play_games` and of `open_replay`."""
        courses = np.empty(self.rules.last_round * len(extra_chips), np.int64)
        table, fates = errands.table.view(np.int32), np.asarray(self.fates, np.float64)
        return self._setting(extra_chips, placement, errands), table, fates, courses

    def blank_counts(self) -> tuple[Integers, Integers]:
        """Return zeros for `Results.plotted` and `Results.docked`."""
        return np.zeros(self.fates.shape[:3], np.int32), np.zeros(len(self.fates), np.int32)

    def _setting(
        self, extra_chips: Sequence[int], placement: Sequence[int], errands: Errands
    ) -> Integers:
        """Return `Setting` of `game.h`."""
        rules, players = self.rules, len(extra_chips)
        lands, _, crews, _ = self.fates.shape
        abroad = [land for land in range(lands) if land != self.olympus]
        numbers = [
            *(players, lands, self.olympus, len(rules.strengths), rules.hand, crews),
            *(errands.table.shape[3], rules.navigator_reward, rules.chip_points),
            *(rules.shipwreck_penalty, rules.cards_per_player_to_end * players, rules.last_round),
            *_padded(rules.space_values, MOST_SEATS + 1),
            *_padded([rules.starting_chips + chips for chips in extra_chips], MOST_SEATS),
            *_padded(rules.strengths, MOST_ITEMS),
            *_padded(placement, MOST_ITEMS, -1),
            *_padded([land in self.villages for land in range(lands)], MOST_LANDS),
            *_padded(errands.remoteness.tolist(), MOST_LANDS),
            *_padded(sorted(abroad, key=lambda land: -errands.remoteness[land]), MOST_LANDS),
            *_padded(sorted(abroad, key=lambda land: errands.remoteness[land]), MOST_LANDS),
        ]
        ships = np.zeros((MOST_CREW + 1, MOST_CREW + 1))
        monsters = np.zeros((MOST_CREW + 1, MOST_STRENGTH + 1))
        strongest = max(rules.strengths)
        for crew in range(1, crews + 1):
            ships[crew, : crews + 1] = [ship_odds(crew, guards) for guards in range(crews + 1)]
            monsters[crew, : strongest + 1] = [battle_odds(crew, n) for n in range(strongest + 1)]
        odds = np.concatenate([errands.weights[:6], ships, monsters], axis=None)
        return np.concatenate([odds.view(np.int32), np.array(numbers, np.int32)])


def _padded(values: Sequence[int], size: int, filler: int = 0) -> list[int]:
    return [*values, *[filler] * (size - len(values))]
