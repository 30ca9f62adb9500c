"""Tells a scene, which may be cropped to fill a window, from an icon, which is shown whole."""

from functools import lru_cache
from io import BytesIO

from pnp.drawing.bounds import node_bounds
from pnp.drawing.geometry import IDENTITY
from pnp.drawing.model import Art, Group, Image, Shape

_SQUARE = 1.1


@lru_cache(maxsize=64)
def is_scene(art: Art) -> bool:
    """Return whether a picture has a background. A square with a flat one is an icon on a tile."""
    square = max(art.view.size) < _SQUARE * min(art.view.size)
    node, matrix = art.node, IDENTITY
    while isinstance(node, Group) and node.children:  # down to what is painted first
        matrix @= node.transform
        node = node.children[0]
    box = node_bounds(node)
    if not (box and matrix.bounds(box).holds(art.view, slack=0.01 * art.view.width)):
        return False
    if isinstance(node, Image):
        return node.format == "jpeg" or _has_scenery(node, square)
    solid = isinstance(node, Shape) and node.fill and len(node.path.verbs) <= 6
    return bool(solid) and not square


def _has_scenery(image: Image, square: bool) -> bool:
    import PIL.Image

    with PIL.Image.open(BytesIO(image.data)) as picture:
        right, bottom = picture.width - 1, picture.height - 1
        spots = (picture.crop((x, y, x + 1, y + 1)) for x in (0, right) for y in (0, bottom))
        corners = {spot.convert("RGBA").tobytes() for spot in spots}
    return all(alpha == 255 for *_, alpha in corners) and not (square and len(corners) == 1)
