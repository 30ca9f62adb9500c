"""Sets each block of a Markdown manuscript as rows."""

from dataclasses import dataclass, replace
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import Box, translate
from pnp.drawing.model import Group, Shape, Stroke
from pnp.drawing.paths import polyline, rectangle
from pnp.drawing.spans import Run, TextStyle
from pnp.drawing.text import text_rows
from pnp.pieces.book.look import Look
from pnp.pieces.book.markdown import parse_blocks
from pnp.pieces.book.paragraph import set_paragraph
from pnp.pieces.book.rows import Row, Section, height, spaced, stacked
from pnp.pieces.book.table import set_table
from pnp.pieces.component import Easel
from pnp.units import Size

_WIDEST_FIGURE = 90.0
"""Unless it is marked wide. It is drawn for one of two columns, and a booklet has only one."""


def set_blocks(text: str, look: Look, column: float, page: Size, easel: Easel) -> list[Section]:
    """A `---` starts a new page. A title, and a figure marked "wide", span the columns."""
    sections: list[Section] = []
    new_page = False
    for node in parse_blocks(text):
        if node.type == "hr":
            new_page = True
            continue
        figure = _figure(node)
        wide = node.tag == "h1" or bool(figure and figure.attrs.get("title") == "wide")
        rows = _Setter(look, page.width if wide else column, page.height, easel).block(node)
        if rows and (new_page or not sections or sections[-1].wide != wide):
            sections.append(Section(spaced(rows, look.em), wide, new_page))
            new_page = False
        elif rows:
            sections[-1].rows.extend(rows)
    return sections


@dataclass(frozen=True)
class _Setter:
    look: Look
    width: float
    tallest: float
    easel: Easel

    def block(self, node: SyntaxTreeNode) -> list[Row]:
        em = self.look.em
        if figure := _figure(node):
            return spaced(self._picture(figure), 0.8 * em)
        match node.type:
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                return spaced(self._list(node), 0.4 * em)
            case "blockquote":
                return spaced(self._panel(node), 0.7 * em)
            case "table":
                return spaced(set_table(node, self.look.smaller(), self.width), 0.5 * em)
            case "fence" | "code_block":
                code = [Run(node.content.rstrip())]
                return spaced(set_paragraph(code, self.width, self.look.body), 0.5 * em)
        *rows, last = self._lines(node, self.look.body)
        introduces = node.children[0].content.endswith(":")
        return spaced([*rows, last._replace(sticky=introduces)], 0.5 * em)

    def _blocks(self, parent: SyntaxTreeNode) -> list[Row]:
        return [row for node in parent.children for row in self.block(node)]

    def _lines(self, node: SyntaxTreeNode, style: TextStyle) -> list[Row]:
        return set_paragraph(list(self.look.spans(node, style)), self.width, style)

    def _heading(self, node: SyntaxTreeNode) -> list[Row]:
        rows = self._lines(node, self.look.heading(node.tag))
        if node.tag == "h2":
            rule = Shape(polyline([(0, 0), (self.width, 0)]), stroke=Stroke(self.look.accent, 0.25))
            rows.append(Row(Group((rule,)), 0, gap=0.2 * self.look.em))
        gap = self.look.em * (1.3 if node.tag == "h2" else 0.8)
        return spaced([row._replace(sticky=True) for row in rows], gap)

    def _list(self, node: SyntaxTreeNode) -> list[Row]:
        numbered, em = node.type == "ordered_list", self.look.em
        first = int(node.attrs.get("start", 1))
        indent = em * (0.8 + 0.5 * len(str(first + len(node.children) - 1)) if numbered else 1)
        marks = replace(self.look.body, colour=self.look.accent, bold=True)
        rows = []
        for number, item in enumerate(node.children, first):
            inner = replace(self, width=self.width - indent)._blocks(item) or [Row(Group(), em)]
            mark = text_rows(f"{number}." if numbered else "•", self.width, marks)
            for n, row in enumerate([inner[0]._replace(gap=0.25 * em), *inner[1:]]):
                moved = Group((row.drawing,), translate(indent, 0))
                rows.append(row._replace(drawing=moved if n else Group((*mark, moved))))
        return rows

    def _panel(self, node: SyntaxTreeNode) -> list[Row]:
        padding, look = 0.7 * self.look.em, self.look.smaller()
        rows = replace(self, look=look, width=self.width - 2 * padding)._blocks(node)
        box = Box(0, 0, self.width, height(rows) + 1.6 * padding)
        ground = Shape(rectangle(box), look.wash)
        bar = Shape(rectangle(box._replace(width=0.7)), look.accent._replace(role="accent"))
        return [Row(Group((ground, bar, stacked(rows, padding, 0.8 * padding))), box.height)]

    def _picture(self, figure: SyntaxTreeNode) -> list[Row]:
        art = self.easel.figure(unquote(str(figure.attrs["src"])))
        wide = (
            self.width if figure.attrs.get("title") == "wide" else min(self.width, _WIDEST_FIGURE)
        )
        tall = min(wide * art.view.height / art.view.width, 0.85 * self.tallest)
        rows = [Row(art.within(Box(0, 0, self.width, tall)), tall)]
        if figure.children:
            style = replace(self.look.smaller().body, italic=True, align="middle")
            rows += spaced(self._lines(figure, style), 0.3 * self.look.em)
        return [Row(stacked(rows, 0, 0), height(rows))]


def _figure(node: SyntaxTreeNode) -> SyntaxTreeNode | None:
    """The picture in a paragraph that holds nothing else."""
    parts = node.children[0].children if node.type == "paragraph" else []
    return parts[0] if len(parts) == 1 and parts[0].type == "image" else None
