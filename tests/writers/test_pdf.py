import unicodedata
from io import BytesIO

import pypdf
import pytest
import resvg_py
from PIL import Image

from pnp.drawing.colours import BLACK
from pnp.drawing.fonts import DISPLAY, SANS, SERIF
from pnp.drawing.geometry import translate
from pnp.drawing.model import Group, Page, Shape
from pnp.drawing.paths import circle
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line
from pnp.units import Size
from pnp.writers.pdf import write_pdf
from pnp.writers.png import rasterise
from pnp.writers.svg import write_svg
from tests.paper import difference

SIZE = Size(152.4, 25.4)
LINE = "AVATAR (Łódź) 1007 \\ Ωμέγα Привет <b>&"


def text_of(pdf):
    return pypdf.PdfReader(BytesIO(pdf)).pages[0].extract_text()


@pytest.mark.parametrize("family", [SANS, SERIF, DISPLAY])
@pytest.mark.parametrize("text", [LINE, "ẹ́ а́ stacked accents"])
def test_embedded_text_lies_on_its_own_outlines(family, text):
    page = Page(SIZE, text_line(text, 3, 15, TextStyle(6, family, tracking=0.03)))
    png = resvg_py.svg_to_bytes(
        write_svg(page).decode(), background="white", dpi=300, skip_system_fonts=True
    )
    outlines, real = Image.open(BytesIO(bytes(png))), next(rasterise(write_pdf([page], ""), 300))
    blank = Image.new("RGB", real.size, "white")
    assert difference(real, outlines) < 0.25 * difference(blank, outlines)


def test_text_can_be_searched():
    page = Page(SIZE, text_line(LINE, 3, 15, TextStyle(6)))
    assert text_of(write_pdf([page], "")).strip() == LINE
    assert "&lt;b&gt;&amp;" in write_svg(page).decode()


def test_more_characters_than_one_subset_holds():
    letters = sorted(c for c in SANS.regular.characters if c.isalpha() and c < "\u0500")
    letters = [c for c in letters if unicodedata.is_normalized("NFC", c)][:600]
    page = Page(Size(2000, 20), text_line("".join(letters), 3, 15, TextStyle(3)))
    assert set(text_of(write_pdf([page], ""))) >= set(letters)


def test_repeated_art_is_stored_once():
    dots = Group(tuple(Shape(circle(n * 0.37 % 9, n * 0.73 % 9, 0.1), BLACK) for n in range(300)))
    one, many = (
        Page(SIZE, Group(tuple(Group((dots,), translate(n, 0)) for n in range(copies))))
        for copies in (1, 90)
    )
    assert len(write_pdf([many], "")) < 1.3 * len(write_pdf([one], ""))
    assert len(write_svg(many)) < 1.3 * len(write_svg(one))
