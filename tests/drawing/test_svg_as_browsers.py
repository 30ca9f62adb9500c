"""Rare and faulty SVG is drawn as its plain equivalent is, and what varies by viewer is named."""

import numpy as np
import pytest

from pnp.drawing.fonts import SANS
from pnp.drawing.model import FilterStep
from pnp.faces.preflight import Inspector
from pnp.writers.filter_bitmaps import for_pixels
from pnp.writers.png import rasterise
from tests.drawing.lettered import Card, attempt
from tests.drawing.made_fonts import bars
from tests.drawing.test_effects import BOX, FADE, pdf_of, placed
from tests.drawing.test_svg import art_of, flaws
from tests.paper import svg, write

FILLED = '<rect width="100" height="100" fill='
FULL = f'{FILLED}"teal"'
ACROSS = '<linearGradient id="u" href="#g" gradientUnits="userSpaceOnUse" x1="10" x2="90"/>'
STEP = '<stop offset=".7" stop-color="gold"/><stop offset=".7" stop-color="navy"/>'
TEXT = '<text x="5" y="50" font-size="30"'
LINE = '<path id="p" d="M5 50h50"/>'
FONT = SANS.regular

SAME = {
    "lengths in the font's units": (
        '<rect width="2ic" height="2em" font-size="30"/>',
        '<rect width="60" height="60"/>',
    ),
    "circle as a clip": (
        f'{FULL} style="clip-path:circle(30% at left 40px)"/>',
        '<circle cy="40" r="30" fill="teal"/>',
    ),
    "ellipse as a clip, which takes in the stroke": (
        f'{BOX} stroke="crimson" stroke-width="20" clip-path="ellipse(50% 20px)"/>',
        '<ellipse cx="45" cy="45" rx="35" ry="20" fill="crimson"/>',
    ),
    "inset as a clip": (
        f'{FULL} clip-path="inset(10% 20px 30px round 9px)"/>',
        '<rect x="20" y="10" width="60" height="60" rx="9" fill="teal"/>',
    ),
    "polygon as a clip": (
        f'{BOX} clip-path="polygon(0 0, 100% 0, 0 100%) fill-box"/>',
        '<path d="M20 20h50L20 70z" fill="crimson"/>',
    ),
    "context-fill is fitted to the whole clone": (
        f"""{FADE}<defs><g id="two" fill="context-fill"><rect x="10" width="30" height="90"/>
        <rect width="30" height="90" transform="translate(60)"/></g></defs>
        <use href="#two" fill="url(#g)"/>""",
        f'{FADE}<path d="M10 0h30v90H10zM60 0h30v90H60z" fill="url(#g)"/>',
    ),
    "context-stroke is fitted to the marked path": (
        f"""{FADE}{ACROSS}<marker id="m" overflow="inherit" markerUnits="userSpaceOnUse">
        <circle r="20" fill="context-stroke"/></marker>
        <path d="M69 50h1" stroke="url(#u)" marker-end="url(#m)"/>""",
        f'{FADE}{ACROSS}<circle cx="70" cy="50" r="20" fill="url(#u)"/>',
    ),
    "sudden change in a linear gradient": (
        f'<linearGradient id="s">{STEP}</linearGradient>{FILLED}"url(#s)" opacity=".5"/>',
        f'<g opacity=".5">{FILLED}"navy"/><rect width="70" height="100" fill="gold"/></g>',
    ),
    "sudden change in a radial gradient": (
        f'<radialGradient id="s">{STEP}</radialGradient>{FILLED}"url(#s)"/>',
        f'{FILLED}"navy"/><circle cx="50" cy="50" r="35" fill="gold"/>',
    ),
    "mask in linear light": (
        f"""<mask id="m" color-interpolation="linearRGB">{FILLED}"#808080"/></mask>
        {BOX} mask="url(#m)"/>""",
        f'{BOX} opacity=".22"/>',
    ),
    "offset stays in its region": (
        f"""<filter id="f"><feOffset dx="10" x="0" y="0" width="50" height="100"/></filter>
        {BOX} filter="url(#f)"/>""",
        '<rect x="30" y="20" width="20" height="50" fill="crimson"/>',
    ),
    "bias is added where it is clear too": (
        f"""<filter id="f" x="0" y="0" width="1" height="1"><feConvolveMatrix order="1"
        kernelMatrix="1" bias=".5" color-interpolation-filters="sRGB"/></filter>{FULL}/>
        <rect width="50" height="50" fill="none" filter="url(#f)"/>""",
        f'{FULL}/><rect width="50" height="50" fill="white" opacity=".5"/>',
    ),
    "color-dodge leaves an empty channel empty": (
        f'{FILLED}"#008000"/>{FILLED}"yellow" x="50" style="mix-blend-mode:color-dodge"/>',
        f'{FILLED}"#008000"/>{FILLED}"#00ff00" x="50"/>',
    ),
    "spaces collapse across spans": (
        f'{TEXT}>a <tspan fill="red"> <a> b </a> </tspan> c</text>',
        f'{TEXT}>a <tspan fill="red">b</tspan> c</text>',
    ),
    "letters that are placed one by one keep their kerning": (
        f'{TEXT} dy="0 .001 .001 .001">AVAT</text>',
        f"{TEXT}>AVAT</text>",
    ),
    "a span's own y outranks its parent's list": (
        '<text font-size="30" y="40 90">A<tspan y="60">B</tspan></text>',
        '<text font-size="30" y="40 60">AB</text>',
    ),
    "lighter is a step from the parent": (
        f'<g font-weight="900">{TEXT} font-weight="lighter">Hop</text></g>',
        f'{TEXT} font-weight="bold">Hop</text>',
    ),
    "a shift on a path": (
        f'{LINE}<text font-size="30"><textPath href="#p" baseline-shift="9">H</textPath></text>',
        '<text x="5" y="41" font-size="30">H</text>',
    ),
    "a path gives the place, and not its x": (
        f'{LINE}<text font-size="30"><textPath href="#p" x="20">H</textPath></text>',
        f"{TEXT}>H</text>",
    ),
    "the font shorthand resets the rest": (
        '<g font-variant="small-caps"><text y="50" style="font:30px Cardo">Hop</text></g>',
        '<text y="50" font-size="30" font-family="Cardo">Hop</text>',
    ),
    "an accent turns with its letter": (
        f'{TEXT} rotate="0 90 0">e\u0301H</text>',
        f"{TEXT}>\u00e9H</text>",
    ),
    "a space before the next line counts in anchoring": (
        f'{TEXT} dx="80" text-anchor="end">H <tspan x="50" y="90">H</tspan></text>',
        f'{TEXT} dx="80" text-anchor="end">H\u00a0<tspan x="50" y="90">H</tspan></text>',
    ),
    "a picture's text runs from left to right unless it says otherwise": (
        f"{TEXT}>\u05d0\u05d1 H</text>",
        f"{TEXT}>\u202d\u05d1\u05d0 H\u202c</text>",
    ),
    "a named font keeps its own figures": (
        f'{TEXT} font-family="Alegreya Sans">3579</text>',
        f'{TEXT} font-variant="oldstyle-nums">3579</text>',
    ),
    "the central baseline is halfway up the font": (
        f'{TEXT} dominant-baseline="central"><tspan alignment-baseline="baseline">H</tspan></text>',
        f'{TEXT} dy="{15 * (FONT.ascent - FONT.descent)}">H</text>',
    ),
    "the middle baseline is halfway up an x": (
        f'{TEXT} dominant-baseline="middle">H</text>',
        f'{TEXT} dy="{15 * FONT.x_height}">H</text>',
    ),
    "a ch is as wide as a zero": (
        '<rect width="4ch" height="50" font-size="30"/>',
        f'<rect width="{120 * FONT.advance("0")}" height="50"/>',
    ),
    "vertical text": (
        '<text x="40" y="9" dx="-5" font-size="30" style="writing-mode:tb-rl">Spine</text>',
        '<text font-size="30" transform="translate(26 9) rotate(90)">Spine</text>',
    ),
}
FAULTY = {
    "path data": ('<path d="M9 9h70v70 # 5"/>', '<path d="M9 9h70v70"/>'),
    "transform": (f'{BOX} transform="turn(9)"/>', f"{BOX}/>"),
    "length": ('<circle cx="left" cy="50" r="40"/>', '<circle cy="50" r="40"/>'),
    "refers to itself": (f'<g id="a"><use href="#a" x="9"/>{BOX}/></g>', f"{BOX}/>"),
    "blur(4)": (f'{BOX} filter="blur(4)"/>', f"{BOX}/>"),
    "expected numbers": (f'{TEXT} rotate="9mm">Hop</text>', f"{TEXT}>Hop</text>"),
    "<tref>": (f'{TEXT}>Hop<tref href="#a"/></text>', f"{TEXT}>Hop</text>"),
}


