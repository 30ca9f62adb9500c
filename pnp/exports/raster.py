"""Turns pages into PNG files a few at a time, so that a large deck needs no more memory."""

from collections.abc import Iterable
from itertools import islice

from pnp.drawing.model import Page
from pnp.exports import Files
from pnp.progress import Progress
from pnp.writers.pdf import write_pdf
from pnp.writers.png import encode_png, rasterise

_BATCH = 24
"""Pages to a PDF. They share its fonts, which take longer to embed than a card takes to draw."""


def png_files(
    pages: Iterable[tuple[str, Page]], dpi: float, progress: Progress, *, clear: bool = False
) -> Files:
    """With `clear`, a picture is transparent where nothing is drawn."""
    waiting = iter(pages)
    while batch := dict(islice(waiting, _BATCH)):
        pictures = rasterise(write_pdf(list(batch.values()), ""), dpi, clear=clear)
        for name, picture in zip(batch, pictures, strict=True):
            progress(f"Writing {name}.png")
            yield f"{name}.png", encode_png(picture, dpi)
