"""What a Navigator sees on a grey print, with and without the grounds."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from pnp.drawing.model import Group, Shape
from pnp.drawing.palettes import Palette
from pnp.games.toileticus.chart.plan import plan_chart
from pnp.games.toileticus.chart.survey import survey_map
from pnp.maps.chart.pen import area_of
from tests.games.toileticus.chart.charts import generated, page, picture, pixels_in


def without_grounds(node):
    if isinstance(node, Group):
        return replace(node, children=tuple(map(without_grounds, node.children)))
    if isinstance(node, Shape) and node.fill and node.fill.role == "ground":
        return replace(node, fill=node.fill._replace(red=255, green=255, blue=255))
    return node


@pytest.fixture(scope="module")
def sea():
    return generated("archipelago", 1)


@pytest.fixture(scope="module", params=["tinted", "white"])
def grey(request, sea):
    chart = page(sea)
    if request.param == "white":
        chart = replace(chart, drawing=without_grounds(chart.drawing))
    return picture(chart)


def shores(sea):
    """Strips just inland of each kind of shore, and the reefs."""
    ground, inside = shapely.union_all(sea.ground), sea.board.buffer(-8)
    landings = shapely.MultiLineString([landing.line for landing in sea.landings])
    cliffs = shapely.line_merge((ground.boundary & inside) - landings.buffer(3))
    lines = {"mountain": [cliff for cliff in cliffs.geoms if cliff.length > 15]}
    for landing in sea.landings:
        lines.setdefault(landing.shore, []).append(landing.line)
    strips = {
        kind: [line.buffer(1.2, cap_style="flat") & ground & inside for line in stretches]
        for kind, stretches in lines.items()
    }
    return {**strips, "reef": [reef.buffer(-0.6) for reef in sea.reefs]}


def test_each_kind_of_shore_has_its_own_tone_and_grain(sea, grey):
    tones, whites = {}, {}
    for kind, areas in shores(sea).items():
        samples = [pixels_in(grey, area) for area in areas]
        tones[kind] = [sample.mean() for sample in samples]
        whites[kind] = [(sample > 0.93).mean() for sample in samples]
    assert max(tones["mountain"]) + 0.25 < min(tones["beach"])
    assert max(tones["mountain"] + tones["reef"]) + 0.12 < min(tones["village"] + tones["beach"])
    # A quay is nearly as light as a beach on average, but chequered with white.
    assert max(whites["beach"] + whites["reef"]) + 0.08 < min(whites["village"])


def test_with_low_ink_every_hazard_keeps_a_dark_edge_and_no_landing_has_one(sea):
    chart = page(sea)
    grey = picture(replace(chart, drawing=Palette("low").group(chart.drawing)))
    strips = {**shores(sea), "reef": [reef.boundary.buffer(0.6) for reef in sea.reefs]}
    dark = {
        kind: [(pixels_in(grey, area) < 0.52).mean() for area in areas]
        for kind, areas in strips.items()
    }
    assert min(dark["mountain"]) > 0.5
    assert min(dark["reef"]) > 0.2
    assert max(dark["beach"] + dark["village"]) < 0.1


def test_a_border_stands_out_from_the_ground_beside_it(sea, grey):
    panels = shapely.union_all([room.area for room in sea.rooms])
    borders = (shapely.MultiLineString(sea.borders) & sea.board.buffer(-5)) - panels
    assert np.mean(pixels_in(grey, borders.buffer(0.4)) < 0.4) > 0.45


def test_a_reef_is_dark_up_to_its_edge_and_no_further(sea, grey):
    ground = shapely.union_all(sea.ground).buffer(2)
    for reef in sea.reefs:
        within = pixels_in(grey, reef.buffer(-0.15) - reef.buffer(-0.7))
        beyond = pixels_in(grey, reef.buffer(1.3) - reef.buffer(0.5) - ground)
        assert np.mean(within < 0.7) > 0.95
        assert beyond.min() > 0.6


def test_open_water_is_pale_and_holds_nothing_as_dark_as_a_hazard(sea, grey):
    names = [area_of(name.box.grown(2)) for name in plan_chart(survey_map(sea)).names]
    names = [shapely.transform(name, lambda xy: xy * (1, -1) + (0, sea.height)) for name in names]
    solid = shapely.union_all([*sea.ground, *sea.reefs, *names]).buffer(1.6, quad_segs=3)
    water = pixels_in(grey, sea.board.buffer(-5) - solid)
    assert water.mean() > 0.9
    # The letter at the rose's north is the one stroke of full ink.
    assert np.mean(water < 0.45) < 1e-4


def test_surf_whitens_the_water_and_none_of_the_ground(sea, monkeypatch):
    with_surf = picture(page(sea))
    monkeypatch.setattr("pnp.games.toileticus.chart.draw_surf", lambda coast: Group())
    whitened = with_surf - picture(page(sea)) > 0.03
    assert whitened.sum() > 10_000
    assert not pixels_in(whitened, shapely.union_all(sea.ground).buffer(-0.6)).any()
