"""Every screen of table.html fits, can be read, and can be worked by keyboard."""

import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from resvg_py import svg_to_bytes

import pnp
from pnp.games.toileticus.table import table_file, table_html
from pnp.kits.loader import load_kit
from tests.games.toileticus.scenes import KIT
from tests.games.toileticus.table.phone import fits_the_screen, load_dice, press, sail, wait

TEXTS = """() => {
  const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const range = new Range(), owner = walker.currentNode.parentElement;
    range.selectNode(walker.currentNode);
    const [box] = range.getClientRects();
    let opacity = 1;
    for (let e = owner; e; e = e.parentElement) opacity *= getComputedStyle(e).opacity;
    if (box?.width && range.toString().trim()) {
      const colour = getComputedStyle(owner).color.match(/[\\d.]+/g).slice(0, 3).map(Number);
      const middle = [box.x + box.width / 2, box.y + box.height / 2];
      found.push([range.toString(), colour, opacity, middle]);
    }
  }
  return found;
}"""


def every_screen(page):
    """Yield the name of each state of the page, with the largest crews, once it is showing."""
    yield "ready"
    sail(page, "Olympus", "=1+1", 5, "Wreck")
    sail(page, "Olympus", "=1+1", 5, "Arrived")
    page.click("#timer")
    wait(page, 27)
    yield "last seconds"
    page.click("nav [value=log]")
    yield "log"
    page.click("nav [value=monster]")
    page.get_by_label("Hydra").check()
    page.check("#monster [name=crew][value='6']")
    yield "Monsters"
    press(page, "Roll")
    yield "Monster battle"
    page.click("nav [value=ships]")
    page.check("[name=attacker][value='6']")
    yield "ships"
    press(page, "Roll")
    yield "curtain"
    press(page, "I am the attacker")
    yield "line-up"
    for name in ("Hide and pass", "I am the defender", "Hide and pass", "Show both"):
        press(page, name)
    yield "clash"


@pytest.mark.parametrize(("width", "height"), [(640, 320), (844, 340)])
def test_every_screen_fits_a_phone_held_sideways(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    assert page.locator("#timer").bounding_box()["width"] > 150
    assert [name for name in every_screen(page) if not fits_the_screen(page)] == []


def test_all_text_has_a_contrast_of_four_and_a_half(page):
    def luminance(colour):
        linear = [c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    contrasts = {}
    for screen in every_screen(page):
        no_text = page.screenshot(style="* { color: transparent !important }")
        grounds = Image.open(BytesIO(no_text)).convert("RGB")
        for text, colour, opacity, (x, y) in page.evaluate(TEXTS):
            ground = grounds.getpixel((x, y))
            ink = [opacity * c + (1 - opacity) * g for c, g in zip(colour, ground, strict=True)]
            dark, light = sorted(map(luminance, (ink, ground)))
            contrasts[screen, text] = light / dark
    assert len(contrasts) > 100
    assert {where: ratio for where, ratio in contrasts.items() if ratio < 4.5} == {}


def test_a_voyage_and_a_battle_by_keyboard_alone(page):
    def keys(names):
        for name in names.split():
            page.keyboard.press(name)

    keys("Tab Tab ArrowDown ArrowDown Tab ArrowRight Tab Space")
    expect(page.locator("#timer")).to_have_text("25 Stop")
    keys("Tab Tab Enter")
    expect(page.locator("#voyage-news")).to_contain_text("arrived")
    load_dice(page, (1, 1), (6, 6), (1, 1), (3, 3))
    keys("Tab Tab Tab Enter Tab Tab Tab Enter")  # Monster, and Roll
    keys("Tab Space Shift+Tab Shift+Tab Space Tab Tab Tab Tab Enter")
    expect(page.locator("#monster-news")).to_have_text("Siren is taken, with 3 Sailors left.")


def test_a_built_in_picture_has_its_tint(sea):
    html = table_html(KIT, sea).decode()
    wave = b64decode(re.search(r"--wave: url\(data:image/svg\+xml;base64,(.*?)\)", html)[1])
    picture = Image.open(BytesIO(svg_to_bytes(svg_string=wave.decode(), width=70)))
    assert picture.getpixel((35, 48)) == (0xBF, 0xE0, 0xE6, 255)


def test_a_rethemed_copy_brings_its_own_look_but_no_code(sea, tmp_path):
    pnp.new_kit(tmp_path, "toileticus")
    theme = tmp_path / "toileticus"
    assert not list(theme.rglob("*.js"))
    (theme / "sword.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)">'
        '<rect width="9" height="9" fill="#123456"/></svg>'
    )
    (theme / "table.css").write_text("body { color: teal }</style><script>alert(1)</script>")
    html = table_html(load_kit(tmp_path), sea).decode()
    sword = b64decode(re.search(r"--sword: url\(data:image/svg\+xml;base64,(.*?)\)", html)[1])
    assert b"#123456" in sword
    assert b"alert" not in sword
    assert "color: teal" in html
    assert html.count("</style") == 1


def test_another_game_on_the_same_map_gets_no_page(sea):
    assert table_file(replace(KIT, game=None), sea) == {}
