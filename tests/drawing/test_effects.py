"""Masks, patterns, markers, filters and blends, in the PDF and in the SVG, are held to resvg's."""

import base64
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image

from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.bleed import BleedExtender
from pnp.drawing.bounds import node_bounds
from pnp.drawing.digest import Digests
from pnp.drawing.fonts import SANS
from pnp.drawing.geometry import Box, scale, translate
from pnp.drawing.model import Group, Origin, Page
from pnp.drawing.palettes import Palette
from pnp.drawing.svg.xml_file import parse_xml
from pnp.errors import InputError
from pnp.units import Size
from pnp.writers.pdf import write_pdf
from pnp.writers.png import rasterise
from pnp.writers.svg import write_svg
from tests.drawing.test_svg import art_of, flaws
from tests.paper import difference, svg, write

SIDE = 25.4
FADE = '<linearGradient id="g"><stop stop-color="gold"/><stop offset="1"/></linearGradient>'
BAR = '<rect y="40" width="100" height="20" fill="teal"/>'
BOX = '<rect x="20" y="20" width="50" height="50" fill="crimson"'
SHADOW = '<filter id="f" width="2" height="2"><feDropShadow dx="9" dy="9"/></filter>'
WORD = '<text y="70" font-family="Alegreya Sans" font-size="60"'


def embedded(picture, kind):
    picture.save(file := BytesIO(), kind)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


PHOTO = embedded(Image.linear_gradient("L").convert("RGB"), "png")
PICTURES = {
    "mask": f"""{FADE}<mask id="m"><circle cx="50" cy="50" r="45" fill="url(#g)"/></mask>
        {BAR}<rect width="100" height="100" fill="red" mask="url(#m)"/>""",
    "Figma's mask": f"""<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="0" y="0"
        width="50" height="99"><circle cx="40" cy="40" r="25"/></mask>{BOX} mask="url(#m)"/>""",
    "picture as a mask": f"""<mask id="m" maskContentUnits="objectBoundingBox">
        <image href="{PHOTO}" width="1" height="1"/></mask>{BOX} mask="url(#m)"/>""",
    "pattern": """<g fill="navy"><pattern id="p" width="25" height="25"
        patternUnits="userSpaceOnUse" patternTransform="rotate(20)">
        <circle cx="12" cy="12" r="10"/></pattern></g>
        <circle cx="50" cy="50" r="45" fill="url(#p)"/>""",
    "Figma's picture fill": f"""<pattern id="p" patternContentUnits="objectBoundingBox" width="1"
        height="1"><use href="#i" transform="scale(0.00390625)"/></pattern><defs><image id="i"
        href="{PHOTO}" width="256" height="256"/></defs><circle cx="50" cy="50" r="40"
        fill="url(#p)"/>""",
    "markers": """<marker id="a" viewBox="0 0 9 9" refY="4.5" orient="auto-start-reverse">
        <path d="M0 0 9 4.5 0 9z" fill="context-stroke"/></marker><path d="M25 75 30 30Q80 20
        75 65" fill="none" stroke="red" stroke-width="7" style="marker:url(#a)"/>""",
    "drop shadow": f'{SHADOW}{BOX} filter="url(#f)"/>',
    "Inkscape's shadow": f"""<filter id="f" width="2" height="2" color-interpolation-filters="sRGB">
        <feFlood flood-color="blue" result="flood"/><feComposite in="flood" in2="SourceGraphic"
        operator="in"/><feGaussianBlur stdDeviation="3"/><feOffset dx="12" dy="9" result="o"/>
        <feComposite in="SourceGraphic" in2="o"/></filter>{BOX} filter="url(#f)"/>""",
    "blur": f"""<filter id="f" primitiveUnits="objectBoundingBox"><feGaussianBlur
        stdDeviation="0.04"/></filter>{BOX} filter="url(#f)" transform="rotate(9)"/>""",
    "filter functions": f'{BOX} style="filter:hue-rotate(120deg) drop-shadow(9px 9px 2px red)"/>',
    "blend": f'{BAR}{BOX} style="mix-blend-mode:difference"/>',
    "isolated": f'{BAR}<g style="isolation:isolate">{BOX} style="mix-blend-mode:screen"/></g>',
    "group opacity": f'<g opacity=".5">{BAR}{BOX} stroke="blue" stroke-width="20"/></g>',
    "picture opacity": f'{BAR}<image href="{PHOTO}" width="90" height="90" opacity=".5"/>',
    "gradient on letters": f'{FADE}{WORD} fill="url(#g)">HO</text>',
    "gradient on a tspan": f"""{FADE}<linearGradient id="u" href="#g"
        gradientUnits="userSpaceOnUse"/>{WORD} fill="red">H<tspan x="45"
        fill="url(#u)">O</tspan></text>""",
    "letters as a clip": f"""<clipPath id="k">{WORD}>HO</text></clipPath>
        <rect width="99" height="99" clip-path="url(#k)"/>""",
    "clipped clip": f"""<clipPath id="j" clipPathUnits="objectBoundingBox"><rect width=".6"
        height="1"/></clipPath><clipPath id="k" clip-path="url(#j)"><circle cx="45" cy="45" r="25"/>
        </clipPath>{BOX} clip-path="url(#k)"/>""",
}


