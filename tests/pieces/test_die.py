"""Cuts each net out of the PDF and folds it."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tests.paper import difference, printed, run, svg, write

PER_MM = 20
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
KIT = 'format = 1\ntitle = "Dice"\n[[component]]\nname = "die"\nkind = "die"\nfront = "face.svg"\n'
FACE = svg('<rect x="-5" y="-5" width="20" height="20" fill="rgb({{ 40 * face }},0,0)"/>', 10, 10)


def cut(printout, entry, side):
    """The pictures of a net's faces by (column, row), and its tabs as (face, step)."""
    picture = printout.cut_out(entry, PER_MM, beyond=0.3)
    ink = np.asarray(picture.convert("L")) < 250
    inside = np.ones_like(ink)
    for axis in (0, 1):
        inside &= ink.cumsum(axis) > 0
        inside &= np.flip(np.flip(ink, axis).cumsum(axis) > 0, axis)
    pitch = side * PER_MM
    margin = (picture.height - 3 * pitch) / 2

    def at(column, row):
        return round(margin + (column + 0.5) * pitch), round(margin + (row + 0.5) * pitch)

    def on_paper(column, row):
        x, y = at(column, row)
        return 0 <= x < picture.width and 0 <= y < picture.height and inside[y, x]

    faces = {
        (x, y): picture.crop((*at(x - 0.45, y - 0.45), *at(x + 0.45, y + 0.45)))
        for x in range(4)
        for y in range(3)
        if on_paper(x, y)
    }
    tabs = [
        ((x, y), (dx, dy))
        for x, y in faces
        for dx, dy in STEPS
        if (x + dx, y + dy) not in faces and on_paper(x + 0.6 * dx, y + 0.6 * dy)
    ]
    return faces, tabs


def fold(cells):
    """For each cell, the directions in space of its normal, its right and its bottom."""
    frames = {min(cells): np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0)])}
    waiting = list(frames)
    while waiting:
        x, y = waiting.pop()
        out, right, down = frames[x, y]
        for dx, dy in STEPS:
            if (cell := (x + dx, y + dy)) in cells and cell not in frames:
                bent = (dx * right, -dx * out, down) if dx else (dy * down, right, -dy * out)
                frames[cell] = np.array(bent)
                waiting.append(cell)
    return frames


def assert_a_closed_cube(faces, tabs):
    frames = fold(faces)
    assert len(faces) == len({tuple(frame[0]) for frame in frames.values()}) == 6

    def edge(cell, step):
        return tuple(np.array([1, *step]) @ frames[cell])

    folds = {edge(c, s) for c in faces for s in STEPS if (c[0] + s[0], c[1] + s[1]) in faces}
    joins = Counter([*folds, *(edge(*tab) for tab in tabs)])
    assert list(joins.values()) == [1] * 12


@pytest.mark.parametrize("kit", ["piecepack", "odin"])
def test_each_die_of_a_piecepack_is_a_cube_with_six_different_faces(tmp_path, kit):
    printout = printed("build", kit, "--only", "die", out=tmp_path)
    assert len(printout.pieces("die")) == 4
    for entry in printout.pieces("die"):
        faces, tabs = cut(printout, entry, 12.7)
        assert_a_closed_cube(faces, tabs)
        assert all(difference(*pair) > 5 for pair in combinations(faces.values(), 2))


@pytest.mark.parametrize("side", [10, 25])
def test_opposite_faces_add_up_to_seven(tmp_path, side):
    kit = write(tmp_path, {"kit.toml": f"{KIT}size = {side}", "face.svg": FACE})
    printout = printed("build", kit, out=tmp_path / "out")
    faces, tabs = cut(printout, printout.pieces("die")[0], side)
    assert_a_closed_cube(faces, tabs)
    pips = {tuple(f[0]): faces[cell].getpixel((9, 9))[0] // 40 for cell, f in fold(faces).items()}
    assert sorted(pips.values()) == [1, 2, 3, 4, 5, 6]
    assert {pips[x, y, z] + pips[-x, -y, -z] for x, y, z in pips} == {7}
    assert printout.text().partition("Sheet")[0].count("glue") == len(tabs)


@pytest.mark.parametrize(
    ("key", "complaint"),
    [('size = "16x20"', "a die is a cube"), ('faces = "face in range(8)"', "gives 8")],
)
def test_what_is_no_cube_is_refused(tmp_path, key, complaint):
    kit = write(tmp_path, {"kit.toml": KIT + key, "face.svg": FACE})
    result = run("build", kit, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert complaint in result.output
