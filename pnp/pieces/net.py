"""What dice, standees and boxes share: panels and glue tabs joined by folds."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pnp.drawing.colours import colour
from pnp.drawing.fonts import SANS
from pnp.drawing.geometry import Box, Point, rotate, translate, turn_into
from pnp.drawing.model import Group, Node, Shape
from pnp.drawing.paths import joined, polygon, polyline, rectangle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.pieces.component import KitAssets
from pnp.pieces.model import MAX_BLEED, Design, Panel
from pnp.units import Size

_TAB = colour("#efece6")
_TAB_INK = colour("#66615a", "ink")
_LARGEST_MARK = 3.0

Edge = tuple[Point, Point]
Corners = Sequence[Point]
"""Clockwise."""


def fold_up(
    panels: Sequence[Panel],
    tabs: Sequence[Corners] = (),
    marks: Sequence[Node] = (),
    safe: float = 0,
) -> Design:
    """Return a net whose top left is at the origin.

    Parts are joined where they share a whole edge.
    """
    parts = [panel.box.corners for panel in panels] + list(tabs)
    edges = [edge for part in parts for edge in _edges(part)]
    uses = Counter(frozenset(edge) for edge in edges)
    folds = [edge for edge in edges if uses[frozenset(edge)] == 2 and edge[0] < edge[1]]
    cuts = [edge for edge in edges if uses[frozenset(edge)] == 1]
    joins = {frozenset(edge) for edge in folds}
    art: list[Node] = [_drawn(panel, joins, panels) for panel in panels]
    art += [Shape(polygon(tab), _TAB) for tab in tabs]
    art += marks
    whole = Box.around(corner for part in parts for corner in part)
    corners = _walk(cuts)
    # A net that is a plain rectangle can share its cuts.
    plain = all(
        x in (0, round(whole.right, 6)) or y in (0, round(whole.bottom, 6)) for x, y in corners
    )
    return Design(
        Size(whole.right, whole.bottom),
        Group(tuple(art)),
        form="net",
        contour="square" if plain else polygon(corners),
        folds=joined(map(polyline, folds)),
        panels=tuple(panels),
        glued=bool(marks),
        safe=safe,
    )


def tab(edge: Edge, depth: float, slope: float = 1) -> Corners:
    """Return a glue tab outside an edge of a clockwise part, narrowing by `slope` each side."""
    (x0, y0), (x1, y1) = edge
    length = abs(x1 - x0) + abs(y1 - y0)
    along_x, along_y = (x1 - x0) / length, (y1 - y0) / length
    out_x, out_y = along_y * depth, -along_x * depth
    inset_x, inset_y = along_x * depth * slope, along_y * depth * slope
    tips = (
        (x0 + out_x + inset_x, y0 + out_y + inset_y),
        (x1 + out_x - inset_x, y1 + out_y - inset_y),
    )
    return [(x0, y0), *tips, (x1, y1)]


def sides(box: Box) -> dict[str, Edge]:
    return dict(zip(("top", "right", "bottom", "left"), _edges(box.corners), strict=True))


def glue_mark(tab: Corners, kit: KitAssets) -> Group:
    """Return the word along the middle of a tab that takes glue on its printed side."""
    box, word = Box.around(tab), kit.words.glue
    style = TextStyle(1, kit.files.family("sans-serif") or SANS, _TAB_INK, align="middle")
    fitting = 0.6 * max(box.size) / max(2, text_width(word, style))
    size = min(_LARGEST_MARK, 0.55 * min(box.size), fitting)
    line = text_line(word, 0, 0.22 * size, style.replace(size=size))
    return Group((line,), translate(*box.centre) @ rotate(90 if box.height > box.width else 0))


def _edges(corners: Corners) -> list[Edge]:
    points = [(round(x, 6), round(y, 6)) for x, y in corners]
    return list(zip(points, [*points[1:], points[0]], strict=True))


def _walk(cuts: Iterable[Edge]) -> list[Point]:
    """Return the corners of the outline in order. Only one cut leaves each corner of a net."""
    following = dict(cuts)
    corners = [min(following)]
    while following[corners[-1]] != corners[0]:
        corners.append(following[corners[-1]])
    return corners


def _drawn(panel: Panel, joins: set[frozenset[Point]], panels: Sequence[Panel]) -> Group:
    """Return a panel's face, bleeding past those of its sides that are cut and not folded."""
    box = panel.box
    top, right, bottom, left = (
        0 if frozenset(edge) in joins else min(MAX_BLEED, *(min(p.box.size) for p in panels))
        for edge in sides(box).values()
    )
    window = Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
    size = box.size.turned() if panel.turn % 180 else box.size
    placed = Group((panel.face,), turn_into(box, size, panel.turn))
    return Group((placed,), clip=rectangle(window))
