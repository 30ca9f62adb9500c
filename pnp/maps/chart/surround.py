"""What surrounds a recipe's map: the frame, a grid's coordinates, the title and the scale."""

import numpy as np

from pnp.drawing.fonts import DISPLAY
from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Node, Shape, Stroke, group
from pnp.drawing.paths import joined, rectangle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_box, text_line, text_width
from pnp.maps.chart.frames import BLEED, graded_frame, meander_frame, ruled_frame
from pnp.maps.chart.inks import with_role
from pnp.maps.chart.legend import draw_legend
from pnp.maps.chart.looks import Looks
from pnp.maps.chart.scene import Scene
from pnp.maps.chart.theme import worded
from pnp.maps.recipes.grid import column_letters

BORDER = 0.48
"""The share of the frame's width that its ornament takes. Coordinates have the rest."""


def draw_surround(scene: Scene, looks: Looks, title: str) -> Group:
    """Return all of the board but the playing area, which it leaves open."""
    board, window, inks = Box.of(scene.map.size), scene.window, scene.theme.inks
    width, kind = window.x, scene.theme.style.frame
    gap = (1 - BORDER) * width
    key = Box(window.x, window.bottom + gap, window.width, board.bottom - window.bottom - width)
    key = key._replace(height=key.height - 0.35 * gap)
    corner = 0.4 * width if kind == "plain" else 0
    mat = joined([rectangle(board.grown(BLEED)), rectangle(window, corner)])
    nodes: list[Node] = [Shape(mat, inks.frame if kind == "plain" else inks.paper, even_odd=True)]
    if kind == "plain":
        key = key._replace(height=key.height - 0.35 * gap)
        nodes.append(Shape(rectangle(key, corner), inks.paper))
    else:
        border = {"meander": meander_frame, "graded": graded_frame, "ruled": ruled_frame}[kind]
        nodes.append(border(board, BORDER * width, inks))
        nodes.append(Shape(rectangle(window), stroke=Stroke(inks.ink, 0.05 * width)))
    heading = key._replace(width=_heading_width(scene, key))
    legend = Box(heading.right, key.y, key.width - heading.width, key.height)
    words = heading.grown(-0.06 * key.height)._replace(width=heading.width - 0.24 * key.height)
    rule = Box(heading.right, key.y + 0.12 * key.height, 0.025 * width, 0.76 * key.height)
    return group(
        [
            *nodes,
            *_coordinates(scene, gap),
            *_heading(scene, title, words),
            Shape(rectangle(rule), inks.faded(inks.ink, inks.paper, 0.5)),
            draw_legend(scene, looks, legend.grown(-0.04 * key.height)),
        ]
    )


def _coordinates(scene: Scene, gap: float) -> list[Node]:
    """Return the columns' letters above and below the map, and the rows' numbers beside it."""
    cells, window, theme = scene.map.cells, scene.window, scene.theme
    if not cells or not scene.map.recipe.grid.coordinates:
        return []
    ground = theme.inks.frame if theme.style.frame == "plain" else theme.inks.paper
    dark, light = sorted((theme.inks.ink, theme.inks.paper), key=lambda c: c.lightness)
    colour = with_role(light if ground.lightness < 0.55 else dark, "ink")
    style = TextStyle(0.72 * gap, theme.text_font, colour, align="middle")
    columns, rows = max(cell.column for cell in cells), max(cell.row for cell in cells)
    fitting = min(
        0.75 * scene.pitch * scene.zoom / text_width("W" * len(column_letters(columns)), style),
        0.85 * gap / text_width(str(rows + 1), style),
    )
    style = style.replace(size=style.size * min(1, fitting))
    nodes: list[Node] = []
    for cell in cells:
        x, y = window.x + scene.zoom * cell.centre.real, window.y + scene.zoom * cell.centre.imag
        letters, number = column_letters(cell.column), str(cell.row + 1)
        for is_edge, text, across, down in (
            (cell.row == 0, letters, x, window.y - gap / 2),
            (cell.row == rows, letters, x, window.bottom + gap / 2),
            (cell.column == 0, number, window.x - gap / 2, y),
            (cell.column == columns, number, window.right + gap / 2, y),
        ):
            if is_edge:
                nodes.append(text_line(text, across, down + 0.28 * style.size, style))
    return nodes


def _heading_width(scene: Scene, key: Box) -> float:
    usual = min(0.3 * key.width, 3.9 * key.height)
    grid = scene.map.recipe.grid
    ruler = grid.step + 0.3 * key.height
    return max(usual, ruler) if grid.kind == "ruler" and ruler < 0.45 * key.width else usual


def _heading(scene: Scene, title: str, box: Box) -> list[Node]:
    map_, theme, high = scene.map, scene.theme, box.height
    words, inks = theme.words, theme.inks
    name = map_.name or ""
    facts = [name] if title and name else []
    facts += [worded(words.players, map_.players)] if map_.players else []
    facts += [] if map_.seed is None else [worded(words.seed, map_.seed)]
    large = TextStyle(
        0.36 * high,
        theme.heading_font,
        inks.title_ink,
        bold=theme.heading_font is not DISPLAY,  # which has only one weight
        align="middle",
        leading=1,
        tracking=0.07,
    )
    small = TextStyle(
        0.16 * high, theme.text_font, inks.ink, italic=True, align="middle", leading=1
    )

    def line(text: str, top: float, bottom: float, style: TextStyle) -> Group:
        within = Box(box.x, box.y + top * high, box.width, (bottom - top) * high)
        return text_box(text, within, style, smallest=1.2, vertical="middle")

    return [
        line((title or name or map_.recipe.name.replace("-", " ")).upper(), 0, 0.46, large),
        line(" · ".join(facts), 0.47, 0.65, small),
        *_scale_bar(scene, Box(box.x, box.y + 0.73 * high, box.width, 0.055 * high)),
        line(_scale_words(scene), 0.83, 1, small.replace(size=0.135 * high, italic=False)),
    ]


def _scale_words(scene: Scene) -> str:
    grid, words = scene.map.recipe.grid, scene.theme.words
    if grid.kind == "ruler":
        return f"{worded(words.move, f'{grid.step:g}')} · {worded(words.ship, f'{grid.ship:g}')}"
    if grid.has_cells:
        return worded(words.cell, f"{grid.cell:g}")
    return worded(words.lane, f"{grid.step:g}")


def _scale_bar(scene: Scene, room: Box) -> list[Node]:
    """Return a bar of whole cells, steps or moves at their true length, if one has room."""
    grid, inks = scene.map.recipe.grid, scene.theme.inks
    step = grid.cell if grid.has_cells else grid.step
    count = min(5, int(room.width / step))
    if not count:
        return []
    bar = Box(room.centre[0] - count * step / 2, room.y, count * step, room.height)
    half = bar.height / 2
    lefts = bar.x + step * np.arange(count)
    dark = (Box(x, bar.y + half * (n % 2), step, half) for n, x in enumerate(lefts.tolist()))
    ticks = (Box(x - 0.08, bar.y - half, 0.16, 3 * half) for x in [*lefts.tolist(), bar.right])
    return [
        Shape(rectangle(bar), inks.highlight, Stroke(inks.ink, 0.15)),
        Shape(joined(map(rectangle, [*dark, *ticks])), with_role(inks.ink, "vital")),
    ]
