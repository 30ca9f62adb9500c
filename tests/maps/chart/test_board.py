"""What is printed is what is played."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from pnp.api.charts import chart_warnings
from pnp.drawing.model import Page, Shape, Text
from pnp.maps.chart.board import draw_map
from pnp.maps.chart.looks import choose_looks
from pnp.maps.chart.theme import load_theme, theme_names
from pnp.maps.recipes.geojson import map_bytes, read_map
from pnp.writers.svg import write_svg
from tests.maps.chart.boards import drawn, own_map, picture, pixels_in, shipped, walk, words


def bare_cells(map_):
    """Return the cells on which no marker stands."""
    occupied = {site.cell for site in map_.sites}
    return [cell for cell in map_.cells if cell.id not in occupied]


@pytest.mark.parametrize(
    ("map_of", "arguments", "theme"),
    [(shipped, ("island",), "modern"), (own_map, (), "modern")],
)
def test_each_cell_shows_more_of_its_own_tint_than_of_any_other(map_of, arguments, theme):
    map_ = map_of(*arguments)
    pixels = picture(map_, drawn(map_of, *arguments, theme=theme))
    looks = choose_looks(map_.recipe, load_theme(theme)).terrains
    tints = np.array([look.tint[:3] for look in looks.values()])
    land = [cell for cell in bare_cells(map_) if map_.terrain_of(cell).is_land]
    assert len({cell.terrain for cell in land}) >= 4
    for cell in land:
        near = np.abs(pixels_in(pixels, cell.shape)[:, None] - tints).max(axis=2) <= 2
        assert list(looks)[near.sum(axis=0).argmax()] == cell.terrain, cell.id


@pytest.mark.parametrize(
    ("theme", "ink"), [("chart", "grey"), ("line-art", "colour"), ("chart", "low")]
)
def test_without_colour_every_reef_is_darker_than_the_shallows_and_they_than_the_sea(theme, ink):
    map_ = shipped("hex-voyage")
    pixels = picture(map_, drawn(shipped, "hex-voyage", theme=theme), ink)
    shades = {"sea": [], "shallows": [], "reef": []}
    for cell in bare_cells(map_):
        if cell.terrain in shades:
            shades[cell.terrain].append(pixels_in(pixels, cell.shape.centroid.buffer(2.5)).mean())
    assert max(shades["reef"]) < np.median(shades["shallows"]) - 10
    assert np.median(shades["shallows"]) < np.median(shades["sea"]) - 4


@pytest.mark.parametrize("recipe", ["hex-voyage", "island", "open-water"])
def test_line_art_has_only_solid_black_and_white(recipe):
    colours = set()
    for node, _ in walk(drawn(shipped, recipe, theme="line-art")):
        if isinstance(node, Shape):
            colours |= {node.fill, node.stroke and node.stroke.colour}
        elif isinstance(node, Text):
            colours.add(node.colour)
    assert {(c.hex, c.opacity) for c in colours if c} == {("#000000", 1), ("#ffffff", 1)}


@pytest.mark.parametrize(
    ("recipe", "theme"), [("hex-voyage", "chart"), ("island", "line-art"), ("sea-lanes", "modern")]
)
def test_a_built_in_theme_earns_no_warning(recipe, theme):
    assert chart_warnings(drawn(shipped, recipe, theme=theme)) == ()


def test_a_lane_has_a_stop_between_each_two_of_its_steps():
    map_, lane = shipped("sea-lanes"), load_theme("modern").inks.lane
    stops = [
        shapely.Point(matrix.e, map_.height - matrix.f)
        for node, matrix in walk(drawn(shipped, "sea-lanes", theme="modern"))
        if isinstance(node, Shape) and node.fill and node.stroke and node.stroke.colour == lane
    ]
    legend = 2
    assert len(stops) - legend == sum(link.cost - 1 for link in map_.links)
    for link in map_.links:
        assert sum(link.line.dwithin(stop, 0.05) for stop in stops) >= link.cost - 1


def test_an_edited_cost_is_printed_where_it_applies():
    first, *others = shipped("sea-lanes").links
    lanes = replace(shipped("sea-lanes"), links=(replace(first, cost=77), *others))
    assert "77" in words(draw_map(lanes))
    dear = next(cell for cell in bare_cells(own_map()) if cell.cost)
    cells = tuple(replace(cell, cost=8.5) if cell is dear else cell for cell in own_map().cells)
    (where,) = (
        shapely.Point(matrix.e, own_map().height - matrix.f)
        for node, matrix in walk(draw_map(replace(own_map(), cells=cells)))
        if isinstance(node, Text) and node.string == "8.5"
    )
    assert dear.shape.contains(where)


@pytest.mark.parametrize("theme", theme_names())
def test_a_designers_terrains_and_tags_each_get_a_look_of_their_own(theme):
    looks = choose_looks(own_map().recipe, load_theme(theme))
    textures = [look.texture for look in looks.terrains.values() if look.is_land]
    assert len(set(textures) - {"none"}) == 4


def test_the_legend_tells_every_cost_and_value():
    text = " / ".join(words(drawn(own_map, theme="modern")))
    for entry in ("Thicket / costs 3", "Lava / no entry", "Mana / worth 12", "Mill / worth 1"):
        assert entry in text


@pytest.mark.parametrize(("map_of", "arguments"), [(shipped, ("island",)), (own_map, ())])
def test_coordinates_stand_in_line_with_their_cells(map_of, arguments):
    map_ = map_of(*arguments)
    centre = next(cell.centre for cell in map_.cells if cell.id == "C1")
    xs = [
        matrix.apply(node.x + node.width / 2, node.y)[0]
        for node, matrix in walk(drawn(map_of, *arguments, theme="modern"))
        if isinstance(node, Text) and node.string == "C" and matrix.apply(0, node.y)[1] < 6
    ]
    assert xs == [pytest.approx(centre.real, abs=0.1)]


def test_a_saved_map_is_drawn_as_it_was_before(tmp_path):
    (file := tmp_path / "map.geojson").write_bytes(map_bytes(map_ := shipped("island")))
    before, after = (
        drawn(shipped, "island", theme="modern"),
        draw_map(read_map(file), load_theme("modern")),
    )
    assert write_svg(Page(map_.size, after)) == write_svg(Page(map_.size, before))
