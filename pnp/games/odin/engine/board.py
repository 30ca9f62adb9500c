"""The map: where the tiles lie, and the moves between them."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from pnp.games.odin.engine.piecepack import ARMS, BLANK, CROWNS, MOONS, SUNS, Art, Tile

Cell = tuple[int, int]
"""A place for a tile: columns to the right of the start, and rows below it."""


class Board(Struct, frozen=True, eq=False):
    cells: Mapping[Tile, Cell]
    tiles: Mapping[Cell, Tile]
    moves: Mapping[Tile, tuple[Tile, ...]]
    """From each tile, the steps across a side and the leaps along its suit."""

    def with_tile(self, tile: Tile, cell: Cell) -> "Board":
        linked = [self.tiles[side] for side in sides(cell) if side in self.tiles]
        for other in leaps(tile):
            if other in self.cells and other not in linked:
                linked.append(other)
        moves = {**self.moves, tile: tuple(linked)}
        for other in linked:
            moves[other] += (tile,)
        return Board({**self.cells, tile: cell}, {**self.tiles, cell: tile}, moves)

    def alike(self, tile: Tile) -> list[Tile]:
        """Return the other tiles of the same number, to which Supreme Magic can cross."""
        number = tile.number
        return [other for other in self.cells if other.number == number and other != tile]

    def adjacent(self, one: Tile, other: Tile) -> bool:
        return cells_apart(self.cells[one], self.cells[other]) == 1

    def places_beside(self, tile: Tile) -> list[Cell]:
        """Return a tile's free sides, or else the nearest free cells that touch the map."""
        cell = self.cells[tile]
        if free := [side for side in sides(cell) if side not in self.tiles]:
            return free
        rim = sorted({side for taken in self.tiles for side in sides(taken)} - self.tiles.keys())
        nearest = min(cells_apart(cell, place) for place in rim)
        return [place for place in rim if cells_apart(cell, place) == nearest]

    def distances(self, source: Tile, home: Art | None = None) -> dict[Tile, int]:
        """Return the fewest moves to each tile for the Quester, or for a native of `home`."""
        found = {source: 0}
        queue = [source]
        for tile in queue:
            for onward in self.moves[tile]:
                if onward not in found and (home is None or open_to(home, onward)):
                    found[onward] = found[tile] + 1
                    queue.append(onward)
        return found

    def heading(self, source: Tile, target: Tile) -> Cell | None:
        """Return one step of the line between two tiles, if they share a row or a column."""
        (x, y), (to_x, to_y) = self.cells[source], self.cells[target]
        if (x == to_x) == (y == to_y):
            return None
        return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)

    def beyond(self, tile: Tile, heading: Cell) -> Tile | None:
        x, y = self.cells[tile]
        return self.tiles.get((x + heading[0], y + heading[1]))


@cache
def opening_square() -> Board:
    board = Board({}, {}, {})
    for suit, cell in {ARMS: (0, 0), MOONS: (1, 0), SUNS: (0, 1), CROWNS: (1, 1)}.items():
        board = board.with_tile(Tile(suit, BLANK), cell)
    return board


def open_to(home: Art, tile: Tile) -> bool:
    """Return whether a native of this world may set foot on the tile."""
    return tile.suit == home or tile.number == BLANK


@cache
def leaps(tile: Tile) -> tuple[Tile, Tile]:
    """Return the tiles before and after one in its suit."""
    return tile.predecessor, tile.successor


@cache
def sides(cell: Cell) -> tuple[Cell, ...]:
    """Return the four neighbouring cells, clockwise from the top."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def cells_apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
