"""Sets a table of contents."""

import re
from collections.abc import Sequence

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.model import Group, Node, Shape, Stroke
from pnp.drawing.paths import polyline
from pnp.drawing.spans import Align, Span
from pnp.drawing.text import fitted_leading, text_rows, text_width
from pnp.faces.book.headings import heading_at
from pnp.faces.book.inline import InlineReader
from pnp.faces.book.look import Look
from pnp.faces.book.markdown import line_of, words_of
from pnp.faces.book.paragraph import set_paragraph
from pnp.faces.book.rows import Row, merged, shifted

_MARKER = re.compile(r"\[\[?_?toc(?: ([1-6]))?_?\]\]?", re.IGNORECASE)
_USUAL_LEVELS = 2
_DOT_PITCH = 1.4


def levels_asked_for(paragraph: SyntaxTreeNode) -> int:
    """Return how many levels of headings a `[TOC]` lists, or 0 for any other paragraph."""
    found = _MARKER.fullmatch(paragraph.children[0].content)
    return int(found[1] or _USUAL_LEVELS) if found else 0


def set_contents(
    marker: SyntaxTreeNode, reader: InlineReader, look: Look, width: float
) -> list[Row]:
    """Return an entry for each heading after the marker."""
    headings = [heading for heading in reader.headings if heading.line > line_of(marker)]
    levels = sorted({heading.level for heading in headings})[: levels_asked_for(marker)]
    listed = [heading for heading in headings if heading.level in levels]
    rows = []
    for n, heading in enumerate(listed):
        depth, page = levels.index(heading.level), reader.pages.get(heading.line, 1)
        spans = reader.spans(heading.node, look.body)
        row = _entry(spans, page, depth, len(levels) > 1 and not depth, look, width)
        has_parts = any(after.level > heading.level for after in listed[n + 1 : n + 2])
        rows.append(row._replace(sticky=has_parts))
    return rows


def set_linked_entry(
    paragraph: SyntaxTreeNode, reader: InlineReader, look: Look, width: float
) -> Row | None:
    """Return a paragraph that is only a link to a heading, as in contents typed by hand."""
    parts = [part for part in paragraph.children[0].children if part.children or part.content]
    if len(parts) != 1 or parts[0].type != "link" or not words_of(parts[0]):
        return None
    target = str(parts[0].attrs["href"])
    if not target.startswith("#") or not (heading := heading_at(target, reader.headings)):
        return None
    page = reader.pages.get(heading.line, 1)
    return _entry(reader.spans(parts[0], look.body), page, 0, False, look, width)


def _entry(
    spans: Sequence[Span], page: int, depth: int, bold: bool, look: Look, width: float
) -> Row:
    em, style = look.em, fitted_leading(spans, look.ragged.replace(bold=bold))
    indent, figures = depth * em, 1.8 * em
    room = width - indent - figures
    lines = shifted(set_paragraph(spans, room, style), look.left(indent, room, width))
    far_side: Align = "left" if style.right_to_left else "end"
    numbers = style.replace(colour=look.accent, align=far_side)
    last: list[Node] = [lines[-1].drawing, *text_rows(str(page), width, numbers)]
    # The dots are counted from the numbers' side, so that they line up from entry to entry.
    length = room - text_width(spans, style) - 0.4 * em
    if length > _DOT_PITCH:
        y = em * (style.leading + style.family.regular.cap_height) / 2 - 0.15
        ends = [
            (look.left(width - figures + 0.5 * em - x, 0, width), y) for x in (0, length + 0.5 * em)
        ]
        dots = Stroke(look.accent, 0.3, "round", dash=(0.001, _DOT_PITCH))
        last.append(Shape(polyline(ends), stroke=dots))
    row = merged([*lines[:-1], lines[-1]._replace(drawing=Group(tuple(last)))])
    return row._replace(gap=em * (0.4 if bold else 0.1))
