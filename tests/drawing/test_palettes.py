import numpy as np
import pytest
from PIL import Image

from tests.paper import printed, svg, write

FACE = svg(
    '<rect width="60" height="30" fill="#102040"/><rect y="30" width="60" height="30" fill="#fec"/>'
    '<text x="4" y="22" font-size="22" font-weight="bold" fill="#fff">HH</text>'
    '<rect x="5" y="35" width="20" height="20" fill="#c00" class="vital"/>'
    '<image href="photo.png" x="35" y="35" width="20" height="20"/>',
    60,
    60,
)
KIT = (
    'format = 1\ntitle = "T"\n[[component]]\nname = "t"\nkind = "tile"\nsize = 60\nfront = "f.svg"'
)


def tile(tmp_path, ink):
    kit = write(tmp_path / "kit", {"kit.toml": KIT, "f.svg": FACE})
    Image.new("RGB", (200, 200), "blue").save(kit / "photo.png")
    out = printed("build", kit, "--ink", ink, out=tmp_path / ink)
    return np.asarray(out.cut_out(out.pieces()[0], per_mm=4), int)


def test_low_ink_drops_fills_and_keeps_what_must_be_read(tmp_path):
    low = tile(tmp_path, "low")
    assert low[10, 200].min() > 240, "the dark band"
    assert low[230, 120].min() == 255, "the ground"
    assert low[30:85, 16:130].min() < 130, "white letters, now dark"
    assert low[180, 60, 1] < 100, "the vital mark"
    assert 100 < low[180, 180, 0] < 200, "the photograph"


def test_grey_keeps_every_lightness(tmp_path):
    grey, colour = tile(tmp_path, "grey"), tile(tmp_path, "colour")
    assert (grey.max(axis=2) == grey.min(axis=2)).all()
    assert np.abs(grey[..., 0] - colour @ [0.299, 0.587, 0.114]).mean() == pytest.approx(0, abs=1)
