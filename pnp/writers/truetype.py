"""Writes outlines as the smallest TrueType font that a PDF can embed.

Whatever a font was (PostScript curves, a variable font, a thickened one), every viewer and
printer then gets the one kind that all of them know, and that allows outlines to overlap.
"""

import struct
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from math import ceil
from operator import sub
from typing import NamedTuple

from pnp.drawing.geometry import Point
from pnp.drawing.typesetting.font import Contours

EM = 2000

_VERSION, _MAGIC, _LONG_OFFSETS = 0x10000, 0x5F0F3CF5, 1
_TOLERANCE = 0.0003
"""In ems, how far a quadratic curve may stray from the cubic one that it stands for."""
_LEAST, _MOST = -8000, 24000
"""Coordinates, and the steps between them, must fit in 16 bits."""
_ON_CURVE = str.maketrans({"L": "\1", "Q": "\0\1"})
"""The flags of a line's point, and of a curve's two."""


class Outline(NamedTuple):
    """A glyph as TrueType stores it."""

    record: bytes
    box: tuple[int, int, int, int]
    points: int
    contours: int


def outline_of(contours: Contours) -> Outline:
    verbs, points = _without_cubics(contours) if "C" in contours.verbs else contours
    if not points:
        return Outline(b"", (0, 0, 0, 0), 0, 0)
    flags = [f"L{part}".translate(_ON_CURVE).encode() for part in verbs.split("M")[1:]]
    on_curve, ends = b"".join(flags), [count - 1 for count in accumulate(map(len, flags))]
    xs = _clamped([round(x * EM) for x, _ in points])
    ys = _clamped([round(-y * EM) for _, y in points])
    box = min(xs), min(ys), max(xs), max(ys)
    moves = [*map(sub, xs, [0, *xs]), *map(sub, ys, [0, *ys])]
    head = struct.pack(f">5h{len(ends)}HH", len(ends), *box, *ends, 0)
    record = _padded(head + on_curve + struct.pack(f">{len(moves)}h", *moves))
    return Outline(record, box, len(points), len(ends))


def truetype(glyphs: Sequence[tuple[Outline, float]]) -> tuple[bytes, list[int]]:
    """Return a font of glyphs, each with its advance in ems, and the box round them all."""
    records, boxes, sizes, runs = zip(*[outline for outline, _ in glyphs], strict=True)
    box = [pick(box[n] for box in boxes) for n, pick in enumerate((min, min, max, max))]
    advances = [min(max(0, round(advance * EM)), _MOST) for _, advance in glyphs]
    points, contours, count = max(sizes), max(runs), len(glyphs)
    metrics = [n for advance, own in zip(advances, boxes, strict=True) for n in (advance, own[0])]
    line = box[3], box[1], 0, max(advances)
    tables = {
        b"glyf": b"".join(records),
        b"head": struct.pack(">I8xIHH16x4h4xhh2x", _VERSION, _MAGIC, 3, EM, *box, 2, _LONG_OFFSETS),
        b"hhea": struct.pack(">I3hH6xh14xH", _VERSION, *line, 1, count),
        b"hmtx": struct.pack(f">{2 * count}h", *metrics),
        b"loca": struct.pack(f">{count + 1}I", *accumulate(map(len, records), initial=0)),
        b"maxp": struct.pack(">I3H4xH16x", _VERSION, count, points, contours, 1),
    }
    return _file(tables), box


def _without_cubics(contours: Contours) -> Contours:
    verbs, points = [], []
    for verb, controls in contours.steps():
        curves = _quadratics(*controls) if verb == "C" else []
        verbs.append("Q" * len(curves) or verb)
        points += [*chain(*curves)] or controls[1:]
    return Contours("".join(verbs), points)


def _clamped(units: list[int]) -> list[int]:
    fits = min(units) >= _LEAST and max(units) <= _MOST
    return units if fits else [min(max(n, _LEAST), _MOST) for n in units]


def _quadratics(*controls: Point) -> list[tuple[Point, Point]]:
    """Cut a cubic curve into as many quadratic ones as it takes."""
    a, b, c, d = (complex(*point) for point in controls)
    error = abs(d - 3 * c + 3 * b - a) * 3**0.5 / 36
    count = min(16, max(1, ceil((error / _TOLERANCE) ** (1 / 3))))
    places = [n / count for n in range(count + 1)]
    ends = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in places]
    speeds = [
        3 * ((1 - t) ** 2 * (b - a) + 2 * t * (1 - t) * (c - b) + t * t * (d - c)) for t in places
    ]
    curves = []
    for (start, leaving), (end, arriving) in pairwise(zip(ends, speeds, strict=True)):
        handle = (start + end) / 2 + (leaving - arriving) / (4 * count)
        curves.append(((handle.real, handle.imag), (end.real, end.imag)))
    return curves


def _file(tables: dict[bytes, bytes]) -> bytes:
    directory = struct.pack(">I4H", _VERSION, len(tables), 64, 2, 16 * len(tables) - 64)
    offset, body = 12 + 16 * len(tables), b""
    for tag, table in tables.items():
        data = _padded(table)
        checksum = sum(struct.unpack(f">{len(data) // 4}I", data)) % (1 << 32)
        directory += struct.pack(">4sIII", tag, checksum, offset + len(body), len(table))
        body += data
    return directory + body


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)
