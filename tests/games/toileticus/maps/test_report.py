"""The report on a map, as Chromium shows it."""

import re
from dataclasses import replace

import numpy as np
import pytest
import shapely

from pnp.api.maps import draw_map, new_map
from pnp.games.toileticus.map_maker import ToileticusMap
from pnp.games.toileticus.maps.geojson import map_bytes
from pnp.games.toileticus.maps.report import report_of
from pnp.games.toileticus.maps.report.overlay import outline_address
from pnp.games.toileticus.maps.report.voyages import EACH
from pnp.games.toileticus.maps.routes.sailable import mountain_shore, route_faults
from pnp.kits.loader import load_kit
from tests.browser import chromium, new_page
from tests.games.toileticus.maps.seas import grid, saved_map, square_islands, verdict_on, with_reefs

KIT = load_kit("toileticus")
ITEMS = [item["short"] for item in KIT.tables["items"]]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def blank(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "map.geojson").write_bytes(map_bytes(saved_map()))
    return draw_map(folder / "map.geojson", out=folder).verdict, folder / "report.html"


@pytest.fixture(scope="module")
def verdict(drawn):
    return drawn[0]


@pytest.fixture(scope="module")
def page(browser, drawn):
    """Loaded once, as that is slow. A test makes for itself any choice that it relies on."""
    with new_page(browser) as page:
        page.goto(drawn[1].as_uri())
        yield page


def without_chart(verdict):
    return ToileticusMap(verdict.sea, verdict, KIT).report(outline_address(verdict.sea)).decode()


def on_board(points, sea):
    pairs = np.array([pair.split(",") for pair in points.split()], float)
    return shapely.points(pairs[:, 0], sea.height - pairs[:, 1])


def rows(page, table):
    lines = page.locator(f"{table} tbody tr:visible").all_inner_texts()
    return {name: cells for name, *cells in (line.split("\t") for line in lines)}


