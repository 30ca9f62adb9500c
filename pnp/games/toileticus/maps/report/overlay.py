"""Lines on the board, as SVG draws them over the chart's picture."""

from base64 import b64encode
from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from pnp.games.toileticus.maps.model import Map
from pnp.maps.plane import Positions, lightened, positions


def points(line: Positions, game_map: Map) -> str:
    """Return a polyline's points, with y down."""
    numbers = (line.astype(complex).conj() + 1j * game_map.height).view(float).tolist()
    return " ".join(["%.1f,%.1f"] * len(line)) % tuple(numbers)


def outline_address(game_map: Map) -> str:
    """Return the address of a plain picture of the map, for a report that has no chart."""

    def path(shapes: Sequence[BaseGeometry], style: str) -> str:
        lines = (points(positions(lightened(shape, 0.3)), game_map) for shape in shapes)
        return f"<path d='{''.join(f'M{line}' for line in lines)}' {style}/>"

    layers = [
        f"<rect width='{game_map.width}' height='{game_map.height}' fill='#e6f0ef'/>",
        path([x.exterior for x in game_map.ground], "fill='#e3dcae' stroke='#5a3a22'"),
        path([x.exterior for x in game_map.reefs], "fill='#2f7f96'"),
        *(
            path(
                [x.line for x in game_map.landings if x.shore == shore],
                f"fill='none' stroke='{colour}' stroke-width='3.5' stroke-linecap='round'",
            )
            for shore, colour in (("beach", "#e3a92f"), ("village", "#c23d1e"))
        ),
    ]
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {game_map.width} {game_map.height}'>"
    )
    return (
        "data:image/svg+xml;base64," + b64encode(f"{svg}{''.join(layers)}</svg>".encode()).decode()
    )
