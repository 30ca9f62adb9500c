"""What a playtest of Wand of Odin measures, and how each is read off a finished game."""

from collections import Counter
from collections.abc import Sequence
from operator import mul

from msgspec import Struct

from pnp.engine import Kind, Measure, Records
from pnp.games.odin.engine import GameState
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, BLANK, Art

STRANDED = "a Shard is stranded in the pool"
NO_LIVES = "outmatched, with no life to spare"
LIVES_LEFT = "outmatched, with a life to spare"
TOO_SLOW = "out of time, with every Shard winnable"

_CAUSES = NO_LIVES, LIVES_LEFT, TOO_SLOW, STRANDED
_OUTCOMES = {
    (art, won): f"{'won' if won else 'lost'} by {art}" for won in (True, False) for art in ARTS
}

MEASURES = (
    Measure("win_rate", "Games won", Kind.RATE, headline=True),
    Measure("turns", "Turns in a game", Kind.MEAN, headline=True),
    Measure("turns_to_win", "Turns in a game that is won", Kind.MEAN, headline=True),
    Measure("deaths", "Deaths in a game", Kind.MEAN, headline=True),
    Measure(
        "length",
        "Game length",
        Kind.SHARE,
        "The last turn of each game, won or lost, rounded up to a multiple of 5.",
        axis="Turns",
    ),
    Measure(
        "win_rate_by_roll",
        "Wins by opening roll",
        Kind.RATE,
        "The Quester's first four dice, with a blank as 0.",
        axis="Sum of the dice",
    ),
    Measure(
        "losses",
        "Causes of loss",
        Kind.SHARE,
        "How things stood when the game was conceded, or time ran out. Outmatched: some critter "
        "with a Shard would win or tie in every Art where it stands, even if the Quester spent "
        "every ace.",
        labels=_CAUSES,
        headline=True,
    ),
    Measure(
        "outcomes",
        "The eight outcomes of a conflict",
        Kind.PER_GAME,
        "Times in a game, from the Quester's side.",
        labels=tuple(_OUTCOMES.values()),
    ),
    Measure(
        "rules",
        "How often each rule came into play",
        Kind.PER_GAME,
        "Times in a game.",
        labels=tuple(event.label for event in Event),
    ),
)


def cause_of_loss(game: GameState) -> str:
    quester, rules = game.quester, game.rules
    # Critters are built from the pool only while there are tiles to reveal.
    if not game.hidden_tiles and any(chip.value == BLANK for chip in game.pool):
        return STRANDED
    lift = len(quester.aces) * max(rules.ace_kept, rules.ace_spent)
    for critter in game.critters:
        has_shard = any(chip.value == BLANK for chip in critter.possessions)
        if has_shard and all(quester.ratings[a] + lift <= game.strength(critter, a) for a in ARTS):
            return LIVES_LEFT if quester.may_die(rules) else NO_LIVES
    return TOO_SLOW


class Result(Struct, frozen=True):
    """All that is measured of a finished game."""

    opening_roll: int
    turns: int
    deaths: int
    loss: str | None
    """Its cause, unless the game was won."""
    conflicts: list[tuple[Art, bool]]
    events: Counter[Event]


def result_of(game: GameState, opening_roll: int) -> Result:
    loss = None if game.won else cause_of_loss(game)
    return Result(opening_roll, game.turn, game.quester.deaths, loss, game.conflicts, game.events)


def records_of(games: Sequence[Result]) -> Records:
    records = Records(len(games))
    won, turns = [game.loss is None for game in games], [game.turns for game in games]
    records.add("win_rate", None, won)
    for roll in {game.opening_roll for game in games}:
        rolled = [game.opening_roll == roll for game in games]
        records.add("win_rate_by_roll", roll, list(map(mul, won, rolled)), rolled)
    records.add("turns", None, turns)
    records.add("turns_to_win", None, list(map(mul, won, turns)), won)
    records.add("deaths", None, [game.deaths for game in games])
    lengths = [last + -last % 5 for last in turns]
    for length in set(lengths):
        records.count("length", length, [each == length for each in lengths])
    for cause in _CAUSES:
        records.count("losses", cause, [game.loss == cause for game in games])
    for conflict, label in _OUTCOMES.items():
        records.count("outcomes", label, [game.conflicts.count(conflict) for game in games])
    for event in Event:
        records.count("rules", event.label, [game.events.get(event, 0) for game in games])
    return records
