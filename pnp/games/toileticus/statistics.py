"""What a playtest of Hail Toileticus measures, and how each is read off a finished game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain
from operator import add, itemgetter

from msgspec import Struct

from pnp.engine import Kind, Measure, Records
from pnp.games.toileticus.engine.state import Event, GameSetup, GameState
from pnp.games.toileticus.engine.turns import Ending, standings, winners

EventCounts = Mapping[str | tuple[str, int], int]
"""How often each kind of event happened, and each of `_DETAILED` with each crew or Item."""

_FATES = {
    "arrive": "At the named Land",
    "wrong landing": "At another Land",
    "wreck": "Wrecked on the rocks",
    "time out": "Wrecked by the timer",
}

_RULES = {
    "recruit": "Recruit a crew",
    "plot": "Plot a Course",
    "follow": "Follow one's own Course",
    "follow as navigator": "Follow a Course earned as Navigator",
    "stay": "Stay",
    "decline to dock": "Decline to dock",
    "collect": "Collect an Item",
    "beat monster": "Beat a Monster",
    "lose to monster": "Lose to a Monster",
    "trade": "Trade",
    "trade refused": "Refuse a trade",
    "attack won": "Attack a ship and win",
    "attack lost": "Attack a ship and lose",
    "both sink": "Both crews fall",
    "place card": "Place a card",
    "unload unmatched": "Unload unmatched cargo",
    "put back": "Put an Item back",
    "persuade": "Persuade",
    "fail to persuade": "Fail to persuade",
}
_TIE_BREAK = "Break a tie for the win"

_DETAILED = frozenset({"recruit", *_FATES, "beat monster", "lose to monster"})
"""The kinds of event that are also counted by their first fact, which is a crew or an Item."""


class Result(Struct, frozen=True):
    """All that is measured of a finished game."""

    ending: Ending
    rounds: int
    scores: list[float]
    winners: list[int]
    hands: list[frozenset[int]]
    board: tuple[tuple[int, ...], ...]
    counts: EventCounts


def measures_of(box: GameSetup, players: int) -> tuple[Measure, ...]:
    seats = tuple(range(1, players + 1))
    crews = tuple(range(1, box.rules.max_crew + 1))
    monsters = tuple(name for name, s in zip(box.items, box.strengths, strict=True) if s)
    return (
        Measure(
            "seat_win_rate",
            "Wins by seat",
            Kind.RATE,
            "Seat 1 holds the Spyglass first, and seat 2 is the first Captain. "
            "A dashed line marks an equal share.",
            seats,
            axis="Seat",
            par=1 / players,
            headline=True,
            as_list=True,
        ),
        Measure("seat_score", "Score by seat", Kind.MEAN, "", seats, "Seat", as_list=True),
        Measure("rounds", "Rounds", Kind.MEAN, "In a game, counting the last.", headline=True),
        Measure("length", "Game length", Kind.SHARE, "The share of games.", axis="Rounds"),
        Measure(
            "endings",
            "How games end",
            Kind.SHARE,
            labels=tuple(ending.value for ending in Ending),
            headline=True,
        ),
        Measure("wrecks", "Wrecks", Kind.MEAN, "In a game, of all ships.", headline=True),
        Measure("margin", "Lead", Kind.MEAN, "Points from the best score to the next."),
        Measure("voyages", "How plotted Courses end", Kind.SHARE, labels=tuple(_FATES.values())),
        Measure("crews", "Crew sizes chosen", Kind.SHARE, "Of all new crews.", crews, "Crew"),
        Measure("wrecks_by_crew", "Wrecks by crew", Kind.RATE, "Of plotted Courses.", axis="Crew"),
        Measure(
            "item_points",
            "What each Item is worth",
            Kind.MEAN,
            "The points that its card scored, on average, for a player who was dealt it.",
            box.items,
        ),
        Measure("monsters", "Monsters beaten", Kind.RATE, "Of the battles begun.", monsters),
        Measure(
            "rules",
            "How often each rule came into play",
            Kind.PER_GAME,
            "Times in a game.",
            (*_RULES.values(), _TIE_BREAK),
        ),
    )


def result_of(game: GameState, ending: Ending, counts: EventCounts | None = None) -> Result:
    """Return a game's result. A compiled game has `counts` in place of its events."""
    by_seat = standings(game)
    scores, won = [standing.score for standing in by_seat], winners(by_seat)
    counts = counts or _counted(game.events)
    return Result(ending, game.round, scores, won, game.hands, game.board, counts)


def records_of(box: GameSetup, games: Sequence[Result]) -> Records:
    records = Records(len(games))
    _add_results(records, games)
    _add_items(records, box, games)
    _add_events(records, box, games)
    return records


def _counted(events: Sequence[Event]) -> EventCounts:
    counts = Counter(map(itemgetter(0), events))
    counts.update([(event[0], event[2]) for event in events if event[0] in _DETAILED])
    return counts


def _add_results(records: Records, games: Sequence[Result]) -> None:
    for seat in range(len(games[0].scores)):
        wins = [(seat in game.winners) / len(game.winners) for game in games]
        records.add("seat_win_rate", seat + 1, wins)
        records.add("seat_score", seat + 1, [game.scores[seat] for game in games])
    records.add("rounds", None, rounds := [game.rounds for game in games])
    for length in set(rounds):
        records.count("length", length, [each == length for each in rounds])
    for ending in Ending:
        records.count("endings", ending.value, [game.ending is ending for game in games])
    records.add("margin", None, [_lead(game.scores) for game in games])
    ties = [not _lead(game.scores) and game.ending is not Ending.ALL_CARDS for game in games]
    records.count("rules", _TIE_BREAK, ties)


def _add_items(records: Records, box: GameSetup, games: Sequence[Result]) -> None:
    values = box.rules.space_values
    points_of_row = [0, *accumulate(values)]
    held = [[*chain(*game.hands)] for game in games]
    for item, name in enumerate(box.items):
        placed = [len(game.board[item]) for game in games]
        dealt = list(map(add, placed, [cards.count(item) for cards in held]))
        records.add("item_points", name, [points_of_row[cards] for cards in placed], dealt)


def _add_events(records: Records, box: GameSetup, games: Sequence[Result]) -> None:
    def times(*keys: str | tuple[str, int]) -> list[int]:
        """Return how many such events each game had."""
        first, *others = keys
        found = [game.counts.get(first, 0) for game in games]
        return list(map(add, found, times(*others))) if others else found

    for kind, label in _RULES.items():
        records.count("rules", label, times(kind))
    for kind, label in _FATES.items():
        records.count("voyages", label, times(kind))
    records.add("wrecks", None, times("wreck", "time out"))
    for crew in range(1, box.rules.max_crew + 1):
        records.count("crews", crew, times(("recruit", crew)))
        voyages = times(*[(fate, crew) for fate in _FATES])
        records.add("wrecks_by_crew", crew, times(("wreck", crew), ("time out", crew)), voyages)
    for item, name in enumerate(box.items):
        if box.strengths[item]:
            won, lost = ("beat monster", item), ("lose to monster", item)
            records.add("monsters", name, times(won), times(won, lost))


def _lead(scores: Sequence[float]) -> float:
    *_, second, first = sorted(scores)
    return first - second