def assert_alike(tmp_path, one, other):
    """pdfium moves an edge by up to a pixel, which here is a sixth of one, or 43 levels."""
    pages = rasterise(pdf_of(placed(tmp_path, one), placed(tmp_path, other)), 1200)
    first, second = (np.asarray(page.reduce(6), int) for page in pages)
    assert np.ptp(second) > 30
    assert (np.abs(first - second).max(axis=2) > 48).mean() < 0.002


@pytest.mark.parametrize(("rare", "plain"), SAME.values(), ids=SAME)
def test_it_is_drawn_as_its_plain_equivalent(tmp_path, rare, plain):
    assert_alike(tmp_path, rare, plain)


@pytest.mark.parametrize("named", FAULTY)
def test_a_fault_is_drawn_round_in_a_picture_and_stops_a_template(tmp_path, named):
    faulty, plain = FAULTY[named]
    assert_alike(tmp_path, faulty, plain)
    (flaw,) = Inspector().flaws(placed(tmp_path, faulty), None)
    assert named in flaw.message
    assert not flaw.fatal
    built = attempt(tmp_path, faulty)
    assert built.exit_code != 0
    assert named in built.output


def test_a_picture_cuts_text_off_at_the_end_of_its_path_and_says_so(tmp_path):
    text = LINE + '<text font-size="30"><textPath href="#p">{}</textPath></text>'
    assert_alike(tmp_path, text.format("HHHHHH"), text.format("HHH"))
    assert "runs off its path" in flaws(art_of(tmp_path, text.format("HHHHHH")))[0]


