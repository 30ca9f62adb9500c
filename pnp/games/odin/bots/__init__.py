"""The bots that play Wand of Odin, by name. The first is the default."""

from pnp.games.odin.bots.seeker import Seeker
from pnp.playtest.bots import BotMaker, RandomBot

BOTS: dict[str, BotMaker] = {"seeker": Seeker, "random": RandomBot}
