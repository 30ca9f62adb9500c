"""table.html in a real Chromium, on a small phone's screen and with a clock that the tests move."""

import csv
import json
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect
from resvg_py import svg_to_bytes

import pnp
from pnp.games.toileticus.engine.dice import DoubleDie, clash, pairings, roll
from pnp.games.toileticus.maps.calibration.likelihood import LoggedVoyage, Outcome
from pnp.games.toileticus.table import table_file, table_html
from pnp.games.toileticus.voyage_log import read_log
from pnp.kits.loader import load_kit
from tests.browser import chromium, new_page
from tests.games.toileticus.maps.seas import saved_map

KIT = load_kit("toileticus")
AWKWARD = [
    "=1+1",
    '@SUM(A1), "Ōros"',
    "a;-2+3",
    "</script><img src=x onerror=alert(1)>",
    "Twin",
    "twin",
    "Llanfair" * 8,
]
LISTEN = """
window.tones = []; window.buzzes = [];
const { start, disconnect } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  this.delay = Math.round(when - this.context.currentTime);
  tones.push(this);
  start.call(this, when);
};
OscillatorNode.prototype.disconnect = function () {
  tones = tones.filter((tone) => tone !== this);
  disconnect.call(this);
};
navigator.vibrate = (pattern) => buzzes.push(pattern);
"""
ROWS = """[...document.querySelectorAll("#voyages tr")].reverse().map((row) =>
    [...row.cells].map((cell) => cell.textContent).join("\\t"))"""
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


@pytest.fixture(scope="module")
def sea():
    """Lands 1 to 7 have names that a careless page would trip over."""
    first, *others = saved_map().lands
    renamed = [replace(land, name=name) for land, name in zip(others, AWKWARD, strict=False)]
    return replace(saved_map(), lands=(first, *renamed, *others[len(AWKWARD) :]))


@pytest.fixture(scope="module")
def tab(sea, tmp_path_factory):
    file = tmp_path_factory.mktemp("table") / "table.html"
    file.write_bytes(table_html(KIT, sea))
    with chromium() as browser, new_page(browser, 360, 640) as page:
        page.context.set_offline(True)
        page.add_init_script(LISTEN)
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.goto(file.as_uri())
        yield page


@pytest.fixture
def page(tab):
    tab.evaluate("localStorage.clear()")
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.reload()
    return tab


def wait(page, seconds=0.5):
    """By default, for so long that the next tap is not the second half of a double tap."""
    page.clock.fast_forward(round(1000 * seconds))


def press(page, name):
    wait(page)
    page.get_by_role("button", name=name).click()


def sail(page, start, end, seconds, outcome):
    page.select_option("#from", start)
    page.select_option("#to", end)
    page.click("#timer")
    wait(page, seconds - 0.5)
    press(page, outcome)


def logged(page):
    return [row.split("\t")[1:] for row in page.evaluate(ROWS)]


def double_tap(page, selector):
    """Two taps that each count as a first click, as they do in some phones' browsers."""
    wait(page)
    box = page.locator(selector).bounding_box()
    for drift in (0, 4):
        page.mouse.click(box["x"] + box["width"] / 2 + drift, box["y"] + box["height"] / 2)
        wait(page, 0.15)


def queued_tones(page):
    return sorted(page.evaluate("tones.map((tone) => tone.delay)"))


def load_dice(page, *dice):
    faces = [face for die in dice for face in die]
    page.evaluate("(faces) => { Math.random = () => (faces.shift() - 0.5) / 6 }", faces)


def shown_dice(page, row):
    return [DoubleDie(*map(int, text)) for text in page.locator(f"{row} .die").all_text_contents()]


def fits_the_screen(page):
    return page.evaluate(
        """[document.documentElement, document.querySelector("main")].every((box) =>
            box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight)"""
    )


