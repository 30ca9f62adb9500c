"""A picture's text is set as a browser sets it, and what varies between viewers is named."""

import pypdfium2
import pytest

from pnp.drawing.fonts import SANS
from pnp.faces.preflight import Inspector
from tests.drawing.lettered import RED_DOT, Card, attempt
from tests.drawing.made_fonts import builder, saved
from tests.drawing.test_effects import BOX, FADE, pdf_of, placed
from tests.drawing.test_svg import art_of, flaws
from tests.drawing.test_svg_as_browsers import LINE, TEXT, assert_alike
from tests.paper import write

FONT = SANS.regular
H, HEIGHT = 30 * FONT.advance("H"), 30 * (FONT.ascent + FONT.descent)
DOWN = '<path id="p" d="M50 5v90"/>'


def at(x, y, letters="H", more=""):
    return f'<text x="{x}" y="{y}" font-size="30" {more}>{letters}</text>'


def bar(top, width, fill="black"):
    return f'<rect x="5" y="{top}" width="{width}" height="3" fill="{fill}"/>'


SAME = {
    "an underline has the paint of the element that asks for it": (
        f'{TEXT} fill="red" text-decoration="underline"><tspan fill="blue">HH</tspan></text>',
        bar(51.65, 2 * H, "red") + at(5, 50, "HH", 'fill="blue"'),
    ),
    "an overline that a group asks for": (
        f'<g fill="teal" text-decoration="overline">{TEXT} fill="black">HH</text></g>',
        bar(47.15 - 30 * FONT.ascent, 2 * H, "teal") + at(5, 50, "HH"),
    ),
    "a line through lies over the letters, and fades with them": (
        f'{TEXT} opacity=".5" fill="red" text-decoration="line-through">'
        '<a fill="blue">HH</a></text>',
        f"""<g opacity=".5" fill="blue">{at(5, 50, "HH")}
        {bar(48.55 - 10 * FONT.ascent, 2 * H, "red")}</g>""",
    ),
    "an underline gives way to a descender": (
        f'{TEXT} text-decoration="underline">gg</text>',
        at(5, 50, "gg"),
    ),
    "an underline is part of a clip": (
        f"""<clipPath id="c">{TEXT} text-decoration="underline">HH</text></clipPath>
        <rect width="100" height="100" clip-path="url(#c)"/>""",
        bar(51.65, 2 * H) + at(5, 50, "HH"),
    ),
    "shifts of the baseline add up, and end with their span": (
        f"""{TEXT}><tspan baseline-shift="super">H<tspan baseline-shift="-50%">H</tspan></tspan
        ><tspan baseline-shift="sub">H</tspan>H</text>""",
        "".join(at(5 + n * H, 50 + y) for n, y in enumerate([-HEIGHT / 2, 15 - HEIGHT / 2]))
        + at(5 + 2 * H, 50 + HEIGHT / 2)
        + at(5 + 3 * H, 50),
    ),
    "alignment-baseline is not handed down": (
        f'{TEXT}><tspan alignment-baseline="hanging">H<tspan>H</tspan></tspan></text>',
        at(5, 50 + 24 * FONT.ascent) + at(5 + H, 50),
    ),
    "a y starts a stretch with an anchor of its own": (
        '<text x="50" y="40 80" font-size="30" text-anchor="middle">HH</text>',
        at(50 - H / 2, 40) + at(50 + H / 2, 80),
    ),
    "the space after the last letter counts in anchoring": (
        at(90, 50, "H", 'text-anchor="end" letter-spacing="20"'),
        at(70 - H, 50),
    ),
    "spacing in ems is that of the font where it is given": (
        f'<g font-size="10" letter-spacing="1em">{at(5, 50, "HH")}</g>',
        at(5, 50) + at(15 + H, 50),
    ),
    "a span is spaced to its length": (
        f'{TEXT}><tspan textLength="80">HH</tspan></text>',
        at(5, 50) + at(85 - H, 50),
    ),
    "a span is stretched to its length": (
        f'{TEXT}><tspan textLength="{3 * H}" lengthAdjust="spacingAndGlyphs">H</tspan>H</text>',
        at(0, 50, more='transform="translate(5) scale(3 1)"') + at(5 + 3 * H, 50),
    ),
    "text goes on from the end of a path": (
        f'{LINE}<text font-size="30"><textPath href="#p">H</textPath>H</text>',
        at(5, 50) + at(55, 50),
    ),
    "an offset is measured in the path's stated length": (
        f"""{LINE.replace("/>", ' pathLength="5"/>')}<text font-size="30"><textPath href="#p"
        startOffset="2">H</textPath></text>""",
        at(25, 50),
    ),
    "vertical text on a path": (
        f'{DOWN}<text font-size="30" writing-mode="tb"><textPath href="#p">HE</textPath></text>',
        at(50, 5, "HE", 'writing-mode="tb"'),
    ),
    "upright letters in vertical text": (
        at(50, 5, "HH", 'style="writing-mode:vertical-rl;text-orientation:upright"'),
        "".join(at(50 - H / 2, 5 + 30 * FONT.ascent + n * HEIGHT) for n in range(2)),
    ),
    "an override reverses letters": (
        f'{TEXT}>H<tspan direction="rtl" unicode-bidi="bidi-override">OI</tspan></text>',
        f"{TEXT}>H<tspan>IO</tspan></text>",
    ),
    "spaces are kept in part of a text": (
        f'{TEXT}> <tspan xml:space="preserve">  H </tspan> H </text>',
        at(5, 50, "\u00a0\u00a0H\u00a0\u00a0H"),
    ),
    "a kept line feed starts a line": (
        at(5, 40, "H\nH", 'style="white-space:pre"'),
        at(5, 40) + at(5, 76),
    ),
    "a word is capitalized once, whatever its spans": (
        f'{TEXT} style="text-transform:capitalize">h<tspan>i-h</tspan></text>',
        f"{TEXT}>H<tspan>i-H</tspan></text>",
    ),
    "a span has a clip of its own": (
        f"""<clipPath id="c"><rect width="100" height="40"/></clipPath>
        {TEXT}>H<tspan clip-path="url(#c)">H</tspan></text>""",
        at(5, 50)
        + f'{at(5 + H, 50)}<rect x="{5 + H}" y="40" width="50" height="20" fill="white"/>',
    ),
    "a span fades as a group": (
        f'{TEXT} stroke="red" stroke-width="5"><tspan opacity=".5">HH</tspan></text>',
        f'<g stroke="red" stroke-width="5" opacity=".5">{at(5, 50, "HH")}</g>',
    ),
    "a span's gradient is fitted to the whole text": (
        f'{FADE}{TEXT} fill="none">HH<tspan fill="url(#g)">HH</tspan></text>',
        f'{FADE}{TEXT} fill="url(#g)"><tspan fill="none">HH</tspan>HH</text>',
    ),
    "a font of no size takes no room": (
        '<text x="5" y="50" font-size="0">HH <tspan font-size="30">H</tspan></text>',
        at(5, 50),
    ),
    "a size in ex": (
        f'<g font-size="20"><text x="5" y="50" font-size="{1.5 / FONT.x_height}ex">H</text></g>',
        at(5, 50),
    ),
}
NAMED = {
    "font-weight of 200": f'{TEXT} font-family="Cardo" font-weight="200">a</text>',
    "Exo 2 without quotes": f'{TEXT} font-family="Exo 2, serif">a</text>',
    "letters that its font lacks": f'{TEXT} font-family="Marcellus">\u0416</text>',
    "small capitals": f'{TEXT} font-family="Kalam" font-variant="small-caps">a</text>',
    "outside their <text>": f'<g xml:space="preserve">{TEXT}>a  b</text></g>',
    "a line feed": f'{TEXT} style="white-space:pre">a\nb</text>',
    "combining accents": f'{TEXT} dy="0 3">e\u0301</text>',
    "writing-mode on a <tspan>": f'{TEXT}><tspan writing-mode="tb">a</tspan></text>',
    "rotate in vertical text": f'{TEXT} writing-mode="tb" rotate="9">a</text>',
    "glyph-orientation": f'{TEXT} writing-mode="tb" glyph-orientation-vertical="0">a</text>',
    "rotate on a <textPath>": f'{LINE}<text rotate="9"><textPath href="#p">a</textPath></text>',
    "along a <rect>": f'{BOX} id="r"/><text><textPath href="#r">a</textPath></text>',
    "within another": f'{TEXT} textLength="60">a<tspan textLength="30">bc</tspan></text>',
    "several colours": f"""{TEXT} text-decoration="underline"><tspan fill="red"
        text-decoration="overline">a</tspan></text>""",
    "flows in a frame": f'{TEXT} style="inline-size:60px">a</text>',
}


