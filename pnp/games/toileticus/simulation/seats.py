"""Works out the extra chips that give every seat an equal chance, by playing games."""

from collections.abc import Sequence

import numpy as np

from pnp.games.toileticus.simulation.games import GameModel, PlayRules, Results
from pnp.maps.plane import Floats

GAMES = {2: 6_500, 3: 4_400, 4: 3_800, 5: 3_200}
"""For each number of players: enough to know a seat's share to about 0.5 points."""
SOFTNESS = {2: 1.0, 3: 8.0, 4: 8.0, 5: 8.0}
"""While the chips are sought, a win by about so many points counts only in part.

That takes fewer games, but between two players it would misjudge the seats."""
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
    chips = _evening_chips(totals.T.copy(), _weights(first.bad_luck), worth)
    rest = model.play(chips.tolist(), placement, GAMES[players] - played, seed + players)
    totals = np.concatenate([totals, rest.scores + rest.tie_breaks - worth * chips])
    weights = _weights(np.concatenate([first.bad_luck, rest.bad_luck]))
    chips = _evening_chips(totals.T.copy(), weights, worth)
    return tuple(each if each % 1 else int(each) for each in chips.tolist())


def _weights(bad_luck: Floats) -> Floats:
    """Return a weight for each game, by which no seat has had more luck than its due.

    This is the method of control variates. It takes about a fifth off the games that are needed.
    """
    luck = bad_luck.reshape(len(bad_luck), -1).astype(float)
    excess = luck - luck.mean(axis=0)
    return np.asarray(
        1 / len(luck) - excess @ np.linalg.pinv(excess.T @ excess) @ luck.mean(axis=0)
    )


def _evening_chips(totals: Floats, weights: Floats, worth: int) -> Floats:
    """Return the chips that best even out these final scores, which are by [seat, game]."""
    players = len(totals)
    softness = SOFTNESS[players]
    odds = np.exp(np.maximum((totals - totals.max(axis=0)) / softness, -200))

    def wins_with(chips: Floats) -> Floats:
        wins = odds * np.exp(np.minimum(worth * chips / softness, 200))[:, None]
        return np.asarray(wins / wins.sum(axis=0))

    chips = np.zeros(players)
    for _ in range(5):  # Newton's method
        wins = wins_with(chips)
        shares = wins @ weights
        slopes = (np.diag(shares) - wins * weights @ wins.T) * worth / softness
        chips += np.linalg.solve(slopes + 1e-6 * np.eye(players), 1 / players - shares).clip(-8, 8)
        chips = np.minimum(chips - chips.min(), MOST_CHIPS)
    # Only differences matter, so each way to round some seats up is tried.
    roundings = np.unique(np.floor(chips / STEP + np.arange(0, 1, 0.05)[:, None]) * STEP, axis=0)
    best = min(roundings, key=lambda each: np.abs(wins_with(each) @ weights - 1 / players).max())
    return np.asarray(best - best.min())
