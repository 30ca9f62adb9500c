"""The Greek key that runs round the board."""

import numpy as np

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node, Shape, Stroke, group
from pnp.drawing.paths import joined, rectangle
from pnp.maps.chart.inks import CLAY, CREAM, GLAZE
from pnp.maps.chart.pen import trace
from pnp.maps.chart.survey import FRAME

BLEED = 4.0

_KEY = np.array([0 + 3j, 0, 3, 3 + 2j, 2 + 2j, 2 + 1j, 1 + 1j, 1 + 3j, 4 + 3j]) / 3
"""One turn of the meander, one unit high."""


def draw_frame(board: Box) -> Group:
    band = joined([rectangle(board.grown(BLEED)), rectangle(board.grown(-FRAME))])
    rule = Stroke(GLAZE, 0.4)
    nodes: list[Node] = [
        Shape(band, CLAY, even_odd=True),
        Shape(rectangle(board.grown(0.2 - FRAME)), stroke=rule),
    ]
    corners = [complex(*corner) for corner in board.grown(-1.8).corners]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        heading = (end - start) / abs(end - start)
        nodes.append(meander(start + 2.2 * heading, end - 2.2 * heading, 2.3, Stroke(GLAZE, 0.38)))
        boss = Box(start.real, start.imag, 0, 0)
        nodes.append(Shape(rectangle(boss.grown(1.15)), CREAM, Stroke(GLAZE, 0.38)))
        nodes.append(Shape(rectangle(boss.grown(0.45)), GLAZE))
    return group(nodes)


def meander(start: complex, end: complex, height: float, pen: Stroke) -> Shape:
    """A whole number of keys, centred on the line from `start` to `end`."""
    length = abs(end - start)
    count = max(1, round(length / height * 3 / 4))
    along = (_KEY.real[:-1] * 3 / 4 + np.arange(count)[:, None]).ravel() / (count - 0.25)
    across = np.tile(_KEY.imag[:-1] - 0.5, count) * height
    keys = np.append(along * length + 1j * across, length + 0.5j * height)
    return Shape(trace(start + keys * (end - start) / length), stroke=pen)
