"""Works out the extra chips that give every seat an equal chance, by playing games."""

from collections.abc import Sequence

import numpy as np

from pnp.games.toileticus.simulation.games import GameModel, PlayRules, Results
from pnp.maps.plane import Floats

GAMES = {2: 8_000, 3: 7_000, 4: 6_000, 5: 5_000}
"""For each number of players: enough to know a seat's share to about 0.5 points."""
SOFTNESS = 2.0
"""While the chips are sought, a win by about so many points counts only in part."""
STEP = 0.5
"""A whole chip moves about 4 points of two players' wins. Half a chip counts only in the score."""
MOST_CHIPS = 30


def seat_chips(
    model: GameModel, placement: Sequence[int], first: Sequence[Results], seed: int
) -> tuple[tuple[float, ...], ...]:
    """Return, for each number of players, the extra chips of each seat. One seat has none.

    `first` has some games without extra chips for each number. The rest of the games use the chips
    that those suggest, since chips also buy Items.
    """
    return tuple(_for_players(model, placement, results, seed) for results in first)


def player_counts(rules: PlayRules) -> list[int]:
    return [players for players in GAMES if players <= len(rules.space_values)]


def _for_players(
    model: GameModel, placement: Sequence[int], first: Results, seed: int
) -> tuple[float, ...]:
    played, players, worth = len(first.scores), len(first.scores.T), model.rules.chip_points
    if not worth:
        return (0,) * players
    totals = first.scores + first.tie_breaks
    chips = _evening_chips(totals.T.copy(), worth)
    rest = model.play(chips.tolist(), placement, GAMES[players] - played, seed + players)
    totals = np.concatenate([totals, rest.scores + rest.tie_breaks - worth * chips])
    chips = _evening_chips(totals.T.copy(), worth)
    return tuple(each if each % 1 else int(each) for each in chips.tolist())


def _evening_chips(totals: Floats, worth: int) -> Floats:
    """Return the chips that best even out these final scores, which are by [seat, game]."""
    players, games = totals.shape
    odds = np.exp(np.maximum((totals - totals.max(axis=0)) / SOFTNESS, -200))

    def wins_with(chips: Floats) -> Floats:
        wins = odds * np.exp(np.minimum(worth * chips / SOFTNESS, 200))[:, None]
        return np.asarray(wins / wins.sum(axis=0))

    chips = np.zeros(players)
    for _ in range(5):  # Newton's method
        wins = wins_with(chips)
        shares = wins.mean(axis=1)
        slopes = (np.diag(shares) - wins @ wins.T / games) * worth / SOFTNESS
        chips += np.linalg.solve(slopes + 1e-6 * np.eye(players), 1 / players - shares).clip(-8, 8)
        chips = np.minimum(chips - chips.min(), MOST_CHIPS)
    # Only differences matter, so each way to round some seats up is tried.
    roundings = np.unique(np.floor(chips / STEP + np.arange(0, 1, 0.05)[:, None]) * STEP, axis=0)
    best = min(roundings, key=lambda each: np.abs(wins_with(each).mean(axis=1) - 1 / players).max())
    return np.asarray(best - best.min())
