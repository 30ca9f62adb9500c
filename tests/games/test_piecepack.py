"""The plain piecepack, and what the rune piecepack of Wand of Odin must share with it."""

import shutil
from collections import Counter
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageOps

from pnp.bundled import DATA
from tests.paper import printed, run

BLEED = 5
RANKS = ["blank", "ace", "2", "3", "4", "5"]


@pytest.fixture(scope="module", params=["piecepack", "odin"])
def pack(request, tmp_path_factory):
    options = ("--only", "tile", "--only", "chip", "--bleed", BLEED)
    return printed("build", request.param, *options, out=tmp_path_factory.mktemp(request.param))


@pytest.fixture
def kit(tmp_path):
    return shutil.copytree(DATA / "kits/piecepack", tmp_path / "kit")


def resize(kit, old, new):
    text = (kit / "kit.toml").read_text(encoding="utf-8")
    assert old in text
    (kit / "kit.toml").write_text(text.replace(old, new), encoding="utf-8")


def add_rows(table, rows):
    table.write_text(table.read_text(encoding="utf-8") + "\n".join(rows), encoding="utf-8")


def counts(printout):
    return Counter(entry["component"] for entry in printout.pieces(side="front"))


def with_bleed(printout, entry):
    """All that is printed for one side, at a scale that makes it a whole number of pixels."""
    if entry["component"] == "tile":
        return np.asarray(printout.cut_out(entry, 5, BLEED).reduce(2), int)
    pixels = np.asarray(printout.cut_out(entry, 20, BLEED).reduce(7), int)
    x, y = np.meshgrid(*[np.linspace(-1, 1, len(pixels))] * 2)
    return pixels * (np.hypot(x, y) < 1)[..., None]


def alike(one, other):
    """Edges may be smoothed a little differently, but no spot and no tint may differ."""
    apart = np.abs(one - other)
    return apart.max() < 40 and apart.mean() < 1.5


def sorted_by_picture(printout, component, side):
    """The labels of the pieces that look alike, pile by pile."""
    piles = []
    for entry in printout.pieces(component, side):
        picture = with_bleed(printout, entry)
        pile = next((labels for top, labels in piles if alike(top, picture)), None)
        if pile is None:
            piles.append((picture, pile := []))
        pile.append(entry["label"].split(" of "))
    return [labels for _, labels in piles]


def direction(picture):
    """Degrees clockwise from the top of the picture to the darkest place just inside the rim."""
    grey = np.asarray(picture.convert("L"), float)
    degrees = np.arange(0, 360, 5)
    radius = len(grey) * np.linspace(0.37, 0.41, 4)[:, None]
    x = len(grey) / 2 + radius * np.sin(np.radians(degrees))
    y = len(grey) / 2 - radius * np.cos(np.radians(degrees))
    around = grey[y.astype(int), x.astype(int)].mean(axis=0)
    smooth = around + np.roll(around, 1) + np.roll(around, -1)
    assert smooth.min() < 0.6 * np.median(smooth)
    return degrees[smooth.argmin()]


def test_a_chip_front_shows_its_value_and_nothing_else(pack):
    piles = sorted_by_picture(pack, "chip", "front")
    assert [[rank for rank, _ in pile] for pile in piles] == [[rank] * 4 for rank in RANKS]


def test_a_chip_back_shows_its_suit_and_nothing_else(pack):
    piles = sorted_by_picture(pack, "chip", "back")
    suits = ["Arms", "Crowns", "Moons", "Suns"]
    assert sorted([suit for _, suit in pile] for pile in piles) == [[suit] * 6 for suit in suits]