def test_the_last_seconds_and_the_end_are_heard_and_felt(page):
    page.check("#course [value='6']")
    expect(page.locator("#timer")).to_have_text("15 Start")
    assert page.locator("#timer").bounding_box()["width"] > 200
    page.click("#timer")
    assert queued_tones(page) == [0, 10, 11, 12, 13, 14, 15]
    page.clock.fast_forward(9_500)
    expect(page.locator("#timer")).to_have_text("6 Stop")
    assert page.evaluate("buzzes") == []
    for _ in range(6):
        page.clock.fast_forward(1000)
    expect(page.locator("#seconds")).to_have_text("Time!")
    assert page.evaluate("buzzes") == [80] * 5 + [[400, 120, 400]]
    page.click("#timer")  # a Stop that came just too late
    expect(page.locator("#seconds")).to_have_text("Time!")


def test_the_timer_is_right_after_sleep_a_reload_and_a_pause(page):
    page.click("#timer")
    page.clock.set_system_time(page.evaluate("Date.now() / 1000") + 20)  # no timer has fired
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#seconds")).to_have_text("10")
    assert queued_tones(page) == [5, 6, 7, 8, 9, 10]
    page.reload()
    expect(page.locator("#timer")).to_have_text("10 Stop")
    page.click("#timer")
    assert queued_tones(page) == []
    page.clock.fast_forward(60_000)
    page.click("#timer")
    expect(page.locator("#timer")).to_have_text("10 Stop")


def test_the_log_survives_a_reload_and_can_be_undone(page):
    sail(page, "Olympus", "=1+1", 12.3, "Wreck")
    page.click("#undo-voyage")
    press(page, "Arrived")
    sail(page, "=1+1", "Olympus", 4, "Wreck")
    page.reload()
    page.click("nav [value=log]")
    expect(page.locator("#voyages tr")).to_have_count(2)
    page.click("#undo")
    page.reload()
    expect(page.locator("#voyages td")).to_have_text(
        ["1", "Olympus to =1+1", "3", "12.3", "arrived"]
    )


def test_a_double_tap_undoes_one_voyage_and_each_can_be_put_back(page):
    for seconds in (1, 2, 3):
        sail(page, "Olympus", "=1+1", seconds, "Wreck")
    whole = logged(page)
    page.click("nav [value=log]")
    double_tap(page, "#undo")
    assert logged(page) == whole[:2]
    press(page, "Undo")
    page.reload()
    press(page, "Put it back")
    press(page, "Put it back")
    assert logged(page) == whole
    expect(page.locator("#restore")).to_be_hidden()


def test_a_voyage_that_is_undone_and_reset_can_be_put_back(page):
    sail(page, "Olympus", "=1+1", 5, "Wreck")
    double_tap(page, "#undo-voyage")
    press(page, "Reset")
    expect(page.locator("#voyage-news")).to_have_text("Olympus to =1+1 was not logged.")
    page.click("nav [value=log]")
    press(page, "Put it back")
    assert logged(page) == [["Olympus to =1+1", "3", "5.0", "wreck"]]


def test_the_second_tap_of_two_does_not_press_what_has_come_under_the_finger(page):
    page.evaluate("() => { window.asked = 0; window.confirm = () => { asked++ } }")
    page.click("nav [value=ships]")
    press(page, "Roll")
    box = page.locator("#ship-quit").bounding_box()
    page.evaluate("setShipBattle(null)")
    page.evaluate(  # wherever a screen's size puts Roll, Abandon may take its place
        """(top) => Object.assign(document.querySelector("#ship-sides .main").style,
            { position: "fixed", inset: `${top}px 0 auto`, margin: "auto" })""",
        box["y"],
    )
    double_tap(page, "#ship-sides .main")
    assert page.evaluate("asked") == 0
    press(page, "Abandon")
    assert page.evaluate("asked") == 1


@pytest.mark.parametrize("waiting", ["after the horn", "after Undo"])
def test_the_next_captains_choices_leave_a_waiting_voyage_alone(page, waiting):
    if waiting == "after Undo":
        sail(page, "Olympus", "=1+1", 5, "Arrived")
        press(page, "Undo")
    else:
        page.select_option("#to", "=1+1")
        page.click("#timer")
        wait(page, 40)
    page.check("#course [value='6']")
    page.select_option("#from", "a;-2+3")
    page.select_option("#to", "Olympus")
    expect(page.locator("#voyage-news")).to_contain_text("Olympus to =1+1, crew 3")
    press(page, "Wreck")
    assert [row[:2] for row in logged(page)] == [["Olympus to =1+1", "3"]]
    expect(page.locator("#from")).to_have_value("a;-2+3")
    expect(page.locator("#timer")).to_have_text("15 Start")
    expect(page.locator("#undone")).to_have_attribute("hidden", "")


