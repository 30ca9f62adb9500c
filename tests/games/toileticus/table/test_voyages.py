"""The timer and the log of voyages, in table.html."""

import csv
import re

import pytest
from playwright.sync_api import expect

from pnp.games.toileticus.maps.calibration.likelihood import LoggedVoyage, Outcome
from pnp.games.toileticus.voyage_log import read_log
from tests.games.toileticus.table.phone import (
    AWKWARD,
    double_tap,
    fits_the_screen,
    press,
    sail,
    wait,
)

ROWS = """[...document.querySelectorAll("#voyages tr")].reverse().map((row) =>
    [...row.cells].map((cell) => cell.textContent).join("\\t"))"""


def logged(page):
    return [row.split("\t")[1:] for row in page.evaluate(ROWS)]


def queued_tones(page):
    return sorted(page.evaluate("tones.map((tone) => tone.delay)"))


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
