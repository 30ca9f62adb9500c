"""A map as a kit prints it: the chart, and what the rule book may say about it."""

from typing import Any

from pnp.drawing.model import Group
from pnp.kits.model import Kit
from pnp.maps.chart import Words, draw_chart
from pnp.maps.model import Map
from pnp.schema import convert


def chart_of(board: Map, kit: Kit) -> Group:
    """In the kit's own words. Only Hail Toileticus has Items to place on it."""
    items = kit.tables["items"] if kit.game == "toileticus" else ()
    given = kit.rules.get("chart_words", {})
    words = convert(given, Words, f"{kit.folder / 'kit.toml'}, [rules.chart_words]")
    return draw_chart(board, title=kit.title, items=[item["short"] for item in items], words=words)


def map_values(board: Map) -> dict[str, Any]:
    names = {land.id: land.name for land in board.lands}
    return {
        "name": board.name or "",
        "seed": board.seed,
        "width": board.width,
        "height": board.height,
        "timers": list(board.timers),
        "lands": list(names.values()),
        "setup": [names[land] for land in board.setup],
    }