def test_wrong_lands_are_corrected_on_request_and_a_skipped_voyage_is_named(page):
    page.select_option("#to", "=1+1")
    page.click("#timer")
    wait(page, 40)
    page.select_option("#to", "a;-2+3")
    press(page, "Correct its Lands")
    press(page, "Start again")
    expect(page.locator("#voyage-news")).to_contain_text("Olympus to a;-2+3 was not logged.")


def test_a_reload_keeps_every_form_and_the_horn(page):
    page.select_option("#to", "=1+1")
    page.check("#course [value='6']")
    page.click("nav [value=ships]")
    page.check("[name=defender][value='1']")
    page.click("nav [value=voyage]")
    page.reload()
    expect(page.locator("#to")).to_have_value("=1+1")
    expect(page.locator("[name=defender][value='1']")).to_be_checked()
    page.click("#timer")
    wait(page, 5)
    page.reload()
    assert queued_tones(page) == [5, 6, 7, 8, 9, 10]


def test_a_timer_that_the_browser_keeps_mute_says_so_until_it_is_touched(page):
    page.click("#timer")
    page.reload()
    page.evaluate("audio.suspend()")
    wait(page, 19.5)
    press(page, "No sound")
    expect(page.locator("#silent")).to_be_hidden()
    expect(page.locator("#timer")).to_have_text("10 Stop")
    assert queued_tones(page) == [5, 6, 7, 8, 9, 10]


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


def test_a_forgotten_destination_costs_no_seconds(page):
    sail(page, "Olympus", "", 7, "Arrived")
    expect(page.locator("#to")).to_be_focused()
    page.clock.fast_forward(60_000)
    page.select_option("#to", "=1+1")
    press(page, "Arrived")
    expect(page.locator("#voyages td").nth(3)).to_have_text("7.0")


def test_names_stay_text_from_the_page_through_the_csv_to_the_fit(page, sea, tmp_path):
    labels = [*AWKWARD[:4], f"Twin ({sea.lands[5].id})", f"twin ({sea.lands[6].id})", AWKWARD[6]]
    sail(page, labels[0], labels[1], 12.5, "Arrived")
    sail(page, labels[2], labels[3], 3, "Other landing")
    sail(page, labels[4], labels[5], 40, "Time out")
    sail(page, labels[6], labels[3], 40, "Arrived")
    assert fits_the_screen(page)
    page.click("nav [value=log]")
    assert fits_the_screen(page)
    expect(page.locator("#voyages")).to_contain_text(AWKWARD[3])
    with page.expect_download() as download:
        press(page, "Download CSV")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    lines = file.read_text(encoding="utf-8-sig").splitlines()
    for delimiter in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)]
    assert read_log(file, sea).voyages == (
        LoggedVoyage((1, 2), 30, Outcome.ARRIVED, 12.5),
        LoggedVoyage((3, 4), 30, Outcome.OTHER_LANDING, 3),
        LoggedVoyage((5, 6), 30, Outcome.TIME_OUT, None),
        LoggedVoyage((7, 4), 30, Outcome.ARRIVED, None),
    )


