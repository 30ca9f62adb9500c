"""Names are measured by the outlines of their letters, and markers by their shapes."""

from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from pnp.drawing.model import Group, Shape, Text
from pnp.maps.chart.board import draw_map
from pnp.maps.chart.scene import build_scene
from pnp.maps.chart.theme import load_theme
from pnp.maps.margins import playing_area
from tests.maps.chart.boards import SCRIPTS, drawn, hull, own_map, shipped, walk, words

CASES = [
    (shipped, ("hex-voyage",), "chart"),
    (shipped, ("island",), "modern"),
    (shipped, ("sea-lanes",), "modern"),
    (shipped, ("open-water",), "line-art"),
    (own_map, (), "parchment"),
]


def markers_and_labels(map_, drawing):
    places = [complex(site.point.x, map_.height - site.point.y) for site in map_.sites]
    area = playing_area(map_.size)
    window = shapely.box(area.x, map_.height - area.bottom, area.right, map_.height - area.y)
    markers, labels, in_markers = {}, [], set()
    for node, matrix in walk(drawing):
        if not isinstance(node, Group):
            continue
        origin = complex(matrix.e, matrix.f)
        # A cell's trees have the same origin as its marker, which is drawn later.
        for place in (place for place in places if abs(place - origin) < 0.05):
            if len(node.children) == 1 and node.transform.e > 1:
                markers[place] = list(walk(node.children[0], matrix))
        if runs := [run for run in node.children if isinstance(run, Text) and run.string.strip()]:
            ink = shapely.union_all([hull(run, matrix) for run in runs])
            labels.append((node, "".join(run.string for run in runs), ink))
    in_markers = {node for parts in markers.values() for node, _ in parts}
    shapes = [
        shapely.union_all([hull(*part) for part in parts if isinstance(part[0], Shape)])
        for parts in markers.values()
    ]
    on_map = [
        (text, ink) for n, text, ink in labels if n not in in_markers and ink.intersects(window)
    ]
    return shapes, on_map, window


@pytest.mark.parametrize(("map_of", "arguments", "theme"), CASES)
def test_no_name_touches_another_or_a_marker_or_the_frame(map_of, arguments, theme):
    map_, drawing = map_of(*arguments), drawn(map_of, *arguments, theme=theme)
    markers, labels, window = markers_and_labels(map_, drawing)
    assert len(markers) == len(map_.sites)
    assert min(marker.area for marker in markers) > 4
    lettered = {text.upper() for text, _ in labels}
    named = [site.name for site in map_.sites if site.tag != "buoy"]
    assert [name for name in named if name.upper() not in lettered] == []
    for text, ink in labels:
        assert window.contains(ink), text
        assert min(ink.distance(marker) for marker in markers) > 0.1, text
    for (first, one), (second, other) in combinations(labels, 2):
        # The sea's name is set letter by letter.
        assert len(first) == len(second) == 1 or one.distance(other) > 0.3, (first, second)


def test_a_designers_names_are_printed_as_typed():
    assert set(SCRIPTS) <= set(words(drawn(own_map, theme="modern")))


def test_a_name_with_no_room_is_left_out_with_a_warning():
    first, *others = own_map().sites
    name = "Long " * 80 + "Name"
    drawing = draw_map(replace(own_map(), sites=(replace(first, name=name), *others)))
    assert [flaw.message for flaw in drawing.flaws] == [
        f"The map has no free room for the name '{name}'."
    ]
    assert name not in words(drawing)


@pytest.mark.parametrize("extra", [0.1, 0.3, 0.5])
def test_the_frame_is_kept_clear_on_every_side_whatever_the_boards_size(extra):
    map_ = replace(own_map(), width=own_map().width + extra, height=own_map().height + extra)
    rim = build_scene(map_, load_theme()).survey.rim
    assert rim[[0, -1]].all() and rim[:, [0, -1]].all()
