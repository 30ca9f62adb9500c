"""Divides a book into sections, which are set in columns or across them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from pnp.faces.book.blocks import Column
from pnp.faces.book.inline import InlineReader
from pnp.faces.book.look import Look
from pnp.faces.book.picture import Picture
from pnp.faces.book.rows import Section, height, spaced, sticky_end
from pnp.faces.book.table import least_width
from pnp.units import Size

_TALLEST_PICTURE = 0.85
"""As a share of the page, which leaves room for a caption."""


class _Run(NamedTuple):
    blocks: list[SyntaxTreeNode]
    wide: bool
    new_page: bool


def without_rules(blocks: Sequence[SyntaxTreeNode]) -> list[SyntaxTreeNode]:
    """Return blocks without any `---` that only repeats what a heading or the book's end says."""
    following = [*(block.type for block in blocks[1:]), "heading"]
    pairs = zip(blocks, following, strict=False)
    return [block for block, after in pairs if block.type != "hr" or after not in ("heading", "hr")]


def set_sections(
    blocks: Sequence[SyntaxTreeNode],
    reader: InlineReader,
    look: Look,
    column: float,
    page: Size,
    page_breaks: bool,
) -> list[Section]:
    sections: list[Section] = []
    wide = [_is_wide(block, reader, look, column) for block in blocks]
    for run in _runs(blocks, wide, page_breaks):
        width, tallest = page.width if run.wide else column, _TALLEST_PICTURE * page.height
        setter = Column(reader, look, Size(width, tallest))
        above = sticky_end(sections[-1].rows) if sections and not run.new_page else []
        for block in run.blocks:
            # A picture leaves room for the headings that it must share a page with.
            kept = height(above + setter.headings_waiting()) + 3 * look.em
            setter.room = Size(width, max(tallest / 2, min(tallest, page.height - kept)))
            setter.add(block)
            above = above if block.type == "heading" else []
        if rows := setter.rows():
            sections.append(Section(spaced(rows, look.em), run.wide, run.new_page))
    return sections


def _runs(blocks: Sequence[SyntaxTreeNode], wide: list[bool], page_breaks: bool) -> Iterator[_Run]:
    """Yield the stretches of a book that are set in columns, or across them.

    A heading goes across the columns if what it introduces does.
    """
    for n in reversed(range(len(blocks) - 1)):
        if blocks[n].type == "heading" and blocks[n + 1].tag != "h1":
            wide[n] |= wide[n + 1]
    new_page = False
    kinds = [
        None if b.type == "hr" and page_breaks else w for b, w in zip(blocks, wide, strict=True)
    ]
    for kind, members in groupby(zip(kinds, blocks, strict=True), lambda pair: pair[0]):
        if kind is not None:
            yield _Run([block for _, block in members], kind, new_page)
        new_page = kind is None


def _is_wide(block: SyntaxTreeNode, reader: InlineReader, look: Look, column: float) -> bool:
    if block.type == "table":
        return least_width(block, reader, look.smaller()) > column
    if block.type != "paragraph" or not _has_pictures(block):
        return block.tag == "h1"
    pictures = [item for item in reader.items(block, look.body) if isinstance(item, Picture)]
    return any(picture.wide or (picture.width or 0) > column + 1 for picture in pictures)


def _has_pictures(paragraph: SyntaxTreeNode) -> bool:
    inline = paragraph.children[0].token
    return any(token.type == "image" for token in (inline and inline.children) or ())
