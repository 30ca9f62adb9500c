from itertools import pairwise, permutations

import numpy as np
import pytest

from pnp.games.toileticus.maps.fairness.tours import (
    all_hands,
    cheapest_turns,
    even_placement,
    first_stops,
    random_placements,
    spread,
    tour_costs,
)


def best_tour(turns, home, lands):
    tours = np.array([(home, *order, home) for order in permutations(lands)])
    return turns[tours[:, :-1], tours[:, 1:]].sum(axis=1).min()


@pytest.mark.parametrize(("items", "hand"), [(7, 5), (6, 6), (5, 1), (4, 2)])
def test_every_hand_costs_what_its_best_permutation_does(items, hand):
    rng = np.random.default_rng(items)
    turns = rng.uniform(1, 4, (3, 10, 10))
    placements = random_placements(10, 2, items, 3, rng)
    expected = [
        [best_tour(table, 2, placement[list(cards)]) for cards in all_hands(items, hand)]
        for table, placement in zip(turns, placements, strict=True)
    ]
    assert tour_costs(turns, 2, placements, hand) == pytest.approx(np.array(expected))


def test_the_495_hands_of_the_real_game_agree_with_permutations():
    rng = np.random.default_rng(0)
    turns = rng.uniform(1, 4, (18, 18))
    placements = random_placements(18, 0, 12, 40, rng)
    costs = tour_costs(turns, 0, placements, 8)
    assert costs.shape == (40, 495)
    for placement, hand in ((0, 0), (17, 251), (39, 494)):
        lands = placements[placement, list(all_hands(12, 8)[hand])]
        assert costs[placement, hand] == pytest.approx(best_tour(turns, 0, lands))


def test_a_chain_is_the_cheapest_of_all_orders_of_all_stopovers():
    chance = np.random.default_rng(1).random((6, 6)) ** 3
    turns, first = cheapest_turns(chance.T.copy().T), first_stops(chance)
    for start, end in permutations(range(6), 2):
        others = set(range(6)) - {start, end}
        chains = [(start, *via, end) for n in range(5) for via in permutations(others, n)]
        cost, chain = min((sum(1 / chance[leg] for leg in pairwise(c)), c) for c in chains)
        assert turns[start, end] == pytest.approx(cost, rel=1e-5)
        assert first[start, end] == chain[1]


def test_placements_use_each_land_once_and_never_olympus():
    placements = random_placements(14, 5, 12, 50, np.random.default_rng(0))
    assert all(len(set(row) - {5}) == 12 for row in placements.tolist())
    assert len({frozenset(row) for row in placements.tolist()}) > 5


def test_the_recommended_placement_is_more_even_than_nearly_all_random_ones():
    rng = np.random.default_rng(3)
    places = rng.random(18) + 1j * rng.random(18)
    turns = 1 + 4 * np.abs(places - places[:, None]) ** 2
    chosen = spread(tour_costs(turns, 0, even_placement(turns, 0, 12, 8, 0, rng)[None], 8))
    others = spread(tour_costs(turns, 0, random_placements(18, 0, 12, 100, rng), 8))
    assert chosen < np.percentile(others, 2)
