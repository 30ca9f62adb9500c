"""Checks a PNG or JPEG file, and turns it the way up that its camera meant."""

import struct
import warnings
from io import BytesIO

from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Image
from pnp.errors import InputError

MAX_PIXELS = 64_000_000

_EXIF_ORIENTATION = 0x0112


def read_bitmap(data: bytes, name: str) -> Art:
    import PIL.Image
    import PIL.ImageOps

    too_large = InputError(f"{name} has more than {MAX_PIXELS // 10**6} million pixels.")
    try:
        with warnings.catch_warnings(record=True, action="always") as complaints:
            picture: PIL.Image.Image = PIL.Image.open(BytesIO(data), formats=["PNG", "JPEG"])
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            picture.load()
            jpeg, upright = (
                picture.format != "PNG",
                picture.getexif().get(_EXIF_ORIENTATION, 1) == 1,
            )
            picture = picture if upright else PIL.ImageOps.exif_transpose(picture)
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):
        raise InputError(f"{name} is damaged, or is not an SVG, PNG or JPEG picture.") from None
    plain = picture.mode in ("RGB", "RGBA", "L") and "transparency" not in picture.info
    if complaints or not upright or not plain:  # saved afresh, it also loses any damaged notes
        if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
            picture = picture.point(lambda level: level / 256)
        file = BytesIO()
        picture.convert("RGB" if jpeg else "RGBA").save(file, "jpeg" if jpeg else "png", quality=95)
        data = file.getvalue()
    return Art(Image(data, "jpeg" if jpeg else "png", *picture.size), Box(0, 0, *picture.size))
