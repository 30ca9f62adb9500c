"""Where pieces fill the page, their guides must show on the art itself."""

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


def test_a_fold_along_the_edge_of_pieces_is_seen_to_be_dashed(full_sheet):
    along = tones(full_sheet, 215.9 / 2 - 0.025, 20, 0.05, 10)
    assert np.ptp(along) > 120


def test_a_run_that_must_be_split_can_go_to_the_largest_gaps():
    runs = [Run(Size(80, 100), 1), Run(Size(100, 40), 1), Run(Size(10, 10), 55)]
    sheets = pack(runs, Size(100, 100), "to the largest gaps")
    assert [[grid.number for grid in grids] for grids in sheets] == [[1, 5], [1, 50]]
