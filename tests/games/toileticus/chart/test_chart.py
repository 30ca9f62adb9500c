"""The chart as a whole: its files, its words, and maps that give it little to go on."""

from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
import shapely
from msgspec import structs
from pypdf import PdfReader
from shapely import LineString, Point, Polygon

from pnp.api.charts import chart_warnings
from pnp.drawing.geometry import translate
from pnp.drawing.model import Group, Page
from pnp.games.toileticus.chart import Words
from pnp.games.toileticus.maps.geojson import map_bytes, read_map
from pnp.games.toileticus.maps.model import Landing
from pnp.units import Size
from pnp.writers.pdf import write_pdf
from pnp.writers.svg import write_svg
from tests.games.toileticus.chart.charts import (
    ITEMS,
    TITLE,
    generated,
    page,
    picture,
    sketched,
    texts,
)


def strings(chart):
    return [text.string for text in texts(chart.drawing)]


def test_the_style_with_most_coast_makes_small_files_of_vectors_alone():
    chart = page(generated("inland-sea", 1))
    pdf, svg = write_pdf([chart], TITLE), write_svg(chart)
    assert len(pdf) < 1_500_000
    assert len(svg) < 1_500_000
    assert not PdfReader(BytesIO(pdf)).pages[0].images
    assert b"<image" not in svg
    assert b"stroke-opacity" not in svg


def test_a_saved_map_gives_the_same_bytes(tmp_path):
    sea = generated("archipelago", 1)
    (tmp_path / "map.geojson").write_bytes(map_bytes(sea))
    reloaded = read_map(tmp_path / "map.geojson")
    assert write_pdf([page(sea)], TITLE) == write_pdf([page(reloaded)], TITLE)


def test_the_way_that_a_file_winds_its_shapes_makes_no_difference():
    sea = sketched()
    rewound = replace(sea, ground=tuple(island.reverse() for island in sea.ground))
    assert write_svg(page(sea)) == write_svg(page(rewound))


def test_each_item_is_named_on_the_spot_recommended_for_it():
    sea = sketched(setup=("land-2", "land-1"))
    lettered = {text.string: text for text in texts(page(sea).drawing)}
    for item, land in (("Fleece", sea.lands[2]), ("Lyre", sea.lands[1])):
        text = lettered[item]
        assert land.spot.distance(Point(text.x + text.width / 2, sea.height - text.y)) < 2
    assert not lettered.keys() & set(ITEMS[2:])


def test_the_panels_give_the_timers_the_seed_and_the_name_of_the_sea():
    printed = strings(page(sketched(timers=(61, 52, 43), seed=2**63 - 1, name="The Narrows")))
    assert {"61", "52", "43", "The Narrows"} <= set(printed)
    assert str(2**63 - 1) in "".join(printed)


def test_every_fixed_word_can_be_translated():
    words = Words(*(f"W{n}" for n in range(len(structs.fields(Words)))))
    printed = " ".join(
        strings(page(sketched(timers=(45,), seed=7, seat_chips=((0, 1),)), words=words, title="T"))
    )
    lettered = {word for word in printed.split() if not word.isdigit()}
    assert lettered == {*structs.astuple(words), "T", "OLYMPUS", "DELOS", "NAXOS"}


def test_markup_in_a_name_stays_text():
    svg = ElementTree.fromstring(write_svg(page(sketched(("Olympus", "<b>&")))))
    assert "<B>&" in [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_a_name_that_no_font_can_print_is_a_warning():
    (warning,) = chart_warnings(page(sketched(("Olympus", "ᏣᎳᎩ"))).drawing)
    assert "cannot print the name 'ᏣᎳᎩ'" in warning


def test_the_frame_bleeds_four_millimetres_past_the_edge():
    chart = page(sketched())
    sheet = Page(Size(412, 292), Group((chart.drawing,), translate(6, 6)))
    grey = picture(sheet)
    for edge in (grey, grey[::-1], grey.T, grey.T[::-1]):
        assert edge[:9].min() == 1
        assert edge[11:30, 11:-11].max() < 0.8


ISLE = Point(200, 140).buffer(40)
ODDITIES = {
    "nothing optional": {},
    "no landings": {"landings": ()},
    "a beach all round": {
        "ground": (ISLE,),
        "landings": (Landing("olympus", "beach", LineString(ISLE.exterior)),),
    },
    "a lake": {"ground": (ISLE - Point(225, 140).buffer(8),), "landings": ()},
    "specks": {
        "ground": (*sketched().ground, Point(30, 30).buffer(0.05)),
        "reefs": (Polygon([(60, 60), (60.2, 60), (60, 60.2)]),),
    },
    "ground past the edge": {"ground": (shapely.box(-50, -50, 450, 160),), "landings": ()},
    "no sea": {"ground": (shapely.box(0, 0, 400, 280),), "landings": (), "name": "The Dry Sea"},
}


@pytest.mark.parametrize("members", ODDITIES.values(), ids=ODDITIES)
def test_a_sketchy_map_is_drawn_with_its_name_and_legend(members):
    chart = page(replace(sketched(("Olympus",)), **members))
    assert {"OLYMPUS", "Beach", "Reef"} <= set(strings(chart))
    assert not chart.drawing.flaws
    assert b"nan" not in write_svg(chart)