@pytest.mark.parametrize(("rare", "plain"), SAME.values(), ids=SAME)
def test_it_is_drawn_as_its_plain_equivalent(tmp_path, rare, plain):
    assert_alike(tmp_path, rare, plain)


def test_what_is_drawn_as_in_a_browser_earns_no_warning(tmp_path):
    messages = {m for rare, _ in SAME.values() for m in flaws(art_of(tmp_path, rare))}
    assert [message for message in messages if "a line feed" not in message] == []


@pytest.mark.parametrize("named", NAMED)
def test_what_varies_between_viewers_is_named_in_a_picture(tmp_path, named):
    assert any(named in message for message in flaws(art_of(tmp_path, NAMED[named])))


def test_font_stretch_is_named_only_if_the_font_has_other_widths(tmp_path):
    narrow = builder()
    narrow.font["OS/2"].usWidthClass = 3
    write(tmp_path, {"fonts/narrow.ttf": saved(narrow, None)})
    text = TEXT + ' font-family="{}" font-stretch="condensed">H</text>'
    assert "font-stretch" in flaws(art_of(tmp_path, text.format("Bars")))[0]
    assert not flaws(art_of(tmp_path, text.format("Cardo")))


def test_a_template_earns_no_warning_for_what_varies_between_viewers(tmp_path):
    shown = "".join(text for name, text in NAMED.items() if name != "within another")
    built = attempt(tmp_path, f'<g transform="translate(20 9) scale(.4)">{shown}</g>')
    assert built.exit_code == 0, built.output
    assert "viewers" not in built.output


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ('baseline-shift="up"', "baseline-shift='up'"),
        ('textLength="long"', "textLength='long'"),
        ('dx="far"', "dx='far'"),
        ('font-family="fantasy"', "no font stands for fantasy"),
        ('style="writing-mode:sideways-lr"', "sideways-lr"),
    ],
)
def test_text_is_drawn_without_a_setting_that_cannot_be_followed(tmp_path, setting, named):
    assert_alike(tmp_path, at(5, 50, "HH", setting), at(5, 50, "HH"))
    (flaw,) = Inspector().flaws(placed(tmp_path, at(5, 50, "HH", setting)), None)
    assert named in flaw.message
    assert not flaw.fatal


