"""Each sheet and each piece as PNG."""

from pnp.exports import Files, Request
from pnp.exports.pictures import pictures
from pnp.writers.pdf import write_pdf
from pnp.writers.png import encode_png, rasterise

DPI = 300


def files(request: Request) -> Files:
    named = dict(pictures(request.edition))
    pdf = write_pdf(list(named.values()), request.edition.kit.title)
    for name, picture in zip(named, rasterise(pdf, DPI), strict=True):
        request.progress(f"Writing {name}.png")
        yield f"{name}.png", encode_png(picture, DPI)
