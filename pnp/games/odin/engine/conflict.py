"""Who wins a conflict, and in which Art."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from pnp.games.odin.engine.choices import AcePlay, Ask, Comparison
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.outcomes import critter_loses, quester_loses
from pnp.games.odin.engine.piecepack import ARTS, GUILE, SUPREME, Art, Tile
from pnp.games.odin.engine.state import Critter, GameState


class Encounter(Struct, frozen=True):
    critter: Critter
    moved_in: bool
    """Whether it was the Quester who moved in, and not the critter."""
    came_from: Tile
    """Where the one who moved in stood before."""


def fight(game: GameState, encounter: Encounter, initiative: bool) -> bool:
    """Play a conflict and return whether the Quester, who may have the `initiative`, lost."""
    critter = encounter.critter
    art = game.ask(Ask.ATTACK, ARTS, critter.sighting()) if initiative else _its_art(game, critter)
    game.note(Event.ATTACK if initiative else Event.AMBUSH, critter=critter, art=art)
    mine, theirs = _compare(game, critter, art)
    tied = mine == theirs
    if tied:
        art = _second_art(game, critter, art, surprise=initiative and not critter.awake)
        game.note(Event.TIE, art=art)
        mine, theirs = _compare(game, critter, art)
    if mine == theirs:
        game.note(Event.STAND_OFF, critter=critter)
        critter.awake = False
        return False
    game.conflicts.append((art, mine > theirs))
    if mine > theirs:
        critter_loses(game, critter, art, second_art=tied)
    else:
        ends = (critter.tile, encounter.came_from)
        retreat = game.board.heading(*(ends if encounter.moved_in else reversed(ends)))
        quester_loses(game, critter, art, retreat)
    return mine < theirs


def _its_art(game: GameState, critter: Critter) -> Art:
    game.show(critter, [GUILE])
    mine, theirs = game.quester.ratings[GUILE], game.strength(critter, GUILE)
    if theirs > mine:
        return GUILE
    game.show(critter, ARTS)
    strengths = {art: game.strength(critter, art) for art in ARTS}
    if theirs < mine:
        return _highest(game, critter, strengths)
    weakest = max(strengths.values()) - game.rules.choice_spread
    return game.draws.choice([art for art in ARTS if strengths[art] >= weakest])


def _second_art(game: GameState, critter: Critter, first: Art, surprise: bool) -> Art:
    others = [art for art in ARTS if art != first]
    if surprise:
        return game.ask(Ask.ATTACK, others, critter.sighting())
    game.show(critter, ARTS)
    mine = game.quester.ratings
    return _highest(game, critter, {a: max(mine[a], game.strength(critter, a)) for a in others})


def _highest(game: GameState, critter: Critter, ratings: Mapping[Art, float]) -> Art:
    top = max(ratings.values())
    level = [art for art, rating in ratings.items() if rating == top]
    return game.ask(Ask.BREAK_TIE, level, critter.sighting())


def _compare(game: GameState, critter: Critter, art: Art) -> tuple[float, float]:
    """Return the Quester's rating with aces, and the critter's with its bonus."""
    game.show(critter, [art])
    bonus = game.bonus(critter, art)
    mine, theirs = game.quester.ratings[art], critter.rating(art) + bonus
    if theirs == SUPREME:
        game.note(Event.BLANK_MET)
    elif bonus:
        game.note(Event.BONUS, critter=critter, bonus=bonus)
    if game.quester.aces and SUPREME not in (mine, theirs):
        mine += _play_aces(game, Comparison(critter.sighting(), art, theirs))
    if game.log:
        game.tell(
            "The Quester {result} in {art}, with {mine} against {theirs}.",
            result="wins" if mine > theirs else "loses" if mine < theirs else "ties",
            art=art,
            mine="Supremacy" if mine == SUPREME else mine,
            theirs="a blank" if theirs == SUPREME else theirs,
        )
    return mine, theirs


def _play_aces(game: GameState, comparison: Comparison) -> int:
    """Ask which aces to keep and to spend, and return what they add."""
    play = game.ask(Ask.ACES, _ace_plays(len(game.quester.aces)), comparison)
    kept, spent = play.kept * game.rules.ace_kept, play.spent * game.rules.ace_spent
    if play.kept:
        game.note(Event.ACES_KEPT, total=kept)
    if play.spent:
        game.note(Event.ACES_SPENT, total=spent)
    for _ in range(play.spent):
        ace = game.ask(Ask.GIVE_UP, game.quester.aces, comparison.critter)
        game.give_up([ace])
        game.discard([ace])
    return kept + spent


@cache
def _ace_plays(aces: int) -> tuple[AcePlay, ...]:
    counts = range(aces + 1)
    return tuple(AcePlay(kept, spent) for spent in counts for kept in range(aces - spent + 1))