def test_the_words_can_be_found_in_the_pdf(tmp_path):
    body = f"""{FADE}<text y="20" text-decoration="underline" fill="url(#g)">Fire <tspan
        fill="red">ball</tspan></text><text y="50" dx="0 .1 .1 .1">Mage</text>
        <text y="80">\u05e9\u05dc\u05d5\u05dd \u05e2\u05d5\u05dc\u05dd</text>"""
    page = pypdfium2.PdfDocument(pdf_of(placed(tmp_path, body)))[0]
    words = page.get_textpage().get_text_bounded().split()
    assert words[:3] == ["Fire", "ball", "Mage"]
    assert set(words[3:]) == {"\u05e9\u05dc\u05d5\u05dd", "\u05e2\u05d5\u05dc\u05dd"}


def test_markup_works_in_a_picture(tmp_path):
    write(tmp_path, {"icons/dot.svg": RED_DOT})
    bold = at(5, 50, "H", 'font-weight="bold"')
    assert_alike(tmp_path, at(5, 50, "**H**"), bold)
    icon = (
        f'<rect x="6.2" y="{34.25 - 15 * FONT.cap_height}" width="31.5" height="31.5" fill="red"/>'
    )
    assert_alike(tmp_path, at(5, 50, "[dot]H"), icon + at(38.9, 50))


def test_a_flow_line_ends_a_line(tmp_path):
    frame = '<flowRegion><rect x="9" y="9" width="45" height="40"/></flowRegion>'
    lines = "<flowDiv><flowLine>Hop</flowLine><flowLine>Skip</flowLine></flowDiv>"
    card = Card(tmp_path, f'<flowRoot font-size="5">{frame}{lines}</flowRoot>')
    assert card.where()[1].max() > 18
    assert card.width() < 10
