import pytest

from tests.paper import printed, svg, write

RED, GREEN, BLUE = (255, 0, 0), (0, 128, 0), (0, 0, 255)
KIT = """format = 1
title = "Figures"
[[component]]
name = "figure"
kind = "standee"
size = "20x30"
front = "red.svg"
"""


def figure(colour):
    """A coloured ground, with a green head at its top left."""
    ground = f'<rect x="-9" y="-9" width="38" height="48" fill="{colour}"/>'
    return svg(f'{ground}<rect width="10" height="10" fill="green"/>', 20, 30)


def build(folder, keys="", *options):
    files = {"kit.toml": KIT + keys, "red.svg": figure("red"), "blue.svg": figure("blue")}
    return printed("build", write(folder, files), *options, out=folder / "out")


@pytest.mark.parametrize(("keys", "behind"), [("", RED), ('back = "blue.svg"', BLUE)])
def test_both_faces_stand_upright_and_neither_is_mirrored(tmp_path, keys, behind):
    printout = build(tmp_path, keys)
    strip = printout.cut_out(printout.pieces("figure")[0], per_mm=2)
    assert strip.size == (40, 180)
    # The ridge of the tent is the middle of the strip, and each face hangs down from it.
    for side, ground in ((strip, RED), (strip.rotate(180), behind)):
        face = side.crop((0, 90, 40, 150))
        assert [face.getpixel(at) for at in [(10, 10), (30, 10), (10, 50)]] == [
            GREEN,
            *[ground] * 2,
        ]


def test_only_one_foot_takes_glue(tmp_path):
    assert build(tmp_path).text().partition("Sheet")[0].count("glue") == 1


def test_a_face_bleeds_past_the_cuts_and_not_over_the_folds(tmp_path):
    printout = build(tmp_path, 'back = "blue.svg"', "--bleed", 3)
    strip = printout.cut_out(printout.pieces("figure")[0], per_mm=2, beyond=3)
    assert strip.getpixel((2, 130)) == strip.getpixel((50, 130)) == RED
    assert (strip.getpixel((36, 99)), strip.getpixel((16, 93))) == (RED, BLUE)
    assert min(strip.getpixel((26, 160))) > 200
