"""A white icon on a dark fill must outlive the fill."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.paper import printed, svg, write
from tests.pictures.samples import CARD, saved

STAR = '<path d="M30 12 42 50 12 27h38L19 50z" {}/>'
DARK = '<g><rect x="5" y="5" width="53" height="53" fill="#203040"/></g>'


def disc():
    picture = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(picture).ellipse((20, 20, 280, 280), "white")
    return saved(picture)


def darkest(tmp_path, body):
    star = svg(STAR.format('fill="#fff"'), 60, 60)
    files = {"face.svg": svg(body), "star.svg": star, "disc.png": disc()}
    kit = write(tmp_path / "kit", {"kit.toml": CARD + 'front = "face.svg"', **files})
    out = printed("build", kit, "--ink", "low", out=tmp_path / "out")
    return np.asarray(out.cut_out(out.pieces()[0], 12).convert("L"))[120:640, 120:640].min()


@pytest.mark.parametrize(
    "icon",
    [
        '<image x="12" y="12" width="39" height="39" href="star.svg"/>',
        '<image x="12" y="12" width="39" height="39" href="disc.png"/>',
        STAR.format('fill="ivory"'),
        STAR.format('fill="none" stroke="white" stroke-width="0.5"'),
    ],
)
def test_a_white_icon_can_be_seen(icon, tmp_path):
    assert darkest(tmp_path, DARK + icon) < 170


def test_a_pale_shape_on_the_paper_still_takes_no_ink(tmp_path):
    assert darkest(tmp_path, STAR.format('fill="ivory"')) == 255


def test_a_pale_shape_within_a_dark_frame_takes_no_ink(tmp_path):
    frame = '<path d="M2 2h59v59H2zM6 6h51v51H6z" fill-rule="evenodd" fill="#203040"/>'
    assert darkest(tmp_path, frame + STAR.format('fill="ivory"')) == 255


def test_a_white_icon_stays_white_on_a_fill_that_stays_dark(tmp_path):
    face = svg(DARK.replace("<rect", '<rect class="vital"') + STAR.format('fill="white"'))
    kit = write(tmp_path / "kit", {"kit.toml": CARD + 'front = "face.svg"', "face.svg": face})
    out = printed("build", kit, "--ink", "low", out=tmp_path / "out")
    card = out.cut_out(out.pieces()[0], 12).convert("L")
    assert card.getpixel((31 * 12, 32 * 12)) == 255 and card.getpixel((8 * 12, 8 * 12)) < 130
