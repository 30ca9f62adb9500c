"""Rows of any heights are all placed, in order, on the page, and with what they must stay with."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.faces.book.flow import flow
from pnp.faces.book.rows import Row, Section

BODY = Box(10, 20, 100, 120)
ROWS = st.builds(lambda *size: Row(Group(), *size), st.integers(2, 25), st.integers(0, 4))
PASSAGES = st.builds(
    lambda heading, rows: [row._replace(sticky=True) for row in heading] + rows,
    st.lists(ROWS, max_size=2),
    st.lists(ROWS, min_size=1, max_size=6),
)
SECTIONS = st.builds(
    Section,
    st.lists(PASSAGES, min_size=1, max_size=5).map(lambda parts: [r for p in parts for r in p]),
    st.booleans(),
    st.booleans(),
)


def columns_of(page):
    return [
        [(placed.children[0], *placed.transform[4:]) for placed in block.children]
        for block in page.text.children
    ]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(SECTIONS, min_size=1, max_size=4), st.integers(1, 3))
def test_every_row_is_placed_once_and_no_heading_ends_a_column(sections, columns):
    rows = {row.drawing: row for section in sections for row in section.rows}
    pages = [columns_of(page) for page in flow(sections, BODY, columns, 5, False)]
    assert all(pages)
    assert [row[0] for page in pages for column in page for row in column] == list(rows)
    for page in pages:
        assert not any(rows[column[-1][0]].sticky for column in page)
        boxes = [Box(x, y, 25, rows[row].height) for column in page for row, x, y in column]
        assert all(map(BODY.holds, boxes))
        assert not any(a.overlaps(b) for a, b in pairwise(sorted(boxes)))


def test_the_last_columns_are_level_and_start_at_the_right_in_arabic():
    section = Section([Row(Group(), 5) for _ in range(9)])
    (page,) = flow([section], BODY, 3, 5, True)
    assert [(len(column), column[0][1]) for column in columns_of(page)] == [
        (3, 80),
        (3, 45),
        (3, 10),
    ]
