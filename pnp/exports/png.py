"""Each sheet and each piece as PNG."""

from collections.abc import Iterable
from itertools import groupby
from math import floor, sqrt

from pnp.drawing.model import Page
from pnp.exports import Files, Request
from pnp.exports.pictures import piece_pictures, sheet_pictures
from pnp.exports.raster import png_files
from pnp.units import INCH

DPI = 300

_MOST_PIXELS = 50_000_000
"""A board of 600 mm square. One of 2 m would take gigabytes."""


def files(request: Request) -> Files:
    yield from _drawn(sheet_pictures(request.edition), request, clear=False)
    yield from _drawn(piece_pictures(request.edition), request, clear=True)


def _drawn(pages: Iterable[tuple[str, Page]], request: Request, clear: bool) -> Files:
    for size, alike in groupby(pages, lambda named: named[1].size):
        most_per_mm = sqrt(_MOST_PIXELS / (size.width * size.height))
        dpi = min(DPI, floor(most_per_mm * INCH))
        if dpi < DPI:
            request.warnings.append(f"{size} is too large for {DPI} dpi, and is drawn at {dpi}.")
        yield from png_files(alike, dpi, request.progress, clear=clear)
