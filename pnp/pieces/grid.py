"""Where the cells of a board's grid, or the spaces of a track, lie. Templates draw them."""

from math import sqrt
from typing import Any, Literal

from pnp.drawing.geometry import Box, fit_into
from pnp.pieces.model import outline

Cells = Literal["square", "hex"]


def lay_grid(field: Box, columns: int, rows: int, kind: Cells) -> list[dict[str, Any]]:
    """Regular cells, row by row, as large as fits the field and centred in it."""
    hexes = kind == "hex"
    height = 2 / sqrt(3) if hexes else 1
    pitch, indent = (0.75 * height, 0.5) if hexes else (1, 0)
    whole = Box(0, 0, columns + indent * (rows > 1), height + pitch * (rows - 1))
    place = fit_into(field, whole)
    return [
        _cell(place.bounds(Box(column + indent * (row % 2), row * pitch, 1, height)), kind)
        | {"column": column + 1, "row": row + 1, "name": cell_name(column, row)}
        for row in range(rows)
        for column in range(columns)
    ]


def cell_name(column: int, row: int) -> str:
    """A1, B1 … Z1, AA1 …, as in a spreadsheet, for a column and row counted from 0."""
    return f"{column_letters(column)}{row + 1}"


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _cell(box: Box, kind: Cells) -> dict[str, Any]:
    corners = outline(kind, box.size).points()
    points = " ".join(f"{box.x + x:.3f},{box.y + y:.3f}" for x, y in corners)
    return {"x": box.centre[0], "y": box.centre[1], "size": box.width, "points": points}
