"""What a newcomer types."""

import pytest

from tests.paper import FIXTURES, printed, run, write


@pytest.fixture
def cards(tmp_path):
    return write(tmp_path, {"cards.csv": "title,colour\nAce,red\n"}) / "cards.csv"


@pytest.mark.parametrize("group", [[], ["map"]])
def test_no_commands_summary_is_cut_short(group):
    listing = run(*group, "--help").stdout.partition("Commands:")[2]
    assert "new" in listing and "..." not in listing


def test_a_mistyped_command_is_suggested():
    result = run("biuld")
    assert result.exit_code == 2
    assert "Did you mean 'build'?" in result.stderr


def test_a_kit_given_to_deck_is_sent_to_build():
    result = run("deck", FIXTURES / "kit-1")
    assert result.exit_code == 2
    assert "is a kit, not a table. `pnp build`" in result.stderr


def test_a_builds_folder_stands_for_its_manifest(cards, tmp_path):
    printed("deck", cards, out=tmp_path / "one")
    result = run("deck", cards, "--since", tmp_path / "one", "--out", tmp_path / "two")
    assert "Nothing has changed" in result.stdout


def test_a_folder_stands_for_its_map(tmp_path):
    write(tmp_path, {"sea/map.geojson": (FIXTURES / "map-1.geojson").read_bytes()})
    stories = [
        run("playtest", "toileticus", "--map", given, "--seed", 1, "--log", 1)
        for given in (tmp_path / "sea", tmp_path / "sea/map.geojson")
    ]
    assert stories[0].exit_code == 0
    assert stories[0].stdout.splitlines()[-20:] == stories[1].stdout.splitlines()[-20:]


def test_ink_can_be_spelt_the_american_way(cards, tmp_path):
    gray, grey = (printed("deck", cards, "--ink", w, out=tmp_path / w) for w in ("gray", "grey"))
    assert gray.pdf == grey.pdf != printed("deck", cards, "--ink", "color", out=tmp_path).pdf


def test_only_takes_a_list(tmp_path):
    kit = printed("build", FIXTURES / "kit-1", "--only", "cargo,coin", out=tmp_path)
    assert {piece["component"] for piece in kit.manifest["pieces"]} == {"cargo", "coin"}
