"""`pnp deck folder/`."""

import pytest

import pnp
from pnp.kits.picture_deck.names import card_name
from tests.paper import Printout, printed, run, svg, write
from tests.pictures.samples import middle, plain, saved


def folder_of(tmp_path, *names, size=(400, 560)):
    """Each picture's redness is ten times its place in the list."""
    files = {name: saved(plain((10 * n, 0, 0), size)) for n, name in enumerate(names)}
    return write(tmp_path / "deck", files)


def cards_of(tmp_path, *names):
    """The file on the front and on the back of each printed card, in order."""
    out = printed("deck", folder_of(tmp_path, *names), "--backs", "duplex", out=tmp_path / "out")
    cards = {}
    for entry in sorted(out.pieces(), key=lambda e: (e["component"], int(e["id"].split("-")[-1]))):
        shown = names[round(middle(out.cut_out(entry, 1))[0] / 10)]
        cards.setdefault(entry["id"], {})[entry["side"]] = shown
    return [(sides["front"], sides.get("back")) for sides in cards.values()]


def test_cards_come_in_natural_order_and_share_a_back(tmp_path):
    cards = cards_of(tmp_path, "card10.png", "Card2 x2.PNG", "card1.png", "Card Back.png")
    fronts = ["card1.png", "Card2 x2.PNG", "Card2 x2.PNG", "card10.png"]
    assert cards == [(front, "Card Back.png") for front in fronts]


def test_the_back_with_the_most_exact_name_wins(tmp_path):
    names = "elf_front.png", "elf_back.png", "spell-1.png", "spell-2.png", "spell-back.png"
    assert cards_of(tmp_path, *names, "spell-02-back.png", "troll.png", "back.png") == [
        ("elf_front.png", "elf_back.png"),
        ("spell-1.png", "spell-back.png"),
        ("spell-2.png", "spell-02-back.png"),
        ("troll.png", "back.png"),
    ]


def test_fronts_and_backs_may_have_folders_of_their_own(tmp_path):
    cards = cards_of(tmp_path, "Fronts/1.png", "Fronts/2.png", "Backs/1.png", "Backs/2.png")
    assert cards == [("Fronts/1.png", "Backs/1.png"), ("Fronts/2.png", "Backs/2.png")]


def test_each_subfolder_is_a_deck(tmp_path):
    cards = cards_of(tmp_path, "boats/a.png", "storms/a.png", "storms/back.png", "back.png")
    assert cards == [("boats/a.png", "back.png"), ("storms/a.png", "storms/back.png")]


def test_a_card_whose_title_ends_in_back_is_not_lost(tmp_path):
    cards = cards_of(tmp_path, "Fall back.png", "Setback.png", "back.png")
    assert cards == [("Fall back.png", "back.png"), ("Setback.png", "back.png")]


@pytest.mark.parametrize(
    ("name", "side", "count"),
    [
        *((f"{name}.png", "", 3) for name in ("a x3", "a_X3", "a (x3)", "3x a", "a[3]", "01_×3")),
        *((f"{name}.png", "", 1) for name in ("a (2)", "a 750x1050", "a 750 x 1050", "box3", "3")),
        ("a[face,4].png", "front", 4),
        ("a x2 front.png", "front", 2),
        ("a[back].png", "back", 1),
        ("cardback.png", "back", 1),
    ],
)
def test_a_name_says_the_side_and_the_count(name, side, count):
    assert card_name(name)[-2:] == (side, count)


def test_stray_files_are_named_and_clutter_is_not(tmp_path):
    folder = folder_of(tmp_path, "a.png", "a.psd", "old/b.png", "._a.png", "Thumbs.db", "notes.txt")
    result = pnp.deck(folder, out=tmp_path / "out")
    assert result.pieces == 1
    assert result.warnings == ("Left out of the deck: a.psd, notes.txt, old.",)


@pytest.mark.parametrize(
    ("pixels", "size"), [((900, 1500), (69.85, 120.65)), ((744, 1039), (63, 88))]
)
def test_the_pictures_tell_the_size_of_the_cards(pixels, size, tmp_path):
    (entry,) = printed("deck", folder_of(tmp_path, "a.png", size=pixels), out=tmp_path).pieces()
    assert sorted([entry["width"], entry["height"]]) == pytest.approx(size)


def test_an_export_of_pieces_is_itself_a_deck(tmp_path):
    folder = folder_of(tmp_path, "elf.png", "orc.png", "back.png")
    assert run("export", folder, "--to", "png", "--out", tmp_path / "png").exit_code == 0
    again = printed("deck", tmp_path / "png" / "pieces", out=tmp_path / "out")
    assert len(again.pieces(side="front")) == len(again.pieces(side="back")) == 2


@pytest.mark.parametrize(
    ("command", "names", "words"),
    [("deck", ["back.png"], "no pictures of the fronts"), ("build", ["a.png"], "`pnp deck`")],
)
def test_a_folder_that_is_no_deck_or_no_kit_says_so(command, names, words, tmp_path):
    result = run(command, folder_of(tmp_path, *names), "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert words in result.stderr


def test_of_exports_at_several_scales_the_largest_is_printed(tmp_path):
    cards = cards_of(tmp_path, "elf.png", "elf@2x.png", "back.png", "back@3x.png")
    assert cards == [("elf@2x.png", "back@3x.png")]


@pytest.mark.parametrize("pixels", [(400, 600), (600, 400)])
def test_pictures_of_no_named_size_fill_cards_of_their_own_shape(pixels, tmp_path):
    folder = folder_of(tmp_path, "a.png", "b.png", size=pixels)
    assert pnp.deck(folder, out=tmp_path / "out").warnings == (
        "The cards are 59.3 × 88.9 mm, in the shape of the pictures. --size gives another size.",
    )
    out = Printout(tmp_path / "out")
    assert out.cut_out(out.pieces()[0], 4, -1).convert("L").getextrema()[1] < 20


def test_a_folder_of_drawings_prints_without_a_warning(tmp_path):
    folder = write(tmp_path / "deck", {"Cog.svg": svg('<circle cx="30" cy="40" r="9"/>')})
    result = run("deck", folder, "--out", tmp_path / "out")
    assert result.exit_code == 0 and "Warning" not in result.output
