"""Whatever release 0.1 offered is still there, and whatever it wrote still opens whole.

`fixtures/release-0.1.tar.xz` holds what commit f436367 wrote. Never make it again to pass.

| in the archive | written by |
|---|---|
| `toileticus`, `odin`, `piecepack`, `starter` | `pnp new` |
| `built/KIT/manifest.json` | `pnp build`. `words.txt` beside it lists the words in its PDF |
| `map.geojson` | `pnp map new --seed 7` |
| `voyages.csv` | `table.html`, in Chromium, for voyages that a script tapped in |
| `profile.toml` | `pnp map calibrate`, from those two |
| `printer.toml` | `pnp calibrate --save --paper letter --margin 8 --back-offset 1.5,-0.5` |
"""

import inspect
import json
import re
import tarfile
import tomllib
from collections import Counter

import click
import pytest

import pnp
from pnp.cli import main
from pnp.exports import TARGETS
from tests.paper import FIXTURES, Printout, printed, write

OFFERED = tomllib.loads((FIXTURES / "release-0.1.toml").read_text(encoding="utf-8"))
POKER = "title,back\nShip,Fleet\n"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with tarfile.open(FIXTURES / "release-0.1.tar.xz") as archive:
        files = {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}
    return write(tmp_path_factory.mktemp("release"), files)


def lacking(result, call):
    """Return the attributes that a call's result had, and has no longer."""
    return [name for name in OFFERED["attributes"][call] if not hasattr(result, name)]


@pytest.mark.parametrize(("name", "arguments"), OFFERED["calls"].items())
def test_a_function_takes_the_arguments_that_it_took(name, arguments):
    assert name in pnp.__all__
    signature = inspect.signature(getattr(pnp, name))
    names = [argument.partition("=")[0] for argument in arguments]
    positional = names[: names.index("*")] if "*" in names else names
    assert list(signature.bind(*positional).arguments) == positional
    signature.bind(**{name: None for name in names if name != "*"})
    signature.bind(*(argument for argument in arguments if argument.isidentifier()))
    for key, _, default in (argument.partition("=") for argument in arguments):
        if default not in ("", "...") and key in signature.parameters:
            assert repr(signature.parameters[key].default) == default, key


def test_a_map_takes_the_settings_that_it_took(old, tmp_path):
    """They are `**settings`, which no signature shows."""
    settings = {"style": "strait", "size": "400x280", "difficulty": "easy", "islands": 11}
    settings |= {"reefs": 0.5, "profile": old / "profile.toml", "raw": True}
    saved = pnp.new_map(seed=7, out=tmp_path, **settings)
    assert not lacking(saved, "new_map")
    assert saved.verdict is None and tmp_path / "map.geojson" in saved.files
    stored = "".join((tmp_path / "map.geojson").read_text(encoding="utf-8").split())
    assert all(part in stored for part in ('"strait"', '"speed":1.26', '"steadiness":0.8'))


@pytest.mark.parametrize(("words", "options"), OFFERED["commands"].items())
def test_a_command_takes_the_options_that_it_took(words, options):
    command = main
    for word in words.split()[1:]:
        command = command.get_command(click.Context(command), word)
    now = Counter(
        "ARGUMENT" if isinstance(p, click.Argument) else flag + " VALUE" * (not p.is_flag)
        for p in command.params
        for flag in p.opts
    )
    assert not Counter(options) - now


def test_the_errors_and_the_export_targets_are_still_there():
    assert all(issubclass(getattr(pnp, name), pnp.PnpError) for name in OFFERED["errors"])
    assert set(OFFERED["targets"]) <= set(TARGETS)


def test_odds_and_an_atlas_have_the_attributes_that_they_had(old, tmp_path):
    assert not lacking(pnp.odds(old / "odin"), "odds")
    atlas = pnp.new_atlas(1, seed=1, raw=True, size="400x280", workers=1, out=tmp_path)
    assert len(atlas.maps) == 1 and not lacking(atlas, "new_atlas")


