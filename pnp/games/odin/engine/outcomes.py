"""What a victory wins and a defeat costs."""

from collections.abc import Sequence

from pnp.games.odin.engine.board import Cell
from pnp.games.odin.engine.choices import Ask
from pnp.games.odin.engine.dice import start_new_life
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import (
    ACE,
    ARTS,
    BLANK,
    GUILE,
    MAGIC,
    START,
    STEALTH,
    SUPREME,
    WAR,
    Art,
    Chip,
)
from pnp.games.odin.engine.state import Critter, GameState


def critter_loses(game: GameState, critter: Critter, art: Art, second_art: bool) -> None:
    game.show(critter, ARTS)  # the only way to find its Shards
    if art in (WAR, MAGIC):
        _take(game, critter, BLANK, ACE)
        _destroy(game, critter)
    elif art == GUILE and game.quester.supreme(GUILE) and game.ask_whether(Ask.TAKE_ACES, critter):
        game.note(Event.GUILE_POWER, critter=critter)
        _take(game, critter, BLANK, ACE)
        critter.awake = False
        if len(critter.stack) < game.rules.fewest_chips:
            _destroy(game, critter)
    elif any(chip.value == BLANK for chip in _take(game, critter, BLANK)):
        critter.awake = art == GUILE or second_art
    else:
        game.note(Event.NOTHING_TO_TAKE, critter=critter)
        critter.awake = False


def quester_loses(game: GameState, critter: Critter, art: Art, retreat: Cell | None) -> None:
    """Apply a defeat. `retreat` is the heading on which Magic throws the Quester, if any."""
    critter.awake = False
    forfeit = _forfeit(game, critter, art)
    game.may_move_into = art == STEALTH and bool(forfeit)  # a theft
    game.give_up(forfeit)
    for chip in forfeit:
        if chip.value == BLANK and game.rules.loot:
            game.note(Event.LOOT, critter=critter, chip=chip)
            critter.loot += (chip,)
        elif art == STEALTH:
            _drop_stolen(game, critter)
            critter.stolen, critter.stole_on = (chip,), game.turn
        else:
            game.discard([chip])
    if art == MAGIC:
        _throw_back(game, game.strength(critter, MAGIC), retreat)
    mortal = art in (WAR, MAGIC) and game.quester.may_die(game.rules)
    if mortal and game.ask_whether(Ask.DIE, critter):
        start_new_life(game)


def end_thefts(game: GameState) -> None:
    for critter in game.critters:
        if critter.stolen and critter.stole_on < game.turn:
            _drop_stolen(game, critter)


def _take(game: GameState, critter: Critter, *values: int) -> list[Chip]:
    """Give the Quester the critter's own chips of these values, and all that it has won."""
    own = [chip for chip in critter.stack if chip.value in values]
    prize = [*own, *critter.loot, *critter.stolen]
    if prize:
        critter.taken += tuple(own)
        critter.loot = critter.stolen = ()
        critter.shown = tuple([critter.rating(art) for art in ARTS])
    game.gain(prize)
    return prize


def _destroy(game: GameState, critter: Critter) -> None:
    game.note(Event.DESTROYED, critter=critter)
    game.critters.remove(critter)
    game.discard(critter.possessions)


def _forfeit(game: GameState, critter: Critter, art: Art) -> Sequence[Chip]:
    shards, aces = game.quester.shards, game.quester.aces
    if art in (WAR, MAGIC):
        return shards + aces
    if art == STEALTH:
        at_stake = shards or aces
    else:
        outwitted = game.quester.ratings[GUILE] < critter.rating(GUILE)
        at_stake = aces or (shards if outwitted else ())
    return [game.ask(Ask.GIVE_UP, at_stake, critter.sighting())] if at_stake else []


def _drop_stolen(game: GameState, critter: Critter) -> None:
    for chip in critter.stolen:
        game.note(Event.THEFT_ENDS, chip=chip)
        game.discard([chip])
    critter.stolen = ()


def _throw_back(game: GameState, tiles: float, heading: Cell | None) -> None:
    board, tile = game.board, game.quester.tile
    if tiles == SUPREME:
        tile = START
    while tiles and tile != START and heading and (onward := board.beyond(tile, heading)):
        tile, tiles = onward, tiles - 1
    from_start = board.distances(START) if tiles and tile != START else {}
    while tiles and tile != START:
        nearer = [onward for onward in board.moves[tile] if from_start[onward] < from_start[tile]]
        tile, tiles = game.ask(Ask.FALL_BACK, nearer), tiles - 1
    game.move_quester(tile)
    game.note(Event.THROWN_BACK, tile=tile)
