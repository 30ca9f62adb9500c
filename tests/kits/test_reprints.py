from tests.paper import difference, printed, run, write

ROWS = ["Ace,Wins,2", "King,Rules,1", "Jack,Jests,3"]


def deck(folder, rows):
    return write(folder, {"cards.csv": "\n".join(["title,text,count", *rows])}) / "cards.csv"


def reprint(tmp_path, rows, since, out, *options):
    manifest = tmp_path / since / "manifest.json"
    return run("deck", deck(tmp_path, rows), "--since", manifest, "--out", tmp_path / out, *options)


def test_only_what_changed_is_printed_and_the_rest_is_remembered(tmp_path):
    printed("deck", deck(tmp_path, ROWS), out=tmp_path / "one")
    rows = ["Queen,Reigns,1", "Jack,Jests,1", "Ace,Wins,3", "King,Abdicates,1"]
    result = reprint(tmp_path, rows, "one", "two")
    assert [line for line in result.stdout.splitlines() if line.startswith("Take out")] == [
        "Take out of the box: 1 × card King",
        "Take out of the box: 2 × card Jack",
    ]
    again = printed(
        "deck",
        tmp_path / "cards.csv",
        "--since",
        tmp_path / "one/manifest.json",
        out=tmp_path / "two",
    )
    assert [entry["label"] for entry in again.pieces()] == ["Queen", "Ace", "King"]
    assert "nothing to print" in reprint(tmp_path, rows, "two", "three").stdout


def test_order_paper_and_stamp_change_nothing(tmp_path):
    printed("deck", deck(tmp_path, ROWS), "--stamp", "v1", out=tmp_path / "one")
    result = reprint(tmp_path, ROWS[::-1], "one", "two", "--stamp", "v2", "--paper", "letter")
    assert "nothing to print" in result.stdout
    assert "Take out" not in result.stdout


def test_the_stamp_is_on_every_front_and_no_back(tmp_path):
    table = write(tmp_path, {"cards.csv": "title,back\nAce,Deck\nKing,Deck"}) / "cards.csv"
    plain = printed("deck", table, out=tmp_path / "plain")
    marked = printed("deck", table, "--stamp", "v0.7", out=tmp_path / "marked")
    assert marked.text().count("v0.7") == 2
    for entry in marked.pieces():
        changed = difference(plain.cut_out(entry), marked.cut_out(entry)) > 0
        assert changed == (entry["side"] == "front")


def test_a_manifest_of_another_format_is_named(tmp_path):
    for version, message in [("2", "Upgrade pnp"), ('"1"', "key 'format': expected a whole")]:
        write(tmp_path, {"old/manifest.json": f'{{"format": {version}, "inventory": []}}'})
        result = reprint(tmp_path, ROWS, "old", "new")
        assert result.exit_code == 2
        assert message in result.stderr
