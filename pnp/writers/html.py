"""Writes a report as one HTML page, with its fonts, ornaments and pictures inside it."""

import marshal
import sys
from base64 import b64encode
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any

import jinja2
import uharfbuzz
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from pnp.bundled import DATA, TEMPLATES
from pnp.cache import cached
from pnp.drawing.fonts import DISPLAY, SANS, Font
from pnp.drawing.geometry import Box
from pnp.drawing.model import Art, Page
from pnp.units import Size

_CHARACTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…−")]
"""Of the fonts that are embedded. The browser finds any others for itself."""


def write_html(template: str, **values: object) -> str:
    """Fill in one of `templates/reports/`. Text is escaped, and floats are rounded to tenths."""
    fonts = {"display": font_address(DISPLAY.regular), "text": font_address(SANS.regular)}
    return _templates().get_template(template).render(values, art=_art, fonts=fonts)


def picture_address(picture: Image.Image) -> str:
    file = BytesIO()
    picture.save(file, "jpeg", quality=55)
    return _address("image/jpeg", file.getvalue())


def art_address(art: Art) -> str:
    """Return a picture as a data URL of SVG, with nothing of its file but the shapes."""
    from pnp.writers.svg import write_svg  # svgwrite is slow to load, and most reports need none

    size = Size(art.view.width, art.view.height)
    return svg_address(write_svg(Page(size, art.within(Box.of(size)))))


def svg_address(data: bytes) -> str:
    return _address("image/svg+xml", data)


class _CachingEnvironment(Environment):
    """Keeps compiled templates in the user's cache, since compiling takes longer than filling."""

    def compile(self, source: Any, *place: Any, **options: Any) -> Any:
        compile_afresh = partial(super().compile, source, *place, **options)
        own_code = Path(__file__).stat().st_mtime
        key = repr((source, place, options, own_code, jinja2.__version__, sys.version))
        return marshal.loads(cached("reports", key, lambda: marshal.dumps(compile_afresh())))


@cache
def _templates() -> Environment:
    return _CachingEnvironment(
        loader=FileSystemLoader(TEMPLATES / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 1) if isinstance(value, float) else value,
    )


def _art(name: str) -> str:
    return svg_address((DATA / "art" / name).read_bytes())


def font_address(font: Font, more_characters: str = "") -> str:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update([*_CHARACTERS, *map(ord, more_characters)])
    wanted.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"lnum", b"tnum"))
    subset = uharfbuzz.subset(uharfbuzz.Face(font.file.read_bytes()), wanted)
    return _address("font/ttf", subset.blob.data)


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
