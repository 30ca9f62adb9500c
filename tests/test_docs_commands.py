"""Every `pnp` command in the manual is run, page by page and in its order.

Only counts and seeds are changed, and a cluster's address. The tests are in one file so that one
process runs them, and searches for, judges and draws each map once.
"""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from distributed import LocalCluster

import pnp
from pnp.games.toileticus import board, kit_maps
from pnp.games.toileticus.maps import generate
from pnp.games.toileticus.maps.geojson import map_bytes
from tests.cli.test_profile import log_file
from tests.manual import PAGES, ROOT, blocks, commands
from tests.paper import FIXTURES, Printout, run, write
from tests.preview.running import Preview, figures

TUTORIAL, AT_THE_TABLE = ROOT / "docs/tutorial.md", ROOT / "docs/at-the-table.md"
SEED = 7
"""The one that the manual uses, where it names one."""


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PNP_CONFIG", str(tmp_path / "printer.toml"))


SMALL_COUNTS = {
    "pnp.api.charts.PNG_WIDTH": 300,
    "pnp.playtest.own_game.search.SearchBot.trials": 3,
    "pnp.games.toileticus.maps.report.played.GAMES": 200,
    "pnp.games.toileticus.maps.report.played.OTHER_GAMES": 100,
    "pnp.games.toileticus.maps.playing.FIRST_GAMES": 100,
    "pnp.games.toileticus.maps.report.played.VOYAGES": 40,
    "pnp.games.toileticus.maps.report.played.OTHER_VOYAGES": 20,
}
"""Counts that no option sets. None of them decides whether a command succeeds."""


def once(function, key):
    """Return a function that is called only once for each `key` of its arguments."""
    results = {}

    def cached(*arguments):
        if (name := repr(key(*arguments))) not in results:
            results[name] = function(*arguments)
        return results[name]

    return cached


@pytest.fixture(autouse=True, scope="module")
def _no_work_twice():
    keys = {
        (generate, "fair_map"): lambda options, game, seed, *_: (options, game, seed),
        (kit_maps, "judge_file"): lambda file, *rest: (file.read_bytes(), rest),
        (board, "chart_of"): lambda map_, kit: (map_bytes(map_), kit.title, kit.rules),
    }
    with pytest.MonkeyPatch.context() as patch:
        for (module, name), key in keys.items():
            patch.setattr(module, name, once(getattr(module, name), key))
        for name, count in SMALL_COUNTS.items():
            patch.setattr(name, count)
        yield


@pytest.fixture
def cluster():
    """Its worker is a thread of this process, and so shares the maps that have been found."""
    settings = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(
        host="127.0.0.1", protocol="tcp://", processes=False, n_workers=1, **settings
    ) as started:
        yield started.scheduler_address


@pytest.fixture
def previews(monkeypatch):
    """A preview is stopped once it has been looked at. Gives what each showed."""
    serve, shown = pnp.serve_preview, []

    def serve_once(*arguments, ready, **others):
        stop, visits = Event(), []

        def visit(address):
            try:
                preview = Preview(address)
                return preview.get("/")[0], preview.news()
            finally:
                stop.set()

        def announce(address):
            ready(address)
            visits.append(browser.submit(visit, address))

        with ThreadPoolExecutor() as browser:
            serve(*arguments, ready=announce, stop=stop, **others)
        shown.extend(visit.result() for visit in visits)

    monkeypatch.setattr(pnp, "serve_preview", serve_once)
    return shown


