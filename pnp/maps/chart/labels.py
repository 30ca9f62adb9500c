"""Finds the place where a label costs least: near what it names, and in nothing's way."""

import math
from functools import cached_property

import numpy as np
from msgspec import Struct

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.maps.plane import Floats
from pnp.maps.raster import patch, running_totals, window_means

SHRINKING = (1.0, 0.86, 0.72)
WIDEST = 60.0
"""A label that would be longer is set smaller."""
PADDING = 1.0

# What a place costs, in millimetres of distance from what is named.
COLLISION = 1e6
SHRUNK = 110.0


class Surroundings(Struct, frozen=True, dict=True):
    """The pixels round something to be named, with what each would cost a label on it."""

    corner: complex
    anchor: complex
    costs: Floats

    @cached_property
    def totals(self) -> Floats:
        return running_totals(self.costs)


def pixels_of(box: Box) -> tuple[slice, slice]:
    return patch(complex(*box.centre), box.width / 2, box.height / 2)


def best_lettering(
    text: str, style: TextStyle, enlarged: float, around: Surroundings
) -> tuple[Box, Group]:
    """Return the box of a label's capitals and its lettering, shrunk if that finds it room."""
    fitting = min(enlarged, WIDEST / max(1, text_width(text, style)))
    choices: list[tuple[float, Box, TextStyle]] = []
    for share in SHRINKING:
        if any(cost <= SHRUNK * (1 - share) for cost, _, _ in choices):
            break
        sized = style.replace(size=style.size * share * fitting)
        cost, box = best_box(text_width(text, sized), 0.72 * sized.size, around)
        choices.append((cost + SHRUNK * (1 - share), box, sized))
    _, box, sized = min(choices, key=lambda choice: choice[0])
    return box, text_line(text, box.centre[0], box.bottom, sized)


def best_box(
    width: float, height: float, around: Surroundings, padding: float = PADDING
) -> tuple[float, Box]:
    """Return the cheapest place for a box of this size, after its cost."""
    rows, columns = math.ceil(height + 2 * padding), math.ceil(width + 2 * padding)
    if rows > around.costs.shape[0] or columns > around.costs.shape[1]:
        return math.inf, Box(around.anchor.real, around.anchor.imag, width, height)
    costs = window_means(around.totals, rows, columns)
    xs = around.corner.real + np.arange(costs.shape[1]) + columns / 2
    ys = around.corner.imag + np.arange(costs.shape[0]) + rows / 2
    across, down = np.abs(xs - around.anchor.real), np.abs(ys - around.anchor.imag)[:, None]
    gap = np.sqrt(np.maximum(0, across - width / 2) ** 2 + np.maximum(0, down - height / 2) ** 2)
    # A label reads best squarely above, below or beside what it names.
    costs = costs + gap + 0.3 * np.minimum(across, 2 * down + 8)
    row, column = np.unravel_index(np.argmin(costs), costs.shape)
    box = Box(float(xs[column]) - width / 2, float(ys[row]) - height / 2, width, height)
    return float(costs[row, column]), box
