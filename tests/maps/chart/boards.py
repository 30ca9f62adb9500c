"""Small maps to draw, and ways to measure what is drawn."""

from functools import cache

import numpy as np
import shapely

from pnp.drawing.geometry import IDENTITY
from pnp.drawing.model import Group, Page, Shape, Text
from pnp.drawing.palettes import Palette
from pnp.maps.chart.board import draw_map
from pnp.maps.chart.theme import load_theme
from pnp.maps.recipes.generate import generate
from pnp.maps.recipes.loading import load_recipe, recipe_from, with_keys
from pnp.writers.pdf import write_pdf
from pnp.writers.png import rasterise

PIXELS = 5
"""To the millimetre."""
LAX = {"access": 9, "territory": 9, "rival": 9}
"""The chart does not care whether a map is fair, and an unfair one is quick to find."""
SCRIPTS = (
    "東京", "Αθήνα", "Москва", "القاهرة", "ירושלים", "दिल्ली", "กรุงเทพ", "Nội", "İzmir", "서울",
    "<b>&amp;", "Ærøskøbing",
)  # fmt: skip


@cache
def shipped(name, players=2, seed=1):
    return generate(with_keys(load_recipe(name), board="A5", limits=LAX), players, seed).map


@cache
def own_map():
    """Return a map on squares whose terrains, tags and names no theme has heard of."""
    terrain = {
        "sea": {},
        "plains": {"cost": 1},
        "forest": {"cost": 2, "share": 0.15},
        "thicket": {"cost": 3, "share": 0.15, "look": "forest"},
        "lava": {"share": 0.06, "look": "land"},
    }
    keys = {
        "name": "own",
        "board": "A5",
        "style": "island",
        "names": list(SCRIPTS),
        "grid": {"kind": "square", "cell": 10},
        "terrain": terrain,
        "sites": {"mana": {"count": 5, "value": 12}, "mill": {"count": 4}},
        "limits": LAX,
    }
    return generate(recipe_from(keys, "", {}), 3, 1).map


@cache
def drawn(map_of, *arguments, theme=""):
    return draw_map(map_of(*arguments), load_theme(theme))


def walk(node, matrix=IDENTITY):
    """Yield every node with the matrix that puts it on the page."""
    matrix = matrix @ node.transform if isinstance(node, Group) else matrix
    yield node, matrix
    for child in node.children if isinstance(node, Group) else ():
        yield from walk(child, matrix)


def words(drawing):
    """Return each line of text that is drawn."""
    lines = (node.children for node, _ in walk(drawing) if isinstance(node, Group))
    found = ("".join(run.string for run in line if isinstance(run, Text)) for line in lines)
    return [line for line in found if line]


def hull(node, matrix):
    """Return the convex hull of all that a shape or a run of text inks, on the page."""
    path = node.outline() if isinstance(node, Text) else node.path
    points = [matrix.apply(*point) for part in path.parts() for point in part.flattened(2)]
    pen = node.stroke.width * matrix.stretch if isinstance(node, Shape) and node.stroke else 0
    return shapely.MultiPoint(points).convex_hull.buffer(pen / 2 + 1e-6)


def picture(map_, drawing, ink="colour"):
    drawing = drawing if ink == "colour" else Palette(ink).group(drawing)
    (image,) = rasterise(write_pdf([Page(map_.size, drawing)], "Map"), 25.4 * PIXELS)
    return np.asarray(image.convert("RGB"), dtype=int)


def pixels_in(picture, area):
    """Return the pixels within an area of the map, whose y runs up."""
    left, bottom, right, top = (round(side * PIXELS) for side in area.bounds)
    xs, ys = np.meshgrid(np.arange(left, right), np.arange(bottom, top))
    inside = shapely.contains_xy(area, (xs + 0.5) / PIXELS, (ys + 0.5) / PIXELS)
    return picture[len(picture) - 1 - ys[inside], xs[inside]]
