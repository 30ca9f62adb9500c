"""A turn: move, reveal, pursuit, encounters."""

from pnp.games.odin.engine.board import open_to
from pnp.games.odin.engine.choices import Ask
from pnp.games.odin.engine.concession import is_hopeless
from pnp.games.odin.engine.conflict import Encounter
from pnp.games.odin.engine.dice import offer_rerolls
from pnp.games.odin.engine.encounter import meet
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.outcomes import end_thefts
from pnp.games.odin.engine.piecepack import ARTS, MAGIC, SHARDS, STEALTH, Tile
from pnp.games.odin.engine.reveal import reveal
from pnp.games.odin.engine.state import Critter, GameState

ABANDONED_AFTER = 500
"""Turns. Without `limit_turns`, nothing ends a game that a bot could win and does not."""

_SHARDS = frozenset(SHARDS)


def play(game: GameState) -> None:
    """Play until the game is won, conceded or out of turns. `game.won` says how it went."""
    last_turn = game.rules.last_turn if game.rules.limit_turns else ABANDONED_AFTER
    judged: object = None
    while not game.won and game.turn < last_turn:
        if not game.hidden_tiles and (_is_stranded(game) or not game.quester.may_die(game.rules)):
            position = game.sightings(), game.quester[1:]  # the Quester's tile changes nothing
            if position != judged and _may_be_hopeless(game) and is_hopeless(game.view()):
                game.note(Event.CONCEDE)
                return
            judged = position
        play_turn(game)


def _is_stranded(game: GameState) -> bool:
    """Return whether a Shard lies in the pool."""
    return not _SHARDS.isdisjoint(game.pool)


def _may_be_hopeless(game: GameState) -> bool:
    """Return whether the slow test is worth making. It looks at secrets, but only to save time."""
    return _is_stranded(game) or any(
        all(game.quester.ratings[art] <= game.strength(critter, art) for art in ARTS)
        for critter in game.critters
        if not _SHARDS.isdisjoint(critter.possessions)
    )


def play_turn(game: GameState) -> None:
    offer_rerolls(game)
    sees_all = game.quester.supreme(STEALTH)
    if sees_all:
        _show_all_here(game)
    game.turn += 1
    if game.log:
        game.log(f"Turn {game.turn}")
    came_from = game.quester.tile
    moved = _move(game)
    reveal(game, moved)
    encounters = _gather(game, came_from if moved else None)
    if sees_all:
        _show_all_here(game)
    if encounters:
        _meet_all(game, encounters)
    end_thefts(game)


def _move(game: GameState) -> bool:
    """Ask for a move, make it, and return whether the Quester moved."""
    here = game.quester.tile
    near, far = game.board.moves[here], []
    if game.quester.supreme(MAGIC):
        far = [tile for tile in game.board.alike(here) if tile not in near]
    into = (here,) if game.may_move_into else ()
    tile = game.ask(Ask.MOVE, (None, *near, *far, *into))
    game.may_move_into = False
    if tile is None:
        game.note(Event.STAY, tile=here)
        return False
    event = Event.MOVE if tile in near else Event.MAGIC_POWER if tile in far else Event.MOVE_INTO
    game.note(event, tile=tile)
    game.move_quester(tile)
    return True


def _gather(game: GameState, came_from: Tile | None) -> list[Encounter]:
    """Move the pursuers in, and return an encounter for each of them and for each resident.

    A Quester who stays came from nowhere and starts no encounter, but whatever is awake on their
    tile then moves in.
    """
    here, encounters = game.quester.tile, []
    for critter in game.critters:
        if came_from and critter.tile == here:
            encounters.append(Encounter(critter, True, came_from))
        elif critter.awake and _can_reach(game, critter, here):
            game.note(Event.PURSUIT, critter=critter, tile=critter.tile)
            encounters.append(Encounter(critter, False, critter.tile))
            critter.tile = here
    return encounters


def _can_reach(game: GameState, critter: Critter, tile: Tile) -> bool:
    if not open_to(critter.home, tile):
        return False
    moves = game.board.distances(tile, critter.home).get(critter.tile)
    return moves is not None and moves <= game.rules.pursuit_range


def _show_all_here(game: GameState) -> None:
    """Show the chips of every critter on the Quester's tile."""
    here = game.quester.tile
    for critter in game.critters:
        if critter.tile == here:
            game.show(critter, ARTS)


def _meet_all(game: GameState, encounters: list[Encounter]) -> None:
    """Meet the residents and then the pursuers, until the Quester is defeated or has won."""
    if len(encounters) == 1:
        meet(game, encounters[0])
        return
    game.note(Event.CROWD, count=len(encounters))
    for moved_in in True, False:
        unmet = {each.critter: each for each in encounters if each.moved_in == moved_in}
        while unmet:
            defeated = meet(game, unmet.pop(game.ask_which(Ask.MEET, list(unmet))))
            if defeated or game.won:
                return
