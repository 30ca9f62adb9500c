"""Each sheet and each piece as SVG."""

from itertools import chain

from pnp.exports import Files, Request
from pnp.exports.pictures import piece_pictures, sheet_pictures
from pnp.writers.svg import write_svg


def files(request: Request) -> Files:
    for name, page in chain(sheet_pictures(request.edition), piece_pictures(request.edition)):
        request.progress(f"Writing {name}.svg")
        yield f"{name}.svg", write_svg(page)