def test_a_browser_that_cannot_save_says_so_and_still_logs(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    sail(page, "Olympus", "=1+1", 5, "Arrived")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    expect(page.locator("#voyages tr")).to_have_count(1)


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


def test_the_rule_books_worked_battle_by_tapping(page):
    def pair(sailor, foe):
        wait(page)
        page.locator("#crew-dice .die").nth(sailor).click()
        page.locator("#monster-dice .die").nth(foe).click()

    def dice(rows, side):
        return [(int(r[f"{side}_attack"]), int(r[f"{side}_defence"])) for r in rows]

    example = KIT.tables["example"]
    page.click("nav [value=monster]")
    page.get_by_label("Minotaur").check()
    expect(page.locator("#monster-odds")).to_contain_text("92 %")
    load_dice(page, *dice(example[:3], "sailor"), *dice(example[:2], "monster"))
    press(page, "Roll")
    pair(2, 0)
    pair(0, 0)  # takes that die from the other Sailor
    expect(page.locator("#monster-next")).to_be_disabled()
    pair(1, 1)
    page.reload()
    load_dice(page, *dice(example[3:], "sailor"), *dice(example[3:4], "monster"))
    double_tap(page, "#monster-next")
    expect(page.locator("#monster-news")).to_contain_text("It is 3 against 1.")
    press(page, "Roll again")
    pair(0, 0)
    press(page, "Fight")
    expect(page.locator("#monster-news")).to_have_text("Minotaur is taken, with 2 Sailors left.")
    assert fits_the_screen(page)


def test_a_crew_that_falls_with_its_monster_has_lost(page):
    page.click("nav [value=monster]")
    page.check("#monster [name=crew][value='1']")
    load_dice(page, (6, 1), (6, 1))
    press(page, "Roll")
    page.click("#monster-dice .die")
    page.click("#crew-dice .die")
    press(page, "Fight")
    expect(page.locator("#monster-news")).to_contain_text("The crew is lost.")


def test_line_ups_are_secret_until_both_are_shown(page):
    attackers = [DoubleDie(1, 1), DoubleDie(6, 5), DoubleDie(4, 2)]
    defenders = [DoubleDie(5, 5), DoubleDie(3, 3)]
    page.click("nav [value=ships]")
    page.check("[name=defender][value='2']")
    load_dice(page, *attackers, *defenders)
    press(page, "Roll")
    press(page, "I am the attacker")
    assert shown_dice(page, "#ships") == attackers
    page.reload()
    assert shown_dice(page, "#ships") == []
    press(page, "I am the attacker")
    for place in (0, 1, 1, 2):
        wait(page)
        page.locator("#secret-dice .die").nth(place).click()
    press(page, "Hide and pass")
    assert shown_dice(page, "#ships") == []
    press(page, "I am the defender")
    assert shown_dice(page, "#ships") == defenders
    press(page, "Hide and pass")
    press(page, "Show both lines")
    line = shown_dice(page, "#attacker-dice")
    assert line == [*attackers[1:], attackers[0]]
    assert clash(line, defenders) == (1, 2)
    expect(page.locator("#ship-news")).to_contain_text("The attacker wins, with 2 Sailors left.")
    assert fits_the_screen(page)


def test_battles_agree_with_the_python_engine(page):
    every_die = [DoubleDie(*faces) for faces in product(range(1, 7), repeat=2)]
    rng = Random(1)
    cases = [([ours], [theirs]) for ours, theirs in product(every_die, repeat=2)]
    cases += [(roll(a, rng), roll(b, rng)) for a, b in [*product(range(1, 7), range(1, 5))] * 5]
    found = page.evaluate(
        """(text) => JSON.stringify(JSON.parse(text).map((sides) => {
          const [crew, foe] = sides.map((s) => s.map(([attack, defence]) => ({ attack, defence })));
          const { lost } = clashOf({ attacker: crew, defender: foe });
          const results = (pairs, next) => {
            if (!pairsToMake({ crew, foe, pairs })) {
              const { sailors, strength } = monsterSurvivors({ crew, foe, pairs });
              return [`${crew.length - sailors},${foe.length - strength}`];
            }
            if (next === crew.length) return [];
            const free = [...foe.keys()].filter((die) => pairs.every((pair) => pair[1] !== die));
            const ways = [pairs, ...free.map((die) => [...pairs, [next, die]])];
            return ways.flatMap((way) => results(way, next + 1));
          };
          return [[lost.ours.length, lost.theirs.length], [...new Set(results([], 0))].sort()];
        }))""",
        json.dumps(cases),
    )
    assert json.loads(found) == [
        [list(clash(*case)), sorted(f"{a},{b}" for a, b in pairings(*case))] for case in cases
    ]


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
