import pytest
from shapely import Polygon

from pnp.api.job import open_source, prepare
from pnp.api.options import Options
from pnp.progress import silent
from tests.paper import printed, run, write


def deck(folder, cards):
    return write(folder, {"deck.csv": f"title,count\nAce,{cards}"}) / "deck.csv"


def test_the_net_is_one_piece_with_room_for_the_deck(tmp_path):
    options = Options(box=True)
    edition = prepare(open_source(deck(tmp_path, 54), options), options, tmp_path, silent).edition
    design = edition.pieces[-1].design
    assert Polygon(design.outline().flattened()).is_valid
    upright = sorted(
        {x for fold in design.folds.parts() for (x, _), (other, _) in [fold.points()] if x == other}
    )
    width, depth = 63.5 + 2.5, 54 * 0.33 + 2.5
    assert upright == pytest.approx([depth, depth + width, 2 * depth + width, 2 * (depth + width)])


def test_a_deck_too_thick_for_one_box_gets_several(tmp_path):
    out = printed("deck", deck(tmp_path, 400), "--box", out=tmp_path / "out")
    boxes = out.pieces("card-box")
    depth = (max(boxes[0]["width"], boxes[0]["height"]) - 2 * 66) / 2.6
    assert len(boxes) > 1
    assert len(boxes) * round((depth - 2.5) / 0.33) >= 400


def test_a_box_that_cannot_fit_the_paper_is_refused(tmp_path):
    result = run("deck", deck(tmp_path, 2), "--size", "150x200", "--box", "--out", tmp_path / "out")
    assert result.exit_code == 1
    assert "component 'card-box'" in result.stderr
    assert "does not fit" in result.stderr
