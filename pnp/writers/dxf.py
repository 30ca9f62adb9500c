"""Writes outlines as a DXF drawing of release 12, in millimetres."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.drawing.paths import Path
from pnp.units import Size
from pnp.writers.reuse import number

RED, BLUE, GREY = 1, 5, 8
"""AutoCAD's numbers for colours."""

_STEPS = 32
"""Straight lines to a curve. A circle of 200 mm then strays by 0.03 mm."""
_MILLIMETRES = 4

_Pairs = Iterator[tuple[int, object]]


class Layer(NamedTuple):
    name: str
    colour: int
    paths: Sequence[Path]


def write_dxf(size: Size, layers: Sequence[Layer]) -> bytes:
    """Return a drawing whose origin is the bottom left corner of a page of `size`."""
    return "".join(f"{code:>3}\r\n{value}\r\n" for code, value in _pairs(size, layers)).encode()


def _pairs(size: Size, layers: Sequence[Layer]) -> _Pairs:
    yield from [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    yield from [(9, "$INSUNITS"), (70, _MILLIMETRES), (0, "ENDSEC")]
    yield from [(0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LAYER"), (70, len(layers))]
    for layer in layers:
        yield from [(0, "LAYER"), (2, layer.name), (70, 0), (62, layer.colour), (6, "CONTINUOUS")]
    yield from [(0, "ENDTAB"), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for layer in layers:
        for part in (part for path in layer.paths for part in path.parts()):
            yield from _polyline(part, layer, size.height)
    yield from [(0, "ENDSEC"), (0, "EOF")]


def _polyline(path: Path, layer: Layer, height: float) -> _Pairs:
    closed, points = path.verbs[-1] == "Z", path.flattened(_STEPS)
    yield from [(0, "POLYLINE"), (8, layer.name), (62, layer.colour), (66, 1)]
    yield from [(10, 0), (20, 0), (30, 0), (70, int(closed))]
    for x, y in points[:-1] if closed and points[0] == points[-1] else points:
        yield from [(0, "VERTEX"), (8, layer.name), (10, number(x)), (20, number(height - y))]
    yield from [(0, "SEQEND"), (8, layer.name)]
