"""Revealing a tile, and finding it a critter."""

from pnp.games.odin.engine.board import leaps, sides
from pnp.games.odin.engine.choices import Ask
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, Tile
from pnp.games.odin.engine.state import GameState, Stack

_SIDES = ("above", "right of", "below", "left of")


def reveal(game: GameState, moved: bool) -> None:
    if not game.hidden_tiles:
        return
    critter_due = len(game.waiting) >= len(game.hidden_tiles)
    tile, here = game.hidden_tiles.pop(), game.quester.tile
    predecessor, successor = leaps(tile)
    if predecessor in game.board.cells:
        _place(game, tile, predecessor, Event.IN_SEQUENCE)
        if critter_due:
            _populate(game, tile, awake=game.board.adjacent(tile, here))
    elif tile.number == here.number:
        _place(game, tile, here, Event.SAME_NUMBER)
        _populate(game, tile, awake=moved)
    else:
        game.note(Event.LOST_TILE, tile=tile)
        game.lost_tiles.append(tile)
        _populate(game, tile, awake=False)
        return
    while successor in game.lost_tiles:
        game.lost_tiles.remove(successor)
        _place(game, successor, tile, Event.TILE_JOINS)
        tile, successor = successor, successor.successor


def _place(game: GameState, tile: Tile, anchor: Tile, why: Event) -> None:
    cell = game.ask(Ask.PLACE, game.board.places_beside(anchor), tile)
    game.board = game.board.with_tile(tile, cell)
    beside = sides(game.board.cells[anchor])
    if cell in beside:
        game.note(why, tile=tile, side=_SIDES[beside.index(cell)], anchor=anchor)
    else:
        game.note(why, tile=tile, side="near", anchor=anchor)
        game.note(Event.NO_FREE_SIDE)


def _populate(game: GameState, tile: Tile, awake: bool) -> None:
    if stack := game.waiting.pop(0) if game.waiting else _build(game):
        critter = game.add_critter(stack, tile, awake)
        game.note(Event.ARRIVAL, critter=critter, state="awake" if awake else "asleep")
    else:
        _call_sleeper(game, tile)


def _build(game: GameState) -> Stack | None:
    if len(set(game.pool_suits)) < len(ARTS):
        return None
    stack = tuple([game.draws.choice([c for c in game.pool if c.suit == suit]) for suit in ARTS])
    game.set_pool([chip for chip in game.pool if chip not in stack])
    game.discarded = frozenset()
    game.note(Event.BUILT)
    return stack


def _call_sleeper(game: GameState, tile: Tile) -> None:
    on_map = game.board.cells
    sleepers = [c for c in game.critters if not c.awake and c.tile in on_map]
    if tile not in on_map or not sleepers:
        game.note(Event.EMPTY_TILE)
        return
    moves = game.board.distances(tile)
    fewest = min(moves[sleeper.tile] for sleeper in sleepers)
    critter = game.ask_which(Ask.CALL, [c for c in sleepers if moves[c.tile] == fewest], tile)
    game.note(Event.CALLED, critter=critter, tile=critter.tile)
    critter.tile, critter.home, critter.awake = tile, tile.suit, True
