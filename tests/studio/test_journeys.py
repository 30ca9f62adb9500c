"""What people do in the studio, in Chromium."""

from contextlib import contextmanager
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import chromium, new_page
from tests.paper import Printout, svg, write
from tests.studio.running import studio_on
from tests.studio.test_maps import KIT, WALKING

CARDS = "title,cost,text\nCog,1,Sail.\nHulk,2,Sink.\n"
CARD_KIT = 'format = 1\ntitle = "Boats"\n[[component]]\nname = "card"\nkind = "card"\n'
_SHOWS = """([selector, words]) =>
    document.querySelector(selector)?.shadowRoot.innerHTML.includes(words)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def opening(browser):
    @contextmanager
    def opening(source, width=1200):
        with studio_on(source) as studio, new_page(browser, width, 700) as page:
            page.set_default_timeout(60_000)
            page.goto(studio.url)
            yield page

    return opening


def wait_for_words(page, words, picture=".pictures .picture"):
    page.wait_for_function(_SHOWS, arg=[picture, words], polling=100)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def go(page, screen):
    page.click(f".top a[href='#{screen}']")
    page.wait_for_selector(f".top a[href='#{screen}'][aria-current]")


def drag(page, element, dx, dy):
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy)
    page.mouse.up()


def drop_file(page, element, file):
    """As from a file manager: the browser itself finds what is under the pointer."""
    box, session = element.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "dragOver", "drop"):
        if step == "drop":  # the rows may be drawn afresh at any time, as when a check ends
            page.evaluate("document.querySelector('.grid')?.dispatchEvent(new Event('scroll'))")
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **point})


def colour_in_the_middle(element):
    picture = Image.open(BytesIO(element.screenshot())).convert("RGB")
    return picture.getpixel((picture.width // 2, picture.height // 2))


def test_from_nothing_to_a_printed_deck(opening, tmp_path):
    with opening(tmp_path) as page:
        page.get_by_label("Name your game").fill("Sea Dogs")
        page.get_by_text("Blank").click()
        press(page, "Create the deck")
        wait_for_words(page, "Bakery")
        for key in ("O", "x", "Tab", "7", "Enter"):
            page.keyboard.press(key)
        page.keyboard.press("ArrowUp")
        wait_for_words(page, ">Ox<")
        with page.expect_file_chooser() as chooser:
            press(page, "Picture")
            press(page, "Use a file of yours")
        ship = svg('<rect width="9" height="9" fill="#123456"/>', 9, 9)
        chooser.value.set_files(write(tmp_path, {"ship.svg": ship}) / "ship.svg")
        wait_for_words(page, "#123456")

        go(page, "layout")
        press(page, "Text")
        press(page, "cost", "menuitem")
        wait_for_words(page, ">7<", ".face .picture")
        drag(page, page.locator(".selection"), 3, -60)  # it snaps back to the middle
        top = page.get_by_label("Y", exact=True)
        expect(top).not_to_have_value("39.35")
        expect(page.get_by_label("X", exact=True)).to_have_value("12.7")
        page.keyboard.press("Control+z")
        expect(top).to_have_value("39.35")
        page.keyboard.press("Shift+ArrowDown")
        expect(top).to_have_value("41.35")

        go(page, "print")
        page.get_by_label("Paper").select_option("letter")
        expect(page.locator("#sheets h2")).to_contain_text("Letter")
        press(page, "Make the PDF")
        with page.expect_download() as download:
            press(page, "Download", "link")
        paper = Printout(tmp_path / "sea-dogs/output/print")
        assert download.value.path().read_bytes() == paper.pdf
        assert "Ox" in paper.text() and "Bakery" not in paper.text()
        page.get_by_label("Only what changed").check()
        expect(page.locator("#sheets figure")).to_have_count(0)


def test_a_message_leads_to_its_cell_and_its_box_in_a_narrow_window(opening, tmp_path):
    write(tmp_path, {"cards.csv": f"{CARDS}<u>Raft</u>,3,{'Drift on. ' * 600}\n"})
    with opening(tmp_path / "cards.csv", width=390) as page:
        go(page, "check")
        page.click(".to-box")
        expect(page.locator(".properties")).to_contain_text("does not fit")
        expect(page.locator(".which")).to_contain_text("<u>Raft</u>")
        go(page, "check")
        press(page, "row 4")
        expect(page.locator("[aria-selected=true]")).to_contain_text("Drift on.")
        page.keyboard.type("Go\n")
        go(page, "check")
        expect(page.locator(".preflight")).to_contain_text("Ready to print")
        assert page.evaluate("() => document.documentElement.scrollWidth") == 390
        page.get_by_text("Odds", exact=True).click()
        expect(page.frame_locator("iframe").locator("body")).to_contain_text("3 in all")


def test_dropped_pictures_and_then_the_keyboard_alone(opening, tmp_path):
    tint = '<rect id="tint" width="63" height="88" fill="#0ff" style="mix-blend-mode:multiply"/>'
    art = '<image id="art" data-href="{{ known.icon }}" x="10" y="24" width="43" height="40"/>'
    front = svg(
        f'{art}<text id="name" x="9" y="15" font-size="5">{{{{ title }}}}</text>{tint}', 63, 88
    )
    keys = 'table = "cards.csv"\nsize = "63x88"\nfront = "front.svg"\n'
    files = {
        "kit.toml": CARD_KIT + keys,
        "front.svg": front,
        "cards.csv": "title,art\nCog,\nHulk,\n",
    }
    kit = write(tmp_path / "kit", files)
    for colour in ("yellow", "magenta"):
        Image.new("RGB", (600, 600), colour).save(tmp_path / f"{colour}.png")
    with opening(kit) as page:
        wait_for_words(page, "Cog")
        card = page.locator(".pictures .picture")
        drop_file(page, card, tmp_path / "yellow.png")
        wait_for_words(page, "<image")
        assert colour_in_the_middle(card) == (0, 255, 0)
        drop_file(page, page.locator(".cells"), tmp_path / "magenta.png")  # the middle row of three
        wait_for_words(page, "Hulk")
        wait_for_words(page, "<image")
        assert colour_in_the_middle(card) == (0, 0, 255)
        assert (kit / "cards.csv").read_text().split()[1:] == [
            "Cog,art/yellow.png",
            "Hulk,art/magenta.png",
        ]
        assert (kit / "art/yellow.png").read_bytes() == (tmp_path / "yellow.png").read_bytes()

        page.keyboard.type("Ark")
        wait_for_words(page, ">Ark<")
        changed_in_place = card.screenshot()
        page.reload()
        wait_for_words(page, "Cog")
        page.keyboard.press("ArrowDown")
        wait_for_words(page, ">Ark<")
        assert card.screenshot() == changed_in_place

        go(page, "layout")
        expect(page.locator(".canvas")).to_be_focused()
        for key in ("Enter", "ArrowDown", "[", "[", "Enter", "Tab"):
            page.keyboard.press(key)
        expect(page.locator(".layers button")).to_have_text(["name", "art", "tint"])
        expect(page.get_by_label("Previous piece")).to_be_focused()


def test_typing_meets_another_program_and_a_restart(browser, tmp_path):
    table = write(tmp_path, {"cards.csv": CARDS}) / "cards.csv"
    with new_page(browser, 1000, 600) as page:
        page.set_default_timeout(60_000)
        with studio_on(table) as first:
            page.goto(first.url)
            wait_for_words(page, "Cog")
            page.keyboard.type("A")
            wait_for_words(page, ">A<")
            table.write_text(table.read_text().replace("\nA", "\nRaft,0,Drift.\nA"))
            expect(page.locator(".grid")).to_contain_text("Raft")
            page.keyboard.type("r")
            wait_for_words(page, ">Ar<")
        page.keyboard.type("k")
        expect(page.locator("#toast")).to_contain_text("Not saved yet")
        table.write_text(table.read_text().replace("Ar,", "Argo,"))
        with studio_on(table, urlsplit(first.url).port) as second:
            page.goto(second.url)
            expect(page.locator("dialog textarea").last).to_have_value("Argo")
            assert "Argo" in table.read_text()
            press(page, "Use mine")
            expect(page.locator(".grid")).to_contain_text("Ark")
    assert table.read_text() == CARDS.replace("Cog", "Raft,0,Drift.\nArk")


def test_the_measures_follow_a_start_that_is_dragged(opening, tmp_path):
    recipe = 'theme = "line-art"\n' + WALKING
    with opening(write(tmp_path, {"kit.toml": KIT + "seed = 1", "own.toml": recipe})) as page:
        go(page, "map")
        expect(page.locator(".verdict h2")).to_have_text("Fair")
        start, board = (page.locator(name).first.bounding_box() for name in (".start", ".face"))
        across = board["x"] + board["width"] / 2 - start["x"] - start["width"] / 2
        down = board["y"] + board["height"] / 2 - start["y"] - start["height"] / 2
        drag(page, page.locator(".start").first, across, down)
        expect(page.locator(".verdict h2")).to_have_text("Not fair")
        press(page, "Undo")
        expect(page.locator(".verdict")).to_contain_text("In the kit")
        page.get_by_title("Paint hills").click()
        page.click("[data-cell=B2]")
        expect(page.get_by_label("Undo")).to_have_attribute("title", "Undo paint cells")
    assert '"id":"B2","terrain":"hills"' in (tmp_path / "map-draft.geojson").read_text().replace(
        " ", ""
    )
