"""What a playtest of Wand of Odin measures, and how each is read off a finished game."""

from pnp.engine import Kind, Measure, Record
from pnp.games.odin.engine import GameState
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, BLANK

STRANDED = "a Shard is stranded in the pool"
NO_LIVES = "outmatched, with no life to spare"
LIVES_LEFT = "outmatched, with a life to spare"
TOO_SLOW = "out of time, with every Shard winnable"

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
        labels=(NO_LIVES, LIVES_LEFT, TOO_SLOW, STRANDED),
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


def record_of(game: GameState, opening_roll: int) -> Record:
    record = Record()
    record.add("win_rate", value=game.won)
    record.add("win_rate_by_roll", opening_roll, game.won)
    record.add("turns", value=game.turn)
    record.add("length", game.turn + -game.turn % 5)
    record.add("deaths", value=game.quester.deaths)
    if game.won:
        record.add("turns_to_win", value=game.turn)
    else:
        record.add("losses", cause_of_loss(game))
    for conflict in game.conflicts:
        record.add("outcomes", _OUTCOMES[conflict])
    for event, times in game.events.items():
        record.add("rules", event.label, times)
    return record