def sides(manifest):
    entries = manifest["pieces"]
    return sorted(
        (e["id"], e["label"], e["side"], *sorted((e["width"], e["height"]))) for e in entries
    )


@pytest.mark.parametrize("kit", ["starter", "piecepack", "odin", "toileticus"])
def test_a_copy_of_a_kit_prints_the_same_pieces_and_words(old, kit, tmp_path):
    options = pnp.Options(map=old / "map.geojson" if kit == "toileticus" else None)
    result, now = pnp.build(old / kit, options, out=tmp_path), Printout(tmp_path)
    before = json.loads((old / "built" / kit / "manifest.json").read_bytes())
    assert (result.warnings, result.seed) == ((), before["seed"])
    assert not lacking(result, "build")
    assert sides(now.manifest) == sides(before)
    words = (old / "built" / kit / "words.txt").read_text(encoding="utf-8").split()
    assert set(words) <= set(re.findall(r"[^\W\d_]+", now.text().lower()))


@pytest.mark.parametrize("kit", ["odin", "toileticus"])
def test_a_copy_of_a_game_is_played_by_the_bots_that_it_had(old, kit, tmp_path):
    where = {"map": old / "map.geojson", "players": 2} if kit == "toileticus" else {}
    played = pnp.run_playtest(
        old / kit, games=4, seed=1, bot=["competent"], workers=1, out=tmp_path, **where
    )
    assert played.summary and played.data["games"] == 4 and played.report.exists()
    assert set(OFFERED["bots"][kit]) <= set(pnp.bots(old / kit))
    assert not lacking(played, "run_playtest")


def test_a_manifest_says_all_that_is_in_the_box(old, tmp_path):
    manifest, table = old / "built/starter/manifest.json", write(tmp_path, {"cards.csv": POKER})
    result = pnp.deck(table / "cards.csv", pnp.Options(since=manifest), out=tmp_path / "out")
    counts = re.findall(r"Take out of the box: (\d+)", "\n".join(result.advice))
    inventory = json.loads(manifest.read_bytes())["inventory"]
    assert sum(map(int, counts)) == sum(entry["count"] for entry in inventory) > 0


def test_a_certified_map_is_still_fair(old):
    verdict = pnp.check_map(old / "map.geojson")
    assert verdict.sailable and verdict.fair and not verdict.complaints
    assert all(gate.passed for gate in verdict.gates)
    assert not lacking(verdict, "check_map") + lacking(verdict.gates[0], "gate")


def test_a_log_is_fitted_much_as_it_was(old, tmp_path):
    fitted = pnp.calibrate_map(old / "voyages.csv", old / "map.geojson", out=tmp_path)
    assert "Fitted to 11 voyages" in fitted.summary and not lacking(fitted, "calibrate_map")
    before, now = (tomllib.loads(f.read_text()) for f in (old / "profile.toml", fitted.file))
    assert now == pytest.approx(before, rel=0.15)


def test_a_saved_printer_is_still_the_default(old, tmp_path, monkeypatch):
    deck = "deck", write(tmp_path, {"cards.csv": POKER}) / "cards.csv", "--backs", "duplex"
    flags = "--paper", "letter", "--margin", 8, "--back-offset", "1.5,-0.5"
    given = printed(*deck, *flags, out=tmp_path / "given")
    monkeypatch.setenv("PNP_CONFIG", str(old / "printer.toml"))
    assert printed(*deck, out=tmp_path / "saved").pdf == given.pdf


def test_the_piecepack_looks_as_it_did_so_that_nothing_is_reprinted(old, tmp_path):
    manifest = old / "built/piecepack/manifest.json"
    pnp.build(old / "piecepack", out=tmp_path)
    then, now = (
        {entry["digest"] for entry in json.loads(file.read_bytes())["inventory"]}
        for file in (manifest, tmp_path / "manifest.json")
    )
    assert now == then