def test_tile_backs_are_one_picture_whichever_way_they_lie(pack):
    assert [len(pile) for pile in sorted_by_picture(pack, "tile", "back")] == [24]
    back = with_bleed(pack, pack.pieces("tile", "back")[0])
    assert alike(back, np.rot90(back))
    # The cross runs on to the edge of the bleed.
    assert back[1, len(back) // 2 - 4 : len(back) // 2 + 4].min() < back[1, 20].min() - 50


def test_tile_fronts_all_differ(pack):
    assert len(sorted_by_picture(pack, "tile", "front")) == 24


@pytest.mark.parametrize(
    ("name", "paper", "fold"),
    [
        ("piecepack", "a4", "horizontal"),
        ("odin", "a4", "horizontal"),
        ("odin", "230x124", "vertical"),
    ],
)
def test_folding_brings_a_chips_sides_and_direction_marks_together(tmp_path, name, paper, fold):
    printout = printed("build", name, "--only", "chip", "--paper", paper, out=tmp_path)
    sheet = printout.manifest["paper"]
    backs = {entry["id"]: entry for entry in printout.pieces("chip", "back")}
    assert len(backs) == 24
    assert {page["fold"] for page in printout.manifest["pages"]} == {fold}
    for front in printout.pieces("chip", "front"):
        page, x, y, size = front["page"], front["x"], front["y"], front["width"]
        if fold == "horizontal":
            behind, turn_over = (x, sheet["height"] - y - size), ImageOps.flip
        else:
            behind, turn_over = (sheet["width"] - x - size, y), ImageOps.mirror
        back = backs[front["id"]]
        assert (back["page"], back["x"], back["y"]) == pytest.approx((page, *behind), abs=0.01)
        above = printout.picture(page, 8, (x, y, size, size))
        below = turn_over(printout.picture(page, 8, (*behind, size, size)))
        assert direction(above) == direction(below)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_standard_piecepack_takes_five_sheets(tmp_path, paper):
    printout = printed("build", "piecepack", "--paper", paper, out=tmp_path)
    assert len(printout.pages) <= 5
    assert counts(printout) == {"tile": 24, "chip": 24, "die": 4, "pawn": 4}
    for component, size in (("tile", 50.8), ("chip", 19.05)):
        assert {(e["width"], e["height"]) for e in printout.pieces(component)} == {(size, size)}


def test_six_suits_are_two_more_rows(kit, tmp_path):
    add_rows(
        kit / "suits.csv", ["Anchors,#cc00cc,piecepack/anchor", "Leaves,#e69f00,piecepack/leaf"]
    )
    printout = printed("build", kit, out=tmp_path / "out")
    assert counts(printout) == {"tile": 36, "chip": 36, "die": 6, "pawn": 6}
    ace = next(e for e in printout.pieces("tile", "front") if e["label"] == "ace of Anchors")
    assert printout.cut_out(ace, 4).getpixel((101, 101)) == (0xCC, 0, 0xCC)


def test_eight_ranks_are_two_more_rows(kit, tmp_path):
    add_rows(kit / "ranks.csv", ["6,6,", "7,7,"])
    printout = printed("build", kit, out=tmp_path / "out")
    assert counts(printout) == {"tile": 32, "chip": 32, "die": 4, "pawn": 4}
    labels = {entry["label"] for entry in printout.pieces("chip")}
    assert labels >= {f"{rank} of {suit}" for rank, suit in product("67", ["Suns", "Arms"])}
    page = printout.pieces("tile", "front")[7]["page"]
    assert "7" in printout.text(page).split("Sheet")[0]


def test_smaller_tiles_are_the_same_picture(kit, tmp_path):
    standard = printed("build", kit, "--only", "tile", out=tmp_path / "standard")
    resize(kit, "tile = 50.8", "tile = 40")
    small = printed("build", kit, out=tmp_path / "small")
    assert {(entry["width"], entry["height"]) for entry in small.pieces("tile")} == {(40, 40)}
    one, other = (
        np.asarray(
            printout.cut_out(printout.pieces("tile", "front")[3], per_mm).resize(
                (50, 50), Image.Resampling.BOX
            ),
            int,
        )
        for printout, per_mm in ((standard, 5), (small, 6.35))
    )
    assert alike(one, other)


@pytest.mark.parametrize(("coin", "exit_code"), [(25.4, 0), (25.5, 2)])
def test_a_coin_may_be_half_a_tile_wide_and_no_wider(kit, tmp_path, coin, exit_code):
    resize(kit, "coin = 19.05", f"coin = {coin}")
    result = run("build", kit, "--only", "chip", "--out", tmp_path / "out")
    assert result.exit_code == exit_code
    assert ("wider than half a tile" in result.output) == bool(exit_code)
