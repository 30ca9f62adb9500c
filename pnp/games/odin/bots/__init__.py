"""The bots that play Wand of Odin, by name. The first is the default."""

from pnp.games.odin.bots.competent import CompetentBot
from pnp.playtest.bots import BotMaker, RandomBot

BOTS: dict[str, BotMaker] = {"competent": CompetentBot, "random": RandomBot}
