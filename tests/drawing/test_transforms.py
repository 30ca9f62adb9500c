"""Transforms and path data are read as an independent library reads them."""

import pytest
import svgelements

from pnp.drawing.svg.values import parse_path, parse_transform


@pytest.mark.parametrize(
    "text",
    [
        *("translate(3)", "translate(3px,-4)", "translateX(2) translateY(5)", "scale(2)"),
        *("scale(2 -.5)", "scaleX(3),scaleY(4)", "rotate(30)", "rotate(-30deg, 4, 5)"),
        *("skewX(20)", "skewY(-15) rotate(90)", "matrix(1 2 3 4 5e1 6) translate (1-2)"),
    ],
)
def test_a_transform(text):
    peer = svgelements.Matrix(text.replace(" (", "("))
    assert parse_transform(text) == pytest.approx([getattr(peer, name) for name in "abcdef"])


@pytest.mark.parametrize("text", ["matrix(1 2 3)", "scale(1 2 3)", "rotate( )", "scale(1e9)"])
def test_a_faulty_transform(text):
    with pytest.raises(ValueError):
        parse_transform(text)


@pytest.mark.parametrize(
    "data", ["M1-2l1e-1.5.5-3h4", "m1,2 3,4c1-2 3-4 5-6v-7", "M9 9a2 3 20 104 1A1 1 0 0 1 3 3"]
)
def test_a_path_ends_where_it_should(data):
    end = svgelements.Path(data).current_point
    assert parse_path(data).numbers[-2:] == pytest.approx([end.x, end.y])
