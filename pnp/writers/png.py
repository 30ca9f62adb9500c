"""Writes PNG by rendering the PDF with pdfium, so that the two cannot disagree."""

import struct
from collections.abc import Iterator
from io import BytesIO
from itertools import starmap

import pypdfium2
from PIL import Image

from pnp.units import INCH

_TRUE_COLOUR = 2


def rasterise(pdf: bytes, dpi: float, *, clear: bool = False) -> Iterator[Image.Image]:
    """Yield each page as a picture whose size is the nearest whole number of pixels.

    Where nothing is drawn it is white or, with `clear`, transparent.
    """
    channels = pypdfium2.raw.FPDFBitmap_BGRA if clear else pypdfium2.raw.FPDFBitmap_BGR
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            width, height = (max(1, round(points * dpi / 72)) for points in page.get_size())
            bitmap = pypdfium2.PdfBitmap.new_native(width, height, channels)
            bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, width, height)
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            yield bitmap.to_pil()
            page.close()


def encode_png(picture: Image.Image, dpi: float) -> bytes:
    file = BytesIO()
    picture.save(file, "png", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def encode_line_art(picture: Image.Image, dpi: float) -> bytes:
    """Return an RGB picture of flat colours and lines as PNG.

    Pillow always filters the rows, which makes such a file both larger and slower to write.
    """

    from isal.isal_zlib import compressobj, crc32

    def chunk(kind: bytes, data: bytes) -> bytes:
        return b"".join([len(data).to_bytes(4), kind, data, crc32(kind + data).to_bytes(4)])

    # Each row starts with a zero, for "no filter", which the padding of the row before supplies.
    rows = memoryview(picture.tobytes("raw", "RGB", 3 * picture.width + 1))[:-1]
    packer = compressobj(2)
    per_metre = round(dpi * 1000 / INCH)
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *picture.size, 8, _TRUE_COLOUR),
        b"pHYs": struct.pack(">2IB", per_metre, per_metre, 1),
        b"IDAT": packer.compress(b"\0") + packer.compress(rows) + packer.flush(),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(starmap(chunk, chunks.items()))


def write_png(pdf: bytes, dpi: float) -> bytes:
    """Return the only page of a PDF as a PNG file."""
    (picture,) = rasterise(pdf, dpi)
    return encode_png(picture, dpi)
