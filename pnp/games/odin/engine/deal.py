"""Setting up: the map, the hidden tiles, the critters and the Quester."""

from random import Random

from pnp.engine import Bot, Log, Luck
from pnp.games.odin.engine.board import opening_square
from pnp.games.odin.engine.dice import roll_ratings, xy_text
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import ARTS, BLANK, CHIPS, SHARDS, START, TILES
from pnp.games.odin.engine.state import GameState, Stack
from pnp.games.odin.engine.view import HomeArts, Quester
from pnp.games.odin.rules import Rules

_SUITS = [[chip for chip in CHIPS if chip.suit == suit] for suit in ARTS]
_NUMBERED_TILES = [tile for tile in TILES if tile.number != BLANK]


def new_game(
    rules: Rules, home_arts: HomeArts, bot: Bot, luck: Luck, log: Log | None = None
) -> GameState:
    deal, dice = luck("deal"), luck("dice")
    hidden_tiles = list(_NUMBERED_TILES)
    deal.shuffle(hidden_tiles)
    quester = Quester(START, roll_ratings(dice))
    game = GameState(
        rules,
        home_arts,
        bot,
        dice,
        draws=luck("draws"),
        board=opening_square(),
        quester=quester,
        hidden_tiles=hidden_tiles,
        waiting=[],
        log=log,
    )
    if log:
        log(f"The Quester starts on {START} with {xy_text(quester.ratings)}.")
    while SHARDS in (stacks := _stacks(deal))[: rules.critters]:
        game.note(Event.VOID_DEAL)
    game.waiting = stacks[: rules.critters]
    game.set_pool([chip for stack in stacks[rules.critters :] for chip in stack])
    return game


def _stacks(deal: Random) -> list[Stack]:
    """Return all the chips, in random stacks of one from each suit."""
    suits = [list(chips) for chips in _SUITS]
    for chips in suits:
        deal.shuffle(chips)
    return list(zip(*suits, strict=True))
