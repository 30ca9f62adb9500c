"""Checks a PNG or JPEG file, and turns it the way up that its camera meant."""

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
        with warnings.catch_warnings(action="ignore"):
            picture: PIL.Image.Image = PIL.Image.open(BytesIO(data), formats=["PNG", "JPEG"])
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            picture.load()
            upright = picture.getexif().get(_EXIF_ORIENTATION, 1) == 1
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{name} is damaged, or is not an SVG, PNG or JPEG picture.") from None
    jpeg = picture.format != "PNG"
    if not upright or picture.mode not in ("RGB", "RGBA", "L") or "transparency" in picture.info:
        picture = PIL.ImageOps.exif_transpose(picture)
        if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
            picture = picture.point(lambda level: level / 256)
        file = BytesIO()
        picture.convert("RGB" if jpeg else "RGBA").save(file, "jpeg" if jpeg else "png", quality=95)
        data = file.getvalue()
    return Art(Image(data, "jpeg" if jpeg else "png", *picture.size), Box(0, 0, *picture.size))
