"""Guides must show on any art, and neither they nor a fold may mark a piece."""

import numpy as np
import pytest

from pnp.sheets.packing import Run, pack
from pnp.units import Size
from tests.paper import printed, svg, write

KIT = """format = 1
title = "Test"
component = [{name = "tile", kind = "tile", count = 10, front = "grey.svg", back = "grey.svg"}]
"""


@pytest.fixture(scope="module")
def full_sheet(tmp_path_factory):
    """Ten tiles as grey as a hairline, from margin to margin and right up to the fold."""
    grey = svg('<rect width="50.8" height="50.8" fill="#909090"/>', 50.8, 50.8)
    kit = write(tmp_path_factory.mktemp("kit"), {"kit.toml": KIT, "grey.svg": grey})
    return printed("build", kit, "--paper", "letter", out=kit / "out")


def tones(printout, *box):
    return np.asarray(printout.picture(1, per_mm=20, box=box).convert("L"), dtype=int)


def test_a_cut_without_crop_marks_shows_on_any_grey(full_sheet):
    tile = full_sheet.pieces(side="front")[0]
    assert np.ptp(tones(full_sheet, 30, tile["y"] + tile["height"] - 1, 1, 2)) > 80


def test_the_fold_is_dashed_beyond_the_pieces_and_not_along_their_edge(full_sheet):
    last = full_sheet.pieces(side="front")[-1]
    middle, bottom = 215.9 / 2 - 0.025, last["y"] + last["height"]
    assert np.ptp(tones(full_sheet, middle, 20, 0.05, 10)) < 5
    assert np.ptp(tones(full_sheet, middle, bottom + 4.5, 0.05, 3)) > 120


def lone(folder, keys, fill, *options):
    """A kit of one component, all of one colour out into the bleed."""
    toml = f'format = 1\ntitle = "Test"\ncomponent = [{{name = "a", front = "f.svg", {keys}}}]\n'
    face = svg(f'<rect x="-10" y="-10" width="40" height="40" fill="{fill}"/>', 20, 20)
    kit = write(folder, {"kit.toml": toml, "f.svg": face})
    return printed("build", kit, *options, out=kit / "out")


def test_a_cut_shows_on_any_grey_where_there_are_crop_marks_too(tmp_path):
    sheet = lone(tmp_path, 'kind = "tile", size = 20, count = 2', "#909090")
    tile = sheet.pieces()[1]
    assert np.ptp(tones(sheet, tile["x"] - 1, tile["y"] + 5, 2, 1)) > 80


def test_a_die_shows_its_folds_on_dark_art_and_its_sheet_says_how_to_build_it(tmp_path):
    sheet = lone(tmp_path, 'kind = "die", size = 20', "#555555")
    (die,) = sheet.pieces()
    assert np.ptp(tones(sheet, die["x"] + 25, die["y"] + 32, 2, 4)) > 80
    assert "glue tabs inside" in sheet.text()


def test_a_round_back_forgives_a_fold_that_is_a_millimetre_out(tmp_path):
    sheet = lone(tmp_path, 'kind = "chip", size = 20, count = 12, back = "f.svg"', "#000000")
    rim = np.hypot(*np.ogrid[-109.5:110, -109.5:110])
    beyond = (rim > 102) & (rim < 108)
    for side, tone in (("back", 0), ("front", 255)):
        for entry in sheet.pieces(side=side):
            seen = np.asarray(sheet.cut_out(entry, per_mm=10, beyond=1).convert("L"), dtype=int)
            assert np.abs(seen[beyond] - tone).max() < 40


def test_the_key_to_a_board_lies_the_same_way_as_its_art(tmp_path):
    sheet = lone(tmp_path, 'kind = "board", size = "520x380"', "#ffffff", "--paper", "a4")
    assert sheet.pieces()[0]["rotation"] == 270
    # Turned to the left, the board's first part is at the bottom left.
    key = tones(sheet, 6.35 + 0.3, 297 - 6.35 - 5 + 0.7, 2.5, 4) < 128
    assert key[40:, :25].mean() > 0.8 > 0.2 > key[:40].mean()


def test_a_run_that_must_be_split_can_go_to_the_largest_gaps():
    runs = [Run(Size(80, 100), 1), Run(Size(100, 40), 1), Run(Size(10, 10), 55)]
    sheets = pack(runs, Size(100, 100), "to the largest gaps")
    assert [[grid.number for grid in grids] for grids in sheets] == [[1, 5], [1, 50]]
