"""The rules of Wand of Odin, with no opinion on how to play.

`new_game` deals a `GameState`, and `play` takes it to its end. Wherever the rules leave a
decision to the player, the game hands its bot a `View` and the legal options. `Ask` lists these.
"""

from pnp.games.odin.engine.choices import AcePlay, Ask, Comparison, Reroll
from pnp.games.odin.engine.deal import new_game
from pnp.games.odin.engine.piecepack import SUPREME, Art, Chip, Tile
from pnp.games.odin.engine.state import GameState
from pnp.games.odin.engine.turn import play, play_turn
from pnp.games.odin.engine.view import Quester, Sighting, View

Game = GameState
"""Its name in earlier releases."""

__all__ = [
    "SUPREME",
    "AcePlay",
    "Art",
    "Ask",
    "Chip",
    "Comparison",
    "Game",
    "GameState",
    "Quester",
    "Reroll",
    "Sighting",
    "Tile",
    "View",
    "new_game",
    "play",
    "play_turn",
]
