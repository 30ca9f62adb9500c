"""Small kits whose pieces can be told apart by their pixels."""

import numpy as np
from PIL import Image

from tests.paper import run, write

CORNER = (0, 0, 0)
"""The colour of a mark in the top left of every face, which shows which way up it is."""

FACE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<rect x="-9" y="-9" width="{{ width + 18 }}" height="{{ height + 18 }}" fill="COLOUR"/>
<rect x="{{ width * 0.2 }}" y="{{ height * 0.2 }}"
      width="{{ width * 0.15 }}" height="{{ height * 0.15 }}"/>
</svg>"""


def front_colour(n):
    return 200, 20 + 3 * n, 40


def back_colour(n):
    return 40, 20 + 3 * n, 200


def kit(folder, count, keys='kind = "card"', backs=None):
    """A piece in each of `count` colours. `backs` says which back a piece's number gets."""
    colours = [(front_colour(n), back_colour(backs(n) if backs else 0)) for n in range(count)]
    rows = [f"Piece,#{bytes(front).hex()},#{bytes(back).hex()}" for front, back in colours]
    component = f'name = "piece"\ntable = "pieces.csv"\nfront = "front.svg"\n{keys}\n'
    back = 'back = "back.svg"' if backs else ""
    files = {
        "kit.toml": f'format = 1\ntitle = "Sample"\n[[component]]\n{component}{back}\n',
        "pieces.csv": "\n".join(["title,obverse,reverse", *rows]),
        "front.svg": FACE.replace("COLOUR", "{{ obverse }}"),
        "back.svg": FACE.replace("COLOUR", "{{ reverse }}"),
    }
    return write(folder / "sample", files)


def exported(source, to, *arguments, out):
    """The command's result, which must be a success."""
    result = run("export", source, "--to", to, *arguments, "--out", out)
    assert result.exit_code == 0, result.output
    return result


def picture(file):
    with Image.open(file) as image:
        return image.copy()


def colour_at(image, x=0.5, y=0.5):
    """At shares of the width and height."""
    return image.getpixel((int(x * image.width), int(y * image.height)))[:3]


def marked(image):
    """The box (left, top, right, bottom) in pixels around a face's mark."""
    rows, columns = np.nonzero(np.asarray(image.convert("RGB")).max(axis=2) < 100)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
