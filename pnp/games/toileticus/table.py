"""`table.html`: the timers, the Double-Dice and the voyage log, as one page for a phone.

A kit supplies the pictures and the style sheet. The markup and the scripts are always pnp's own,
so that a kit from a stranger cannot run code.
"""

from base64 import b64encode
from functools import partial
from hashlib import sha256
from typing import Any

from jinja2 import Environment, StrictUndefined

from pnp.bundled import DATA, TEMPLATES
from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.fonts import DISPLAY, SANS
from pnp.errors import InputError
from pnp.files import read_text
from pnp.games.toileticus.maps.fairness.verdict import fingerprint
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.printed import values
from pnp.games.toileticus.voyage_log import land_labels
from pnp.kits.model import Kit
from pnp.writers.html import art_address, font_address, svg_address

TABLE_FILE = "table.html"

_SOURCES = TEMPLATES / "toileticus" / "table"
_SCRIPTS = ("common", "signals", "log", "voyage", "dice", "monster", "ships", "screens")
_STYLE = "toileticus/table.css"


def table_file(kit: Kit, game_map: Map) -> dict[str, bytes]:
    """Return the page by its file name, or nothing for another game that borrows the map."""
    return {TABLE_FILE: table_html(kit, game_map)} if kit.game == "toileticus" else {}


def table_html(kit: Kit, game_map: Map) -> bytes:
    assets, monsters, labels = AssetLoader(kit.folders), _monsters(kit), land_labels(game_map)
    home = labels.pop(game_map.home)
    table = {
        "lands": [home, *sorted(labels, key=str.casefold)],
        "timers": game_map.timers,
        "monsters": monsters,
    }
    # Browsers give all local files one store, so each map's log needs a name of its own there.
    identity = sha256(repr((fingerprint(game_map), table)).encode()).hexdigest()[:12]
    script = "\n".join(read_text(_SOURCES / f"{name}.js") for name in _SCRIPTS)
    names = [
        kit.title,
        game_map.name or "",
        home,
        *labels,
        *(monster["name"] for monster in monsters),
    ]
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = jinja.from_string(read_text(_SOURCES / "page.html")).render(
        title=kit.title,
        sea=game_map.name or "",
        table={"id": identity, **table},
        monsters=monsters,
        art=partial(_picture, assets),
        fonts=_fonts("".join(names)),
        style=read_text(assets.file(_STYLE) or TEMPLATES / _STYLE).replace("</", r"<\/"),
        script=script,
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def _monsters(kit: Kit) -> list[dict[str, Any]]:
    printed = values(kit)
    percent = {line["strength"]: line["percent"] for line in printed["odds"]}
    return [
        {
            "name": item["short"],
            "picture": item.get("picture", ""),
            "strength": strength,
            "percent": percent[strength],
        }
        for item, strength in zip(kit.tables["items"], printed["strengths"], strict=True)
        if strength
    ]


def _picture(assets: AssetLoader, name: str, colour: str = "black") -> str:
    reference = f"toileticus/{name}"
    file = assets.file(assets.find(reference) or "")
    if file and file.is_relative_to(DATA.resolve()):  # pnp's own need not be redrawn to be safe
        return svg_address(file.read_bytes().replace(b"<svg", f'<svg color="{colour}"'.encode(), 1))
    try:
        return art_address(assets.picture(reference, colour))
    except InputError:
        return "data:,"  # the page works without it, and preflight names art that a piece lacks


def _fonts(names: str) -> list[tuple[str, str, str]]:
    """Return the family, weight and data address of each font, cut down to what the page needs."""
    characters = names + names.upper()
    faces = [
        ("Marcellus", "normal", DISPLAY.regular),
        ("Alegreya Sans", "normal", SANS.regular),
        ("Alegreya Sans", "bold", SANS.bold),
    ]
    return [(family, weight, font_address(font, characters)) for family, weight, font in faces]
