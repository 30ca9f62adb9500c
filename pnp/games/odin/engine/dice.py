"""The Quester's dice: the first roll, death and the Shards' re-rolls."""

from functools import cache
from random import Random

from pnp.games.odin.engine.choices import Ask, Reroll
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, BLANK, START, SUPREME, Chip, face
from pnp.games.odin.engine.state import GameState
from pnp.games.odin.engine.view import Quester, Ratings
from pnp.games.odin.rules import VALUES
from pnp.games.tuples import replaced


def roll_ratings(dice: Random) -> Ratings:
    return tuple([dice.choice(VALUES) for _ in ARTS])


def xy_text(ratings: Ratings) -> str:
    return ", ".join(f"{art} {ratings[art]}" for art in ARTS)


def start_new_life(game: GameState) -> None:
    """Put a new Quester on the start. The defeat that allows this has taken all their chips."""
    game.quester = Quester(START, roll_ratings(game.dice), deaths=game.quester.deaths + 1)
    game.note(Event.DEATH, ratings=xy_text(game.quester.ratings))


def offer_rerolls(game: GameState) -> None:
    while game.quester.shards:
        reroll = game.ask(Ask.REROLL, _rerolls(game.quester.shards, game.quester.used))
        if reroll is None:
            return
        _reroll(game, reroll)


@cache
def _rerolls(shards: tuple[Chip, ...], used: tuple[Chip, ...]) -> tuple[Reroll | None, ...]:
    return None, *[Reroll(shard, art) for shard in shards if shard not in used for art in ARTS]


def _reroll(game: GameState, reroll: Reroll) -> None:
    quester, (shard, art) = game.quester, reroll
    rolled = game.dice.choice(VALUES)
    while rolled == quester.ratings[art] != BLANK:
        rolled = game.dice.choice(VALUES)
    ratings = replaced(quester.ratings, art, SUPREME if rolled == BLANK else rolled)
    game.quester = quester._replace(ratings=ratings, used=(*quester.used, shard))
    game.note(Event.REROLL, shard=shard, art=art, face=face(rolled))
    if rolled == BLANK:
        game.note(Event.SUPREME, art=art)
