import numpy as np
import pytest
import shapely
from PIL import Image

from pnp.maps.plane import distances_to_ground, points_at, simplified
from pnp.maps.raster import enlarged


def test_a_simplified_outline_never_crosses_itself():
    # Straightening the bulge in the top edge would cut through the inlet that reaches into it.
    inlet = [(9.9, 0), (10, 10.3), (10.1, 0)]
    shape = shapely.Polygon([(0, 0), *inlet, (20, 0), (20, 10), (10, 10.4), (0, 10)]).segmentize(1)
    assert not shape.exterior.simplify(0.5, preserve_topology=False).is_simple
    assert simplified(shape, 0.5).equals(shape.simplify(0.5))
    assert simplified(shape, 0.5).is_valid


def test_simplifying_keeps_holes_and_the_smallest_rocks():
    rock = shapely.Point(0, 0).buffer(0.3)
    atoll = shapely.Point(0, 0).buffer(20) - shapely.Point(0, 0).buffer(10)
    assert simplified(rock, 1).area > 0
    assert len(simplified(atoll, 0.5).interiors) == 1


def test_distances_to_ground_are_zero_on_it_but_not_within_a_line():
    ground = [shapely.box(0, 0, 50, 50).exterior, shapely.Point(20, 20).buffer(9)]
    where = np.random.default_rng(0).uniform(-5, 55, 400).view(complex)
    exact = shapely.distance(shapely.GeometryCollection(ground), points_at(where))
    assert distances_to_ground(ground, where) == pytest.approx(exact)
    assert distances_to_ground(ground[:1], np.array([25 + 25j])) == pytest.approx([25])


def test_a_field_is_enlarged_as_pillow_resizes_it():
    field = np.random.default_rng(0).standard_normal((7, 11), dtype=np.float32)
    resized = Image.fromarray(field).resize((45, 30), Image.Resampling.BICUBIC)
    assert enlarged(field, 30, 45) == pytest.approx(np.asarray(resized), abs=1e-5)
