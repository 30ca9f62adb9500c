"""Turns shapes into PDF operators."""

from collections.abc import Callable
from functools import lru_cache

from pnp.drawing.bounds import node_bounds
from pnp.drawing.colours import Colour
from pnp.drawing.geometry import Box
from pnp.drawing.model import Node, Paint, Pattern, Shape, Stroke
from pnp.writers.pdf_objects import PdfFile
from pnp.writers.pdf_paints import gradient_fill, layer, masked, pattern_fill, see_through
from pnp.writers.pdf_paths import path_operators
from pnp.writers.reuse import number, numbers

_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def shape_operators(file: PdfFile, shape: Shape, draw: Callable[[Node], str]) -> str:
    """Return the operators that paint a shape. `draw` gives those of a pattern's tile."""
    if not shape.path:
        return ""
    path, fill, stroke = path_operators(shape.path), shape.fill, shape.stroke
    rule, inside, edge = "*" * shape.even_odd, "", ""
    if (shape.paint or (stroke and stroke.paint)) and (box := node_bounds(shape)):
        if shape.paint:
            flood = _flood(file, shape.paint, shape.path.extent(), draw)
            inside, fill = f"q {path} W{rule} n {flood} Q", None
        if stroke and stroke.paint:
            # Viewers draw a stroke's own pattern coarsely, or not at all, so it becomes a mask.
            mask = masked(file, f"1 1 1 RG {line_operators(stroke)} {path} S", box)
            edge = f"q {mask} {layer(file, _flood(file, stroke.paint, box, draw), box)} Q"
    plain = _plain(file, path, rule, fill, None if edge else stroke)
    return f"{inside} {plain} {edge}" if inside or edge else plain


def inked(file: PdfFile, operators: str, fill: float, stroke: float = 1) -> str:
    """Return operators with the opacities of their fills and strokes."""
    if fill == stroke == 1:
        return operators
    return f"q {see_through(file, fill, stroke)} {operators} Q"


@lru_cache(maxsize=1024)
def rgb(colour: Colour) -> str:
    return numbers((channel / 255 for channel in colour[:3]), 3)


def _flood(file: PdfFile, paint: Paint, box: Box, draw: Callable[[Node], str]) -> str:
    if isinstance(paint, Pattern):
        return pattern_fill(file, paint, draw(paint.tile), box)
    return gradient_fill(file, paint, box.grown(max(box.size) / 100))


def _plain(file: PdfFile, path: str, rule: str, fill: Colour | None, stroke: Stroke | None) -> str:
    if not (fill or stroke):
        return ""
    paints = [f"{rgb(fill)} rg"] if fill else []
    paints += [f"{rgb(stroke.colour)} RG {line_operators(stroke)}"] if stroke else []
    verb = ("B" if stroke else "f") + rule if fill else "S"
    opacities = fill.opacity if fill else 1, stroke.colour.opacity if stroke else 1
    operators = f"{' '.join(paints)} {path} {verb}"
    return inked(file, f"q {operators} Q" if stroke and stroke.dash else operators, *opacities)


@lru_cache(maxsize=1024)
def line_operators(stroke: Stroke) -> str:
    """Return the operators that set a stroke up. Any dashes must be undone after it, by `Q`."""
    # pdfium lengthens a dash of 0, which is how dots are drawn, to a tenth of a unit.
    stroke = stroke._replace(dash=tuple(max(step, 1e-4) for step in stroke.dash))
    ends = f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j"
    ends += f" {number(stroke.mitre)} M" * (stroke.join == "miter")
    dashes = f" [{numbers(stroke.dash)}] {number(stroke.dash_offset)} d" if stroke.dash else ""
    return f"{number(stroke.width)} w {ends}{dashes}"
