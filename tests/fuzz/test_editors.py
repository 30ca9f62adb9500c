"""SVG as Inkscape, Illustrator, Figma and cairo write it is drawn right, or else reported."""

from io import BytesIO

import pytest
import resvg_py
from PIL import Image

from pnp.drawing.fonts import SANS, SERIF
from tests.drawing.test_svg import art_of, flaws, rendered
from tests.paper import difference, svg

FONTS = [str(font.file) for font in (SANS.regular, SANS.bold, SERIF.regular)]
TYPE = 'font-family="Alegreya Sans" font-size="14"'
DOT = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 2'%3E"
DOT += "%3Crect width='4' height='2'/%3E%3C/svg%3E"

DRAWN = {
    "tspans of their own size": """<text font-family="Cardo" font-size="12" x="50" y="40"
        text-anchor="middle">HE <tspan font-size="24">MO<tspan
        font-family="Alegreya Sans">E</tspan></tspan> HE</text>""",
    "steps": f'<text {TYPE} x="5" y="40">HE<tspan dx="9" dy="20">MO</tspan>HE</text>',
    "nested lines": f"""<text {TYPE}><tspan><tspan x="5" y="30">HOME</tspan><tspan
        x="30" y="70">HOME</tspan><tspan display="none">NO</tspan></tspan></text>""",
    "percentages": f'<text {TYPE} x="50%" y="80%">HOME</text>',
    "switch": """<switch><foreignObject requiredExtensions="ai" width="1" height="1"/>
        <circle cx="30" cy="30" r="20"/><circle cx="70" cy="70" r="20"/></switch>""",
    "glyph symbols": """<symbol id="g" overflow="visible"><path d="M0 0V-40H30z"/></symbol>
        <use xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#g" x="20" y="60"/>""",
    "one side of a picture": f'<image x="10" y="10" width="60" href="{DOT}"/>',
    "comments": '<circle cx="50" cy="50" r="40" style="fill: red /* or blue; fill: blue */"/>',
    "empty clip": """<clipPath id="k"/><circle cx="30" cy="30" r="20"/>
        <circle cx="70" cy="70" r="20" clip-path="url(#k)"/>""",
}
# Where resvg reads less than a browser, it is given the plain equivalent.
SAME = {
    "font shorthand": (
        """<style>text { font: bold 30px/1.2 "Alegreya Sans" }</style><text y="40">HOME</text>
        <text y="80" font-size="9" style="font-size: 14px">HOME</text>""",
        f"""<g {TYPE} font-weight="bold"><text y="40" font-size="30">HOME</text>
        <text y="80">HOME</text></g>""",
    ),
    "rgb": ('<circle r="80" fill="rgb(0 128 255 / 0.5)"/>', '<circle r="80" fill="#0080ff80"/>'),
    "wide gamut": (
        '<circle r="80" style="fill:#f00;fill:color(display-p3 1 0 0)"/>',
        '<circle r="80" fill="red"/>',
    ),
}


@pytest.mark.parametrize("name", [*DRAWN, *SAME])
def test_it_looks_as_it_does_in_resvg(name, tmp_path):
    body, plain = SAME.get(name) or (DRAWN[name], DRAWN[name])
    png = resvg_py.svg_to_bytes(
        svg(plain, 100, 100),
        background="white",
        width=400,
        height=400,
        font_files=FONTS,
        skip_system_fonts=True,
    )
    art, reference = art_of(tmp_path, body), Image.open(BytesIO(bytes(png)))
    assert not flaws(art)
    assert (
        difference(rendered(art), reference)
        < difference(Image.new("RGB", (400, 400), "white"), reference) / 5
    )


def test_a_gradient_that_fades_out_does_not_hide_what_is_under_it(tmp_path):
    fade = '<linearGradient id="g"><stop/><stop offset="1" stop-opacity="0"/></linearGradient>'
    art = art_of(tmp_path, f'{fade}<rect width="100" height="100" fill="url(#g)"/>')
    assert rendered(art).getpixel((200, 200))[0] == pytest.approx(128, abs=3)


HOLED = '<clipPath id="k"><path clip-rule="evenodd" d="M0 0h9v9H0zM3 3h3v3H3z"/></clipPath>'
REPORTED = {
    "clip-rule": f'{HOLED}<circle r="9" clip-path="url(#k)"/>',
    "itself clipped": '<clipPath id="k" clip-path="url(#j)"/><circle r="9" clip-path="url(#k)"/>',
    "text-decoration": '<text>a<tspan text-decoration="underline">b</tspan></text>',
    "baseline-shift": '<text>a<tspan style="baseline-shift:super">b</tspan></text>',
    "mix-blend-mode": '<g style="mix-blend-mode:multiply"/>',
    "one by one": '<text x="1 5 9">abc</text>',
    "one font and size": '<text data-box="0 0 90 90">a <tspan font-size="9">b</tspan></text>',
    "stroke of its own": '<text><tspan stroke="red">b</tspan></text>',
    "prints solid": f'<image opacity="0.2" href="{DOT}"/>',
    "percentage": '<circle r="9" stroke="red" stroke-width="5%"/>',
    "not a colour": '<circle r="9" fill="rgb(1, 2)"/>',
    "expected a transform": f'<g transform="{"scale(1)   " * 40}x"/>',
}


@pytest.mark.parametrize("named", REPORTED)
def test_what_is_not_drawn_is_named(named, tmp_path):
    assert any(named in message for message in flaws(art_of(tmp_path, REPORTED[named])))


def test_the_defaults_that_inkscape_spells_out_raise_no_warning(tmp_path):
    style = (
        "font-variant:normal;word-spacing:0px;text-decoration:none;baseline-shift:baseline;"
        "writing-mode:lr-tb;mix-blend-mode:normal;stroke-dashoffset:0;marker:none;line-height: "
    )
    assert not flaws(art_of(tmp_path, f'<text letter-spacing=" " style="{style}">a</text>'))
