"""Each sheet and each piece as SVG."""

from pnp.exports import Files, Request
from pnp.exports.pictures import pictures
from pnp.writers.svg import write_svg


def files(request: Request) -> Files:
    for name, page in pictures(request.edition):
        request.progress(f"Writing {name}.svg")
        yield f"{name}.svg", write_svg(page)