def lay_out_files(page):
    """Those that a page takes its reader to have, from the pages that it follows."""
    home, words = Path(), {word for command in commands(page) for word in command}
    write(home, {"cards.csv": blocks(TUTORIAL, "csv")[0]})
    if ["pnp", "new", "mygame"] not in commands(page):
        pnp.new_kit("mygame")
        shutil.copytree("mygame/icons", "icons")
    old_map = (FIXTURES / "map-1.geojson").read_bytes()
    # The page's profile with the usual steadiness, for which a search is much shorter.
    profile = re.sub(r"steadiness = \S+", "steadiness = 1", blocks(AT_THE_TABLE, "toml")[0])
    write(home, {"map.geojson": old_map, "profile.toml": profile})
    if "raiders/raiders.toml" in words:
        recipe, kit = blocks(page, "toml")
        write(home, {"raiders/raiders.toml": recipe, "raiders/kit.toml": kit})
    if "voyages.csv" in words:
        write(home, {"output/toileticus/map.geojson": old_map})
        log_file(home, 12).rename("voyages.csv")


def shrunk(words, request):
    """A later option overrides an earlier one."""
    words = list(words)
    if any(word.startswith("--cluster") for word in words):
        words += ["--cluster", request.getfixturevalue("cluster")]
    elif words[0] == "playtest":
        words += ["--workers", 1]
    if words[0] == "playtest":
        words += ["--games", 2]
    if "--count" in words:
        words += ["--count", 1]
    random = words[0] == "playtest" or "toileticus" in words[1:2] or words[:2] == ["map", "new"]
    if random and words[0] != "odds" and not {"--seed", "--map"} & set(words):
        words += ["--seed", SEED]
    return words


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(words[0] == "pnp" for words in commands(page))],
    ids=lambda page: page.name,
)
def test_a_pages_commands_run(page, previews, request):
    lay_out_files(page)
    for program, *words in commands(page):
        if program == "cp":
            shutil.copytree(words[1], Path(words[1]).name)
        if program != "pnp":
            continue
        result = run(*shrunk(words, request))
        typed = f"pnp {' '.join(words)}\n{result.output}"
        if words[:2] == ["map", "check"] and "--profile" in words:
            # The page asks whether an old map suits a new group, and "no" is an answer.
            assert result.exit_code == (0 if "Sailable and fair" in result.stdout else 1), typed
            assert "for speed" in result.stdout, typed
        else:
            assert result.exit_code == 0 and result.stdout, typed
        if words[0] == "preview":
            status, news = previews.pop()
            assert (status, news["error"], news["catalogue"]["problems"]) == (200, None, [])
            assert figures(news)


def test_the_tutorials_additions_print():
    pnp.new_kit("mygame")
    kit, card, cards = (Path("mygame", name) for name in ("kit.toml", "card.svg", "cards.csv"))
    additions = {
        kit: f"{kit.read_text('utf-8')}\n{blocks(TUTORIAL, 'toml')[0]}",
        card: card.read_text("utf-8").replace("</svg>", f"{blocks(TUTORIAL, 'xml')[0]}</svg>"),
        cards: "title,cost,type,text,flavour,Points\nBakery,2,Stall,Bake.,Warm.,37\n",
    }
    write(Path(), additions)
    result = pnp.build("mygame", pnp.Options(seed=SEED))
    assert result.warnings == ()
    printout = Printout(result.folder)
    assert "37" in printout.text() and "The Harbour" in printout.text()
    assert printout.pieces("sea")


def test_the_api_pages_example_runs():
    exec(blocks(ROOT / "docs/api.md", "python")[0], {})
    assert Path("output/cards/kit.pdf").is_file()
    assert Path("output/map-7/map.geojson").is_file()


def test_the_manuals_game_plays_here_and_on_a_cluster(cluster):
    pnp.new_kit("mygame")
    kit = Path("mygame/kit.toml")
    game = blocks(ROOT / "docs/playtesting.md", "python")[0]
    write(Path(), {kit: f'game = "game.py"\n{kit.read_text("utf-8")}', "mygame/game.py": game})
    options = {"games": 10, "seed": SEED, "bot": ["greedy", "random"], "trust": True}
    here = pnp.run_playtest("mygame", workers=1, **options).data
    assert here["seat_win_rate"][0] > 0.5
    assert here["notes"][1:] == []
    assert pnp.run_playtest("mygame", cluster=cluster, **options).data == here
