"""What is written in few bytes reads back as it was."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from pnp.drawing.paths import Path, circle, joined, polygon
from pnp.drawing.svg.values import parse_path
from pnp.writers.pdf_paths import path_operators
from pnp.writers.png import encode_line_art
from pnp.writers.svg import path_data


@pytest.mark.parametrize("size", [(1, 1), (37, 23)])
def test_line_art_keeps_its_pixels_and_its_resolution(size):
    picture = Image.frombytes("RGB", size, np.random.default_rng(0).bytes(3 * size[0] * size[1]))
    Image.open(file := BytesIO(encode_line_art(picture, 300))).verify()
    read = Image.open(file)
    assert read.tobytes() == picture.tobytes()
    assert read.info["dpi"] == pytest.approx((300, 300), abs=0.02)


def test_relative_lines_end_where_they_should_after_moves_curves_and_closes():
    corners = np.random.default_rng(0).normal(0, [[0.01], [1], [100]], (300, 3, 2)).reshape(-1, 2)
    onward = Path("L", (-10.0, 0.5))
    path = joined([polygon(corners.tolist()), onward, circle(3, -4, 20), onward])
    ends = [segment[1][-2:] for segment in parse_path(path_data(path)).segments() if segment[1]]
    wanted = [segment[1][-2:] for segment in path.segments() if segment[1]]
    assert ends[-1] == pytest.approx(wanted[-1], abs=1e-4)
    assert np.abs(np.subtract(ends[:900], wanted[:900])).max() < 1e-4


@pytest.mark.parametrize("places", [0, 2, 16])
def test_a_long_path_keeps_its_numbers_in_a_pdf_whether_or_not_they_are_rounded(places):
    numbers = [
        *np.random.default_rng(0).uniform(-300, 300, 198).round(places).tolist(),
        1e-7,
        100.0,
    ]
    operators = path_operators(Path("M" + "C" * 33 + "Z", tuple(numbers)))
    assert re.sub("[-.0-9 ]", "", operators) == "m" + "c" * 33 + "h"
    assert list(map(float, re.findall("[-.0-9]+", operators))) == pytest.approx(numbers, abs=1e-4)