def placed(tmp_path, body):
    return art_of(tmp_path, body).within(Box(0, 0, SIDE, SIDE))


def pdf_of(*nodes):
    return write_pdf([Page(Size(SIDE, SIDE), Group((node,))) for node in nodes], "")


def by_pdfium(node):
    return next(rasterise(pdf_of(node), 600)).reduce(3)


def by_resvg(text):
    fonts = {"font_files": [str(SANS.regular.file)], "skip_system_fonts": True}
    png = resvg_py.svg_to_bytes(text, width=200, height=200, dpi=200, **fonts)
    picture = Image.open(BytesIO(bytes(png))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


@pytest.mark.parametrize("body", PICTURES.values(), ids=PICTURES)
def test_both_writers_draw_it_as_resvg_does(tmp_path, body):
    art = art_of(tmp_path, body)
    drawing, original = art.within(Box(0, 0, SIDE, SIDE)), by_resvg(svg(body, 100, 100))
    assert not [message for message in flaws(art) if "dpi" not in message]
    assert difference(by_pdfium(drawing), original) < 1.5
    exported = write_svg(Page(Size(SIDE, SIDE), drawing)).decode()
    assert difference(by_resvg(exported), original) < 1
    assert np.ptp(np.asarray(by_pdfium(Palette("grey").node(drawing))), axis=2).max() <= 2


def test_a_reprint_tells_every_effect_from_its_absence(tmp_path):
    plain = ["", 'filter="url(#f)"', 'mask="url(#m)"', 'style="mix-blend-mode:screen"']
    bodies = [f'{SHADOW}<mask id="m">{BAR}</mask>{BOX} {effect}/>' for effect in plain]
    bodies += [bodies[1].replace('dx="9"', 'dx="8"'), bodies[2].replace("teal", "white")]
    digests = [Digests().of(art_of(tmp_path, body).node) for body in (*bodies, *bodies)]
    assert len(set(digests)) == len(bodies)


def test_a_shadow_is_one_bitmap_for_all_colours_and_its_words_stay_text(tmp_path):
    body = f'{SHADOW}<g filter="url(#f)">{BOX}/>{WORD}>HO</text></g>'
    pdf = pdf_of(*(placed(tmp_path, body.replace("crimson", c)) for c in ("red", "blue", "gold")))
    assert pdf.count(b"/SMask") == 1
    with pypdfium2.PdfDocument(pdf) as document:
        assert document[2].get_textpage().get_text_range() == "HO"


@pytest.mark.parametrize("effect", ['fill="url(#g)"', 'style="filter:sepia(1)"'])
def test_painted_or_filtered_words_can_be_searched(tmp_path, effect):
    pdf = pdf_of(placed(tmp_path, f"{FADE}{WORD} {effect}>HO</text>"))
    with pypdfium2.PdfDocument(pdf) as document:
        assert document[0].get_textpage().get_text_range() == "HO"


def test_low_ink_drops_a_shadow_and_keeps_what_casts_it(tmp_path):
    shadowed, bare = (placed(tmp_path, b) for b in (PICTURES["drop shadow"], f"{BOX}/>"))
    low = [by_pdfium(Palette("low").node(drawing)) for drawing in (shadowed, bare)]
    assert difference(*low) < 0.01 < difference(low[0], Image.new("RGB", (9, 9), "white"))


def test_bounds_take_in_a_shadow(tmp_path):
    assert node_bounds(art_of(tmp_path, PICTURES["drop shadow"]).node).holds(Box(20, 20, 65, 65))


@pytest.mark.parametrize(
    "effect",
    ['mask="url(#m)"', 'filter="url(#wide)"', 'filter="url(#flush)"', 'style="filter:sepia(1)"'],
)
def test_a_ground_with_an_effect_is_carried_into_the_bleed(tmp_path, effect):
    ground = '<rect width="100" height="100"'
    body = f"""<mask id="m">{ground} fill="grey"/></mask><filter id="wide"><feColorMatrix/></filter>
        <filter id="flush" x="0" y="0" width="1" height="1"><feFlood/></filter>
        {ground} fill="navy" {effect}/>"""
    bled = BleedExtender().node(art_of(tmp_path, body).node, Box(0, 0, 100, 100))
    picture = by_pdfium(Group((bled,), scale(0.25) @ translate(20, 20)))
    assert picture.getpixel((9, 9)) == picture.getpixel((150, 150)) != (255, 255, 255)


SPRITES = svg(
    f"""{FADE}<symbol id="wide" viewBox="0 0 4 2"><rect width="4" height="2" fill="url(#g)"/>
    </symbol><circle id="dot" cx="70" cy="30" r="9" stroke="currentColor" stroke-width="2"/>
    <view id="corner" viewBox="50 0 50 40"/>""",
    100,
    100,
)


@pytest.mark.parametrize(
    ("name", "view"),
    [("wide", (0, 0, 4, 2)), ("dot", (60, 20, 20, 20)), ("corner", (50, 0, 50, 40))],
)
def test_a_sprite_is_a_picture_of_its_own_size(tmp_path, name, view):
    art = AssetLoader([write(tmp_path, {"sprites.svg": SPRITES})]).picture(f"sprites.svg#{name}")
    assert art.view == pytest.approx(view)
    assert np.asarray(by_pdfium(art.within(Box(0, 0, SIDE, SIDE)))).mean() < 240


def test_a_clone_from_another_file_brings_its_own_gradient(tmp_path):
    write(tmp_path, {"sprites.svg": SPRITES})
    rival = '<linearGradient id="g"><stop stop-color="blue"/></linearGradient>'
    drawn = by_pdfium(placed(tmp_path, f'{rival}<use href="sprites.svg#wide"/>'))
    same = f'{FADE}<rect y="25" width="100" height="50" fill="url(#g)"/>'
    assert difference(drawn, by_resvg(svg(same, 100, 100))) < 1.5
    before = AssetLoader([tmp_path]).fingerprint("art.svg")
    write(tmp_path, {"sprites.svg": SPRITES.replace("gold", "red")})
    assert AssetLoader([tmp_path]).fingerprint("art.svg") != before


def test_a_missing_sprite_is_named(tmp_path):
    with pytest.raises(InputError, match=r"sprites\.svg has no element with the id 'axe'"):
        AssetLoader([write(tmp_path, {"sprites.svg": SPRITES})]).picture("sprites.svg#axe")


def test_each_node_names_its_element(tmp_path):
    body = f'{SHADOW}{BOX} filter="url(#f)"/><g>{BAR}</g>{WORD}>A</text>{BAR}'
    (root,) = art_of(tmp_path, body).node.children
    assert [node.origin for node in root.children] == [Origin("art.svg", n) for n in (3, 4, 6, 7)]


def test_illustrators_entities_are_read_and_others_are_refused(tmp_path):
    def assets(entities):
        file = f"<!DOCTYPE svg [{entities}]>" + svg('<circle r="9" style="&st0;"/>', 100, 100)
        return AssetLoader([write(tmp_path, {"art.svg": file})])

    same = Digests().of(art_of(tmp_path, '<circle r="9" fill="red"/>').node)
    assert Digests().of(assets('<!ENTITY st0 "fill:red">').picture("art.svg").node) == same
    for entities in ('<!ENTITY st0 SYSTEM "art.svg">', '<!ENTITY a "x"><!ENTITY st0 "&a;&a;">'):
        with pytest.raises(InputError, match="declares XML entities"):
            assets(entities).picture("art.svg")


def test_dots_made_of_dashes_of_no_length_keep_their_spacing(tmp_path):
    line = '<path d="M2 50h99" stroke="red" stroke-linecap="round" stroke-dasharray="0 2"/>'
    row = np.asarray(by_pdfium(placed(tmp_path, line)))[100, :, 1]
    assert row[4:200:4].max() < 140 < row[6:200:4].min()


def test_a_bevel_is_as_steep_at_any_size(tmp_path):
    bevel = """<filter id="f"><feGaussianBlur stdDeviation="6"/><feDiffuseLighting surfaceScale="9">
        <feDistantLight elevation="40"/></feDiffuseLighting></filter>"""
    body = f'{bevel}{BOX} filter="url(#f)"/>'
    at_one_pixel_a_unit = resvg_py.svg_to_bytes(svg(body, 100, 100), background="white")
    original = Image.open(BytesIO(bytes(at_one_pixel_a_unit))).convert("RGB")
    assert difference(by_pdfium(placed(tmp_path, body)).reduce(2), original) < 1.5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_nested_entities_are_refused_in_any_encoding(encoding):
    text = '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><svg><text>&b;</text></svg>'
    with pytest.raises(InputError, match="declares XML entities"):
        parse_xml(text.encode(encoding), "art.svg")
