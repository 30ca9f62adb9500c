"""The quick measures of distance agree with Shapely's, and the blur with a plain mean."""

import numpy as np
import pytest
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from pnp.maps.plane import distances_to_dots, dotted, points_at
from pnp.maps.raster import Raster, blurred, distance_from

RASTER = Raster(40, 200)
LINE = shapely.LineString([(5, 5), (30, 12), (18, 33)])
DISTANCES = shapely.distance(LINE, points_at(RASTER.centres()))


def test_pixels_near_a_line_are_within_a_pixel_or_so_of_the_truth():
    near = RASTER.near([LINE], 3)
    assert near[DISTANCES < 2.6].all() and not near[DISTANCES > 4.3].any()
    assert not RASTER.near([], 3).any()


def test_the_distance_to_a_lines_dots_is_nearly_that_to_the_line():
    found = distances_to_dots(dotted(LINE, 0.2), RASTER.centres()[10:20, 20:40].ravel(), 6)
    assert found == pytest.approx(np.minimum(DISTANCES[10:20, 20:40].ravel(), 6), abs=0.1)


@pytest.mark.parametrize("reach", [2, 11, 12, 48, 150])
def test_the_distance_from_marked_pixels_is_exact_up_to_its_reach(reach):
    marked, centres = RASTER.along([LINE]), RASTER.centres()
    exact = np.abs(centres[..., None] - centres[marked]).min(axis=-1)
    assert distance_from(marked, reach) == pytest.approx(np.minimum(exact, reach), abs=1e-4)


@pytest.mark.parametrize("radius", [1, 3, 20])
def test_a_blur_is_the_mean_over_a_square(radius):
    field = np.random.default_rng(0).random((9, 14))
    squares = sliding_window_view(np.pad(field, radius, mode="edge"), (2 * radius + 1,) * 2)
    assert blurred(field, radius) == pytest.approx(squares.mean(axis=(2, 3)), abs=1e-5)
