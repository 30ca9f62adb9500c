"""Files of format 1, which every release must open. Maps and profiles have tests of their own."""

import json

from tests.paper import FIXTURES, printed, run, svg, write

KIT, MANIFEST = FIXTURES / "kit-1", FIXTURES / "manifest-1.json"


def sides(entries):
    return sorted((e["id"], e["side"], *sorted((e["width"], e["height"]))) for e in entries)


def test_the_kit_builds_the_same_pieces_at_the_same_sizes(tmp_path):
    out = printed("build", KIT, out=tmp_path)
    assert sides(out.pieces()) == sides(json.loads(MANIFEST.read_bytes())["pieces"])
    for words in ("Take 2 coins", "Blue sails.", "SALT Gain 2", "SILK"):
        assert words in out.text()


def test_the_manifest_still_says_what_is_in_the_box(tmp_path):
    other = FIXTURES / "kit-1" / "seats.csv"
    result = run("deck", other, "--since", MANIFEST, "--out", tmp_path)
    assert "Take out of the box: 2 × cargo Salt" in result.stdout
    assert "Take out of the box: 4 × coin 1" in result.stdout


def test_a_stored_digest_still_matches_its_piece(tmp_path):
    """A change to how digests are made would have every user reprint every piece."""
    kit = 'format = 1\ntitle = "T"\n[[component]]\nname = "a"\nkind = "card"\nfront = "a.svg"'
    face = '<circle cx="30" cy="30" r="9" fill="teal" stroke="red"/>'
    stored = {
        "format": 1,
        "inventory": [{"component": "a", "label": "", "digest": "790dda2e42bcc9a9"}],
    }
    write(tmp_path, {"kit.toml": kit, "a.svg": svg(face), "old.json": json.dumps(stored)})
    result = run("build", tmp_path, "--since", tmp_path / "old.json", "--out", tmp_path / "out")
    assert "nothing to print" in result.stdout
