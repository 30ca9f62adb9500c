"""Wand of Odin as `pnp playtest` plays it, and what is counted of each game."""

from collections.abc import Sequence
from dataclasses import dataclass

from pnp.games import refuse_map_options
from pnp.games.odin.bots import BOTS
from pnp.games.odin.engine import Game, new_game, play
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, BLANK
from pnp.games.odin.engine.turn import ABANDONED_AFTER
from pnp.games.odin.engine.view import HomeArts
from pnp.games.odin.engine.worlds import home_arts_of
from pnp.games.odin.odds import hide_chance, sneak_chance
from pnp.games.odin.rules import VALUES, Rules, rules_of
from pnp.kits.model import Kit
from pnp.playtest.bots import BotMaker
from pnp.playtest.game import Conditions, Log, Luck
from pnp.playtest.measures import Kind, Measure, Record
from pnp.playtest.odds import OddsTable

__all__ = ["BOTS", "odds", "set_up"]

STRANDED = "a Shard is stranded in the pool"
NO_LIVES = "outmatched, with no life to spare"
LIVES_LEFT = "outmatched, with a life to spare"
TOO_SLOW = "out of time, with every Shard winnable"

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
        "How things stood when time ran out. Outmatched: some critter with a Shard would win or "
        "tie in every Art where it stands, even if the Quester spent every ace.",
        labels=(NO_LIVES, LIVES_LEFT, TOO_SLOW, STRANDED),
        headline=True,
    ),
    Measure(
        "outcomes",
        "The eight outcomes of a conflict",
        Kind.PER_GAME,
        "Times in a game, from the Quester's side.",
        labels=tuple(f"{result} by {art}" for result in ("won", "lost") for art in ARTS),
    ),
    Measure(
        "rules",
        "How often each rule came into play",
        Kind.PER_GAME,
        "Times in a game.",
        labels=tuple(event.label for event in Event),
    ),
)


@dataclass(frozen=True)
class Table:
    rules: Rules
    home_arts: HomeArts

    @property
    def measures(self) -> Sequence[Measure]:
        return MEASURES

    @property
    def notes(self) -> Sequence[str]:
        if self.rules.limit_turns:
            return ()
        return (
            f"With no limit on turns, a game not won by turn {ABANDONED_AFTER} counts as lost.",
        )

    def play(self, bots: Sequence[BotMaker], luck: Luck, log: Log | None) -> Record:
        game = new_game(self.rules, self.home_arts, bots[0](luck("bot")), luck, log)
        opening_roll = int(sum(game.quester.ratings))
        play(game)
        if log:
            ending = "Won: all four Shards" if game.won else f"Lost: {cause_of_loss(game)}"
            log(f"{ending}, on turn {game.turn}.")
        return _record(game, opening_roll)


def set_up(kit: Kit, conditions: Conditions) -> Table:
    refuse_map_options(kit, conditions.map, conditions.profile)
    return Table(rules_of(kit), home_arts_of(kit))


def odds(kit: Kit) -> list[OddsTable]:
    """No rule that a kit can change has a part in them."""
    sneak: dict[tuple[int, ...], float]
    hide: dict[tuple[int, ...], float]
    sneak = {(s, g): float(sneak_chance(s, g)) for s in VALUES for g in VALUES}
    hide = {(total,): float(hide_chance(total)) for total in range(2 * max(VALUES) + 1)}
    return [
        OddsTable("sneak", "Sneaking past an unknown critter", ("Stealth", "Guile"), sneak),
        OddsTable("hide", "Hiding from an unknown critter", ("Stealth + Guile",), hide),
    ]


def cause_of_loss(game: Game) -> str:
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


def _record(game: Game, opening_roll: int) -> Record:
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
    for art, won in game.conflicts:
        record.add("outcomes", f"{'won' if won else 'lost'} by {art}")
    for event, times in game.events.items():
        record.add("rules", event.label, times)
    return record
