"""`--to cutter`, against the manifest and the pixels of the printed sheets."""

from xml.etree import ElementTree

import pytest
import shapely
import svgelements
from hypothesis import given
from hypothesis import strategies as st

from pnp.drawing.geometry import Box
from pnp.drawing.paths import rectangle
from pnp.exports.single_pass import single_pass
from tests.exports.samples import exported, kit
from tests.paper import printed

CUT, SCORE = "#ff0000", "#0000ff"


def lines(file, colour):
    found = []
    for element in ElementTree.parse(file).iter("{http://www.w3.org/2000/svg}path"):
        assert element.get("fill") == "none"
        if element.get("stroke") == colour:
            for part in svgelements.Path(element.get("d")).as_subpaths():
                points = [
                    tuple(segment.point(step / 16))
                    for segment in list(part)[1:]
                    for step in (range(17) if isinstance(segment, svgelements.Curve) else (0, 16))
                ]
                found.append(shapely.LineString(points))
    return found


def cut_loose(cuts):
    """The shapes that fall out of the sheet."""
    return list(shapely.polygonize([shapely.union_all(cuts, grid_size=0.002)]).geoms)


def assert_single(all_lines):
    once = shapely.union_all(all_lines, grid_size=0.002)
    assert sum(line.length for line in all_lines) == pytest.approx(once.length, abs=0.2)


def both(tmp_path, source, *arguments):
    exported(source, "cutter", *arguments, out=tmp_path / "out")
    paper = printed("build", source, *arguments, out=tmp_path / "paper")
    assert (tmp_path / "out/kit.pdf").read_bytes() == paper.pdf
    return paper, {int(file.stem[5:]): file for file in tmp_path.glob("out/*.svg")}


def assert_registered(paper, files, entries):
    """Each of these falls out, with its colour right up to the cut, and no line is doubled."""
    assert set(files) == {entry["page"] for entry in entries}
    for page, file in files.items():
        cuts, pixels = lines(file, CUT), paper.picture(page)
        assert_single(cuts + lines(file, SCORE))
        shapes, on_page = cut_loose(cuts), [entry for entry in entries if entry["page"] == page]
        assert len(shapes) == len(on_page)
        for entry in on_page:
            x, y = entry["x"], entry["y"]
            box = pytest.approx((x, y, x + entry["width"], y + entry["height"]), abs=0.01)
            (shape,) = [shape for shape in shapes if shape.bounds == box]
            rim = shape.buffer(-0.6).exterior.segmentize(5).coords
            colours = {pixels.getpixel((int(4 * x), int(4 * y))) for x, y in rim}
            assert len(colours) == 1
            assert colours != {(255, 255, 255)}


@pytest.mark.parametrize("count", [8, 9, 10, 18])
def test_touching_cards_share_their_cuts(tmp_path, count):
    paper, files = both(tmp_path, kit(tmp_path, count))
    assert len(paper.pieces()) == count
    assert_registered(paper, files, paper.pieces())
    assert len(lines(files[1], CUT)) == 8


@pytest.mark.parametrize("backs", ["fold", "duplex", "separate"])
@pytest.mark.parametrize(
    "keys",
    ['kind = "card"', 'kind = "chip"', 'kind = "tile"\nshape = "hex"'],
    ids=["card", "chip", "hex"],
)
def test_two_sided_pieces_are_cut_once_from_the_front(tmp_path, backs, keys):
    source = kit(tmp_path, 5, keys, backs=lambda n: n)
    paper, files = both(tmp_path, source, "--backs", backs, "--paper", "letter")
    assert_registered(paper, files, paper.pieces(side="front"))


def test_with_bleed_each_outline_is_closed(tmp_path):
    paper, files = both(tmp_path, kit(tmp_path, 4), "--bleed", 3)
    assert_registered(paper, files, paper.pieces())
    assert [line.is_closed for line in lines(files[1], CUT)] == [True] * 4
    root = ElementTree.parse(files[1]).getroot()
    assert [root.get(key) for key in ("width", "height", "viewBox")] == [
        "210mm",
        "297mm",
        "0 0 210 297",
    ]


def test_a_sheet_s_fold_is_scored(tmp_path):
    paper, files = both(tmp_path, kit(tmp_path, 2, 'kind = "chip"', backs=lambda n: n))
    (score,) = lines(files[1], SCORE)
    front, back = (paper.pieces(side=side)[0] for side in ("front", "back"))
    middles = [
        shapely.Point(p["x"] + p["width"] / 2, p["y"] + p["height"] / 2) for p in (front, back)
    ]
    assert score.distance(shapely.LineString(middles).centroid) < 0.01


def test_the_parts_of_a_tiled_board_are_cut_at_their_seams(tmp_path):
    paper, files = both(tmp_path, kit(tmp_path, 1, 'kind = "board"\nsize = "500x360"'))
    assert_registered(paper, files, paper.pieces())
    area = sum(shape.area for file in files.values() for shape in cut_loose(lines(file, CUT)))
    assert area == pytest.approx(500 * 360, rel=1e-4)


def test_sides_too_large_to_fold_are_both_cut_out(tmp_path):
    paper, files = both(tmp_path, kit(tmp_path, 1, 'kind = "tile"\nsize = 180', backs=lambda n: n))
    assert len(paper.pieces()) == 2
    assert_registered(paper, files, paper.pieces())


def test_a_die_is_scored_between_its_faces_and_tabs(tmp_path):
    _, files = both(tmp_path, kit(tmp_path, 1, 'kind = "die"\nsize = 20'))
    cuts, scores = lines(files[1], CUT), lines(files[1], SCORE)
    assert_single(cuts + scores)
    areas = [round(shape.area) for shape in cut_loose(cuts + scores)]
    assert (len(areas), areas.count(400)) == (6 + 7, 6)
    assert files[1].read_text().rindex(SCORE) < files[1].read_text().index(CUT)


@given(st.lists(st.tuples(*[st.integers(1, 6)] * 4), min_size=1, max_size=8))
def test_any_rectangles_are_cut_wholly_and_once(cells):
    boxes = [Box(*(n * 9.7525 for n in cell)) for cell in cells]
    cuts = [
        shapely.LineString(points + points[:1] if path.verbs[-1] == "Z" else points)
        for path in single_pass([rectangle(box) for box in boxes])
        for points in [path.flattened()]
    ]
    rims = shapely.MultiLineString([[*box.corners, box.corners[0]] for box in boxes])
    edges = shapely.union_all(rims, grid_size=0.0025)
    assert sum(cut.length for cut in cuts) == pytest.approx(edges.length, abs=0.1)
    assert shapely.MultiLineString(cuts).buffer(0.01, quad_segs=1).covers(rims)
