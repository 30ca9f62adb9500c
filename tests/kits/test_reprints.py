from tests.paper import difference, printed, run, svg, write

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


def test_a_rounding_error_is_no_change_and_a_hair_is_one(tmp_path):
    kit = 'format = 1\ntitle = "T"\n[[component]]\nname = "a"\nkind = "card"\nfront = "a.svg"'
    face = """<g transform="translate({0} 1)"><text x="{1}" y="20" font-size="4">A</text>
        <path d="M{0} 0L{1} 9" stroke="red" stroke-width="{1}"/></g>"""

    def build(error, *options):
        write(tmp_path, {"kit.toml": kit, "a.svg": svg(face.format(error, 9.3 + error))})
        return run("build", tmp_path, "--out", tmp_path / str(error), *options).stdout

    build(0)
    assert "nothing to print" in build(1e-13, "--since", tmp_path / "0")
    assert "Take out" in build(0.001, "--since", tmp_path / "0")


def test_a_changed_page_of_a_book_is_named(tmp_path):
    kit = 'format = 1\ntitle = "T"\n[[component]]\nname = "rules"\nkind = "book"\ntext = "r.md"'
    text = "Row.\n\n" * 150
    printed("build", write(tmp_path, {"kit.toml": kit, "r.md": text}), out=tmp_path / "one")
    write(tmp_path, {"r.md": f"{text}Sail."})
    result = run("build", tmp_path, "--since", tmp_path / "one", "--out", tmp_path / "two")
    last = len(printed("build", tmp_path, out=tmp_path / "all").pages)
    assert last > 1
    assert f"Take out of the box: 1 × rules page {last}\n" in result.stdout
