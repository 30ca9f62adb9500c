"""pnp, a print-and-play generator. The names in `__all__` are its whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pnp.errors import CheckError, InputError, PnpError

if TYPE_CHECKING:
    from pnp.api.calibration import calibrate, save_printer
    from pnp.api.options import Options
    from pnp.api.playtesting import Odds, Playtest, bots, game_log, odds, run_playtest
    from pnp.api.previewing import serve_preview
    from pnp.api.printing import Result, build, deck, export
    from pnp.api.starting import new_kit

__all__ = [
    "CheckError",
    "InputError",
    "Odds",
    "Options",
    "Playtest",
    "PnpError",
    "Result",
    "bots",
    "build",
    "calibrate",
    "deck",
    "export",
    "game_log",
    "new_kit",
    "odds",
    "run_playtest",
    "save_printer",
    "serve_preview",
]

# Imported on first use: a deck should not wait for the map solver's libraries.
_HOMES = {
    "calibration": ["calibrate", "save_printer"],
    "options": ["Options"],
    "playtesting": ["Odds", "Playtest", "bots", "game_log", "odds", "run_playtest"],
    "previewing": ["serve_preview"],
    "printing": ["Result", "build", "deck", "export"],
    "starting": ["new_kit"],
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"pnp.api.{module}"), name)
    raise AttributeError(f"module 'pnp' has no attribute '{name}'")
