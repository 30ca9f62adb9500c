"""Finds the Python that a kit's `game` key names: an entry point, or a file in the kit."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name

from pnp.bundled import PYPROJECT
from pnp.errors import InputError, blaming, suggest
from pnp.files import MEGABYTE, read_bytes
from pnp.kits.model import Kit
from pnp.playtest.interface import Engine, require_complete
from pnp.playtest.own_game.game import Game
from pnp.playtest.supervision import WATCHED_FILES

ENTRY_POINTS = "pnp.games"


def has_own_python(kit: Kit) -> bool:
    return (kit.game or "").lower().endswith(".py")


def own_python(kit: Kit) -> tuple[str, bytes]:
    """Return the path and the text of a kit's Python file, without running it."""
    from pnp.maps.settings import file_within

    with blaming(f"{kit.file}, key 'game'"):
        file = file_within(kit.folder, str(kit.game))
    return str(file), read_bytes(file, 2 * MEGABYTE)


def load_engine(kit: Kit) -> Engine:
    """Return the engine of a kit's game. This runs the kit's Python, if it has any."""
    if kit.game is None:
        raise InputError(
            f"pnp does not know the rules of {kit.title}. Write them in a Python file, and name it "
            'in kit.toml: game = "game.py". The manual\'s page on playtesting has an example.'
        )
    if has_own_python(kit):
        from pnp.playtest.game_file import GameFile

        return GameFile(*own_python(kit)).engine()
    target = _target_of(kit)
    if issubclass(installed := _imported(target), Engine):
        return installed()
    from pnp.playtest.own_game.runner import GameEngine

    return GameEngine(partial(_imported, target))


def _target_of(kit: Kit) -> str:
    names = set()
    for name, target in _entry_points():
        if name == kit.game:
            return target
        names.add(name)
    advice = suggest(str(kit.game), [*sorted(names), "game.py"])
    raise InputError(f"{kit.file}, key 'game': there is no game '{kit.game}'. {advice}")


def _entry_points() -> Iterator[tuple[str, str]]:
    """Yield each game's name and class. A checkout's are read where they are declared."""
    yield from _declared(PYPROJECT).items()
    from importlib.metadata import entry_points

    yield from ((each.name, each.value) for each in entry_points(group=ENTRY_POINTS))


@cache
def _declared(file: Path) -> dict[str, str]:
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    groups = tomllib.loads(text).get("project", {}).get("entry-points", {})
    return dict(groups.get(ENTRY_POINTS, {}))


@lru_cache(maxsize=4)
def _imported(target: str) -> type:
    try:
        found = resolve_name(target)
    except (Exception, SystemExit) as error:
        raise InputError(f"The game {target} cannot be loaded: {error!r}") from None
    if not (isinstance(found, type) and issubclass(found, Game | Engine)):
        raise InputError(
            f"The game {target} is not a class that extends pnp.Game or pnp.engine.Engine."
        )
    require_complete(found, target)
    if issubclass(found, Game):
        WATCHED_FILES.add(found.play.__code__.co_filename)
    return found