def test_a_rem_is_the_size_of_the_outermost_font(tmp_path):
    inner = '<rect font-size="5" width="2rem" height="1.5rem"/>'
    write(tmp_path, {"inner.svg": svg(inner, 100, 100).replace("<svg", '<svg font-size="40"')})
    shown = '<image href="inner.svg" width="100" height="100"/>'
    assert_alike(tmp_path, shown, '<rect width="80" height="60"/>')


def test_a_picture_imports_a_style_sheet_that_lies_beside_it(tmp_path):
    write(tmp_path, {"look.css": "rect { fill: teal }"})
    body = f'<style>@import url("look.css");</style>{FILLED}"red" x="50"/>'
    assert_alike(tmp_path, body, f'{FULL} x="50"/>')
    assert not flaws(art_of(tmp_path, body))
    assert "@import" in flaws(art_of(tmp_path, body.replace("look", "lost")))[0]


def test_a_picture_shows_itself_once_with_a_warning(tmp_path):
    art = art_of(tmp_path, f'{BOX}/><image href="art.svg" width="20" height="20"/>')
    (flaw,) = Inspector().flaws(art.within(art.view), None)
    assert "includes itself" in flaw.message
    assert not flaw.fatal


def test_wide_letters_stand_upright_in_a_vertical_line(tmp_path):
    files = {"fonts/bars.ttf": bars(characters="\u65e5")}
    text = '<text x="30" y="30" font-size="20" font-family="Bars" writing-mode="{}">\u65e5</text>'
    flat, upright = (Card(tmp_path / m, text.format(m), files).where() for m in ("lr", "tb"))
    assert np.ptp(upright, axis=1) == pytest.approx(np.ptp(flat, axis=1), abs=0.3)
    assert flat[1].max() < 30.3 < upright[1].min()


def test_an_offset_goes_to_the_nearest_pixel():
    moved = for_pixels(FilterStep("feOffset", (("dx", "0.29"), ("dy", "-0.29"))), 10)
    assert [int(float(moved[name]) * 10) for name in ("dx", "dy")] == [3, -3]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (f'<g display="none">{FADE}</g>{FILLED}"url(#g)"/>', "<linearGradient> that is hidden"),
        (f'{TEXT} font-kerning="none">AV</text>', "font-kerning='none' outside a style"),
        (f'{FILLED}"red icc-color(coated, 0, 1, 1, 0)"/>', "icc-color"),
        (f'<g style="mix-blend-mode:color-burn">{BOX} filter="blur(1px)"/></g>', "color-burn on"),
        (
            f'<filter id="f"><feTile/></filter>{BOX} filter="url(#f)" transform="skewX(9)"/>',
            "feTile on a skewed element",
        ),
    ],
)
def test_what_varies_between_viewers_is_named(tmp_path, body, named):
    assert any(named in message for message in flaws(art_of(tmp_path, body)))


@pytest.mark.parametrize(("fit", "varies"), [("xMidYMid", False), ("xMinYMin slice", True)])
def test_an_svg_within_a_picture_is_named_only_where_viewers_differ(tmp_path, fit, varies):
    write(tmp_path, {"inner.svg": svg(f"{BOX}/>", 100, 100)})
    shown = f'<image href="inner.svg" width="90" height="40" preserveAspectRatio="{fit}"/>'
    assert bool(flaws(art_of(tmp_path, shown))) == varies


def test_a_hidden_layer_with_gradients_of_its_own_earns_no_warning(tmp_path):
    assert not flaws(art_of(tmp_path, f'<g display="none">{FADE}{FILLED}"url(#g)"/></g>'))
