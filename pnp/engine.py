"""The public interface for a game that runs its own loop and bots: see docs/engines.md.

The built-in games are written to it. For most games `pnp.Game` is easier.
"""

from pnp.kits.model import Kit
from pnp.playtest.bots import Bot, BotMaker, Choice, RandomBot, ask
from pnp.playtest.interface import Conditions, Engine, Log, Luck, Setup
from pnp.playtest.measures import Kind, Measure, Record, Records
from pnp.playtest.odds import OddsTable

__all__ = [
    "Bot",
    "BotMaker",
    "Choice",
    "Conditions",
    "Engine",
    "Kind",
    "Kit",
    "Log",
    "Luck",
    "Measure",
    "OddsTable",
    "RandomBot",
    "Record",
    "Records",
    "Setup",
    "ask",
]
