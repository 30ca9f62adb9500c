"""What a playtest of Hail Toileticus measures, and how each is read off a finished game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter

from pnp.engine import Kind, Measure, Record
from pnp.games.toileticus.engine.state import GameSetup, GameState
from pnp.games.toileticus.engine.turns import Ending, standing, winners

EventCounts = Mapping[tuple[str, int], int]
"""By the `kind` and `detail` of an `Event`."""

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


def record_of(game: GameState, ending: Ending, counts: EventCounts | None = None) -> Record:
    """Return a finished game's record. A compiled game has `counts` in place of its events."""
    record = Record()
    _add_result(record, game, ending)
    _add_items(record, game)
    _add_events(record, game, counts or Counter(map(attrgetter("kind", "detail"), game.events)))
    return record


def _add_result(record: Record, game: GameState, ending: Ending) -> None:
    won = winners(game)
    scores = [standing(game, seat).score for seat in range(len(game.ships))]
    for seat, score in enumerate(scores):
        record.add("seat_win_rate", seat + 1, (seat in won) / len(won))
        record.add("seat_score", seat + 1, score)
    record.add("rounds", value=game.round)
    record.add("length", game.round)
    record.add("endings", ending.value)
    record.add("margin", value=(lead := _lead(scores)))
    if not lead and ending is not Ending.ALL_CARDS:
        record.add("rules", _TIE_BREAK)


def _add_items(record: Record, game: GameState) -> None:
    names, values = game.box.items, game.box.rules.space_values
    for item, row in enumerate(game.board):
        for points in values[: len(row)]:
            record.add("item_points", names[item], points)
    for hand in game.hands:
        for item in hand:
            record.add("item_points", names[item], 0)


def _add_events(record: Record, game: GameState, counts: EventCounts) -> None:
    wrecks = 0
    for (kind, detail), count in counts.items():
        if kind in _RULES:
            record.add("rules", _RULES[kind], times=count)
        if kind in _FATES:
            wrecked = kind in ("wreck", "time out")
            wrecks += wrecked * count
            record.add("voyages", _FATES[kind], times=count)
            record.add("wrecks_by_crew", detail, wrecked, count)
        elif kind == "recruit":
            record.add("crews", detail, times=count)
        elif kind in ("beat monster", "lose to monster"):
            record.add("monsters", game.box.items[detail], kind == "beat monster", count)
    record.add("wrecks", value=wrecks)


def _lead(scores: Sequence[float]) -> float:
    *_, second, first = sorted(scores)
    return first - second