def test_the_page_loads_nothing_but_itself_and_shows_the_chart(drawn, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.reload()
    assert [url for url in fetched if not url.startswith("data:")] == [drawn[1].as_uri()]
    decode = """async (image) => {
        const picture = Object.assign(new Image(), {src: image.href.baseVal});
        await picture.decode();
        return picture.width / picture.height;
    }"""
    assert page.locator("#chart").evaluate(decode) == pytest.approx(520 / 380, abs=0.01)


def test_the_verdict_comes_with_its_caveat(page):
    assert page.locator("#verdict h2").inner_text() == "Sailable and fair"
    assert "have not been measured on people" in page.locator(".caveat").inner_text()


def test_each_gate_shows_its_value_and_culprit_and_a_needle_in_the_blue(verdict, page):
    for gate in verdict.gates:
        row = page.locator(f"[data-gate='{gate.name}']")
        reading = row.locator("strong").inner_text()
        value = float(re.match(r"[\d.]+", reading)[0]) / (100 if "%" in reading else 1)
        assert value == pytest.approx(gate.value, rel=0.01, abs=0.001)
        assert gate.culprit in row.locator(".culprit").inner_text()
        blue, needle = (row.locator(f".gauge {part}").bounding_box() for part in "ib")
        assert blue["x"] - 2 <= needle["x"] <= blue["x"] + blue["width"]
    assert "must be 55% to 72%" in page.locator("[data-gate=pace]").inner_text()


def test_choosing_a_ring_shows_that_lands_routes_and_chances(verdict, page):
    sea = verdict.sea
    start = next(land for land in sea.lands if land.id != "olympus")
    page.locator(f".ring[data-land='{sea.index(start.id)}']:visible").click()
    routes = page.locator(".route:visible").evaluate_all(
        "lines => lines.map(line => line.getAttribute('points'))"
    )
    landings = shapely.MultiLineString([x.line for x in sea.landings if x.land == start.id])
    assert len(routes) == len(sea.lands) - 1
    assert all(landings.distance(on_board(route, sea)[0]) < 0.2 for route in routes)
    rings = page.locator(".ring:not(.start):visible").evaluate_all(
        "rings => rings.map(g => [g.dataset.land, g.classList[1], g.lastChild.textContent])"
    )
    assert len(rings) == len(routes)
    for land, tier, text in rings:
        chance = verdict.log.fates(start.id, sea.lands[int(land)].id, 3).arrive
        assert int(text) == pytest.approx(100 * chance, abs=0.51)
        assert tier == ("near" if chance >= 0.75 else "far" if chance < 0.45 else "middling")
    assert page.locator("#crews select").input_value() == str(sea.index(start.id))


def test_the_crew_tables_follow_the_chosen_land(verdict, page):
    sea, start = verdict.sea, len(verdict.sea.lands) - 1
    page.locator("#crews select").select_option(label=sea.lands[start].name)
    best, arrivals = rows(page, "#best-crews"), rows(page, "#arrivals")
    assert len(best) == len(arrivals) == start
    for end, land in enumerate(sea.lands[:start]):
        assert best[land.name] == [str(crew or "–") for crew in verdict.best_crews()[start, end]]
        chances = np.array(arrivals[land.name], float) / 100
        assert chances == pytest.approx(verdict.log.arrival[start, end], abs=0.0051)


def test_choosing_a_destination_leaves_only_its_voyages(verdict, page):
    page.locator("#voyages select").select_option("all")
    assert page.locator(".track:visible").count() == EACH * (len(verdict.sea.lands) - 1)
    page.locator("#voyages select").select_option(index=3)
    assert page.locator(".track:visible").count() == EACH
    crosses = page.locator(".end.wreck:visible").count()
    assert page.locator(".tally:visible .wreck").inner_text() == f"wrecked: {crosses}"


def test_sample_voyages_end_as_they_are_said_to_and_as_often_as_the_verdicts(verdict):
    sea = verdict.sea
    hazards = shapely.union_all([*sea.reefs, mountain_shore(sea), sea.board.exterior])
    fates = []
    for sample in report_of(verdict, ITEMS[8:]).samples:
        goal = sea.lands[sample.destination].id
        landings = shapely.MultiLineString([x.line for x in sea.landings if x.land == goal])
        for voyage in sample.voyages:
            fates.append(voyage.fate)
            if shore := {"wreck": hazards, "arrive": landings}.get(voyage.fate):
                assert shore.distance(on_board(voyage.end, sea)[0]) < 2
    pace = next(gate.value for gate in verdict.gates if gate.name == "pace")
    assert fates.count("arrive") / len(fates) == pytest.approx(pace, abs=0.07)
    assert {"wreck", "late"} <= set(fates)


def test_a_players_questions_come_first_and_the_hardest_route_is_named(verdict, page):
    headings = page.locator("section h2").all_inner_texts()
    assert headings[:3] == ["Who is favoured?", "How long will it take?", "Where are the dangers?"]
    chances = verdict.log.arrival[verdict.sea.home, :, 2].copy()
    chances[verdict.sea.home] = 1
    hardest = [
        x.name for x, p in zip(verdict.sea.lands, chances, strict=True) if p == chances.min()
    ]
    named = re.search(r"from Olympus is to (\w+)", page.locator("#dangers").inner_text())[1]
    assert named in hardest
    wins = rows(page, "#favoured")["4 players"][:4]
    assert sum(map(int, wins)) == pytest.approx(100, abs=2)


def test_a_failing_strait_is_marked_where_it_is(blank):
    sea = square_islands([(60, 190), (60, 300), *grid(2, 2, left=330, bottom=150)], shores="ew")
    walled = with_reefs(sea, (200, 0, 210, 178), (200, 202, 210, 380))
    blank.set_content(without_chart(verdict_on(walled)))
    place = re.findall(r"[\d.]+", blank.locator(".mark.gap.fail").get_attribute("transform"))
    assert abs(complex(*map(float, place)) - (205 + 190j)) < 12


def test_the_mark_of_the_rocks_hides_no_number_of_a_strait(blank):
    sea = square_islands([(60, 190), *grid(4, 3, left=250, bottom=90)], shores="ew")
    walled = with_reefs(sea, (150, 0, 160, 181), (150, 199, 160, 380))
    blank.set_viewport_size({"width": 360, "height": 640})
    blank.set_content(without_chart(verdict_on(walled)))
    gap, rocks = (blank.locator(f".mark.{kind} circle").bounding_box() for kind in ("gap", "rocks"))
    apart = abs(complex(gap["x"] - rocks["x"], gap["y"] - rocks["y"]))
    assert 0.65 < apart / rocks["width"] < 1


def test_names_can_be_read_on_a_phone(verdict, page):
    page.set_viewport_size({"width": 360, "height": 640})
    names = page.locator("#dangers .names text")
    assert sorted(names.all_text_contents()) == sorted(land.name for land in verdict.sea.lands)
    assert all(name.bounding_box()["height"] >= 10 for name in names.all())


def test_nothing_runs_off_the_side_of_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_an_unfair_map_says_which_gates_fail(blank):
    verdict = verdict_on(square_islands(grid(2, 2)))
    blank.set_content(without_chart(verdict))
    assert blank.locator("#verdict h2").inner_text() == "Sailable, but not fair"
    shown = blank.locator(".gates .fail").evaluate_all("rows => rows.map(row => row.dataset.gate)")
    assert shown == [gate.name for gate in verdict.deciding if not gate.passed]
    assert "cannot hold 12 Items" in blank.locator("[data-gate=hands]").inner_text()


def test_an_unsailable_map_lists_its_faults_and_draws_them(blank):
    verdict = verdict_on(with_reefs(saved_map(), (250, 0, 255, 380)))
    blank.set_content(without_chart(verdict))
    assert blank.locator("#verdict h2").inner_text() == "This map cannot be sailed"
    assert blank.locator("#faults li").all_inner_texts() == list(verdict.faults)
    assert blank.locator(".route").count() == len(route_faults(verdict.sea)) > 0


def test_names_stay_text(blank):
    name = '<b id="bold">Salt & "Pepper"</b> {{ 7 }}'
    sea = square_islands(grid(2, 1), name=name)
    sea = replace(sea, lands=(sea.lands[0], replace(sea.lands[1], name=name)))
    blank.set_content(without_chart(verdict_on(sea)))
    assert blank.locator("#bold").count() == 0
    assert blank.locator("h1").inner_text() == name
    assert list(rows(blank, "#arrivals")) == [name]


def test_the_same_map_gives_the_same_bytes():
    first, second = (without_chart(verdict_on(square_islands(grid(2, 2)))) for _ in range(2))
    assert first == second


def test_a_raw_map_does_not_inherit_the_report_on_another(tmp_path, monkeypatch):
    verdict = verdict_on(square_islands(grid(2, 1), size=(200, 120)))
    monkeypatch.setattr("pnp.games.toileticus.maps.generate.fair_map", lambda *_: verdict)
    monkeypatch.setattr("pnp.games.toileticus.maps.generate.raw_map", lambda *_: verdict.sea)
    assert tmp_path / "report.html" in new_map(out=tmp_path, seed=1).files
    new_map(out=tmp_path, seed=1, raw=True)
    assert not (tmp_path / "report.html").exists()
