"""Sets a manuscript as pages, again and again until the page numbers in it are right."""

from typing import NamedTuple

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.drawing.typesetting.direction import has_right_to_left, runs_right_to_left
from pnp.errors import InputError, blaming
from pnp.faces.book.contents import levels_asked_for
from pnp.faces.book.flow import flow
from pnp.faces.book.headings import headings_of
from pnp.faces.book.inline import InlineReader
from pnp.faces.book.look import Look
from pnp.faces.book.manuscript import Manuscript
from pnp.faces.book.markdown import parse_blocks, words_of
from pnp.faces.book.sections import set_sections, without_rules
from pnp.faces.renderer import FaceRenderer

_MOST_PASSES = 6


class Grid(NamedTuple):
    body: Box
    columns: int
    gutter: float
    page_breaks: bool


def set_pages(
    manuscript: Manuscript, look: Look, grid: Grid, renderer: FaceRenderer
) -> list[Group]:
    """Return the text of each page."""
    blocks = parse_blocks(manuscript)
    blocks = blocks if grid.page_breaks else without_rules(blocks)
    # After a Latin letter, it is the majority that decides, and not the title.
    right_to_left = has_right_to_left(manuscript.text) and bool(
        runs_right_to_left("a" + "".join(map(words_of, blocks)))
    )
    look = look.with_body(right_to_left=right_to_left)
    gives_pages = any(
        str(node.attrs["href"]).startswith("#")
        if node.type == "link"
        else node.type == "paragraph" and levels_asked_for(node)
        for block in blocks
        for node in block.walk()
    )
    body, columns, gutter, page_breaks = grid
    column, headings = (body.width - gutter * (columns - 1)) / columns, headings_of(blocks)
    numbers: dict[int, int] = {}
    for _ in range(_MOST_PASSES):
        reader = InlineReader(renderer, manuscript, headings, numbers)
        sections = set_sections(blocks, reader, look, column, body.size, page_breaks)
        if not sections:
            raise InputError(f"{manuscript.name} has nothing in it to print.")
        with blaming(manuscript.name):
            pages = flow(sections, body, columns, gutter, right_to_left)
        found = {line: n for n, page in enumerate(pages, 1) for line in page.headings}
        if found == numbers or not gives_pages:
            return [page.text for page in pages]
        numbers = found
    raise InputError(f"{manuscript.name}: a page number keeps moving its own heading. Add a `---`.")
