"""Sets each block of a Markdown manuscript as rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.model import Group, Shape, Stroke
from pnp.drawing.paths import polyline
from pnp.drawing.spans import Run, Span
from pnp.drawing.text import fitted_leading, text_rows
from pnp.faces.book.beside import Beside
from pnp.faces.book.contents import levels_asked_for, set_contents, set_linked_entry
from pnp.faces.book.figures import set_figure, set_figures
from pnp.faces.book.inline import InlineReader, Item, trimmed
from pnp.faces.book.look import Look
from pnp.faces.book.markdown import line_of, words_of
from pnp.faces.book.panel import PADDING, set_panel
from pnp.faces.book.paragraph import set_paragraph
from pnp.faces.book.parts import Figures, Prose, parts_of
from pnp.faces.book.picture import Picture
from pnp.faces.book.rows import Row, shifted, spaced, sticky_end
from pnp.faces.book.table import set_table
from pnp.units import Size

_USUAL_SHARE = 0.4
"""Of the column, for a picture beside text that was given no width."""
_NARROWEST_TEXT = 8
"""In ems. With less room beside a picture, the text goes below it."""
_THUMBNAIL = 12.0
"""The width of a piece that starts an item of a list."""


@dataclass
class Column:
    """Gathers the rows of one block after another, at one width."""

    reader: InlineReader
    look: Look
    room: Size
    """Its width, and the height of the tallest picture."""
    _rows: list[Row] = field(default_factory=list)
    _beside: Beside | None = None
    _label: Row | None = None
    """The last paragraph, if it had one line. It stays with a picture that follows it."""

    def rows(self) -> list[Row]:
        """Return all that has been added. Anything further goes below it."""
        if self._beside:
            self._rows += self._beside.finished()
            self._beside = None
        return self._rows

    def headings_waiting(self) -> list[Row]:
        """Return the last rows, if they must stay with the next block."""
        return sticky_end(self._rows)

    def add(self, node: SyntaxTreeNode) -> None:
        em, look = self.look.em, self.look
        match node.type:
            case "paragraph":
                self._paragraph(node, self.reader.items(node, look.body))
            case "heading":
                self._heading(node)
            case "bullet_list" | "ordered_list":
                self._list(node)
            case "blockquote":
                width = self._width()
                inner = self._inner(node.children, width - 2 * PADDING * em, look.smaller())
                self._put(set_panel(inner, look, Size(width, self.room.height)), 0.7 * em)
            case "table":
                self.rows()
                rows = set_table(node, self.reader, look.smaller(), self.room)
                self._put(rows, 0.5 * em)
            case "hr":
                self.rows()
                self._put([self._rule(0.3)._replace(height=0.4 * em)], 0.9 * em)
            case _:
                rows = set_paragraph([Run(node.content.rstrip())], self._width(), look.ragged)
                self._put(self.reader.checked(rows, node), 0.5 * em)

    def _width(self) -> float:
        if self._beside and self._beside.depth <= 0.5 * self.look.em:
            self.rows()
        return self._beside.width if self._beside else self.room.width

    def _put(self, rows: list[Row], gap: float) -> None:
        (self._beside.rows if self._beside else self._rows).extend(spaced(rows, gap))

    def _inner(self, nodes: Sequence[SyntaxTreeNode], width: float, look: Look) -> list[Row]:
        column = Column(self.reader, look, self.room._replace(width=width))
        for node in nodes:
            if node.type == "paragraph" and node.children[0].content.startswith("!["):
                column._keep_with_next()  # a step stays with its picture
            column.add(node)
        return column.rows()

    def _keep_with_next(self) -> None:
        self._rows[-1:] = [row._replace(sticky=True) for row in self._rows[-1:]]

    def _paragraph(self, node: SyntaxTreeNode, items: list[Item]) -> None:
        reader, look, em = self.reader, self.look, self.look.em
        if levels_asked_for(node):
            return self._put(set_contents(node, reader, look, self._width()), 0.5 * em)
        if entry := set_linked_entry(node, reader, look, self._width()):
            return self._put([entry], 0.25 * em)
        for n, part in enumerate(parts_of(items, look.body)):
            if isinstance(part, Prose):
                self._prose(part.spans, node)
            elif isinstance(part, Figures) or not self._start_beside(part, node):
                if self.rows() and (n or self._rows[-1] is self._label):
                    self._keep_with_next()
                pictures = part.pictures if isinstance(part, Figures) else [part]
                self._put(reader.checked(set_figures(pictures, look, self.room), node), 0.8 * em)
        return None

    def _prose(self, spans: list[Span], node: SyntaxTreeNode) -> None:
        gap, width = 0.5 * self.look.em, self._width()
        rows = self.reader.checked(set_paragraph(spans, width, self.look.body), node)
        if self._beside:
            if below := self._beside.add_paragraph(spans, self.look.body, gap):
                self.rows().extend(below)
        else:
            introduces = node.children[0].content.endswith((":", "："))
            self._put([*rows[:-1], rows[-1]._replace(sticky=introduces)], gap)
            self._label = self._rows[-1] if len(rows) == 1 else None

    def _start_beside(self, picture: Picture, node: SyntaxTreeNode, centred: bool = False) -> bool:
        """Return False if the picture leaves no room for text."""
        column, tallest = self.room
        wanted = picture.width_in(column, _USUAL_SHARE * column)
        figure, width = set_figure(picture, wanted, self.look, tallest)
        figure = figure._replace(gap=0.5 * self.look.em)
        beside = Beside(figure, width, picture.side == "left", column, centred)
        if beside.width < _NARROWEST_TEXT * self.look.em:
            return False
        self.rows()
        self.reader.checked([figure], node)
        self._beside = beside
        return True

    def _heading(self, node: SyntaxTreeNode) -> None:
        if self._beside and self._beside.rows:
            self.rows()
        style, em = self.look.heading(node.tag), self.look.em
        gap = em * (1.3 if node.tag == "h2" else 0.8)
        if self._beside:
            self._beside.figure = self._beside.figure._replace(gap=gap)
        rows = set_paragraph(self.reader.spans(node, style), self._width(), style)
        rows[0] = rows[0]._replace(headings=(line_of(node),))
        rows += [self._rule(1)._replace(gap=0.2 * em)] if node.tag == "h2" else []
        self._put([row._replace(sticky=True) for row in self.reader.checked(rows, node)], gap)

    def _rule(self, share: float) -> Row:
        width = self._beside.width if self._beside else self.room.width
        line = polyline([(width * (1 - share) / 2, 0), (width * (1 + share) / 2, 0)])
        return Row(Group((Shape(line, stroke=Stroke(self.look.accent, 0.25)),)), 0)

    def _list(self, node: SyntaxTreeNode) -> None:
        numbered, look, em = node.type == "ordered_list", self.look, self.look.em
        first = int(node.attrs.get("start", 1))
        indent = em * (0.8 + 0.5 * len(str(first + len(node.children) - 1)) if numbered else 1)
        marks = look.ragged.replace(colour=look.accent, bold=True)
        for number, item in enumerate(node.children, first):
            width = self._width()
            if numbered or not (rows := self._illustrated(item, width)):
                inner = self._inner(item.children, width - indent, look) or [Row(Group(), em)]
                rows = shifted(inner, look.left(indent, width - indent, width))
                level = fitted_leading(words_of(item)[:200], marks)
                mark = text_rows(f"{number}." if numbered else "•", width, level)
                rows[0] = rows[0]._replace(drawing=Group((*mark, rows[0].drawing)))
            rows[0] = rows[0]._replace(gap=0)
            self._put(rows, em * (0.4 if number == first else 0.25))

    def _illustrated(self, item: SyntaxTreeNode, width: float) -> list[Row]:
        """Return an item whose picture takes the place of its bullet, or nothing for any other."""
        first, *others = item.children or [item]
        items = self.reader.items(first, self.look.body) if first.type == "paragraph" else []
        picture = items[0] if len(items) > 1 else None
        if not isinstance(picture, Picture) or picture.side or picture.wide:
            return []
        if not picture.has_size and not picture.is_piece:
            return []
        side = "right" if self.look.body.right_to_left else "left"
        picture = replace(picture, side=side, caption=())
        if not picture.has_size:
            picture = replace(picture, width=_THUMBNAIL)
        outer = Column(self.reader, self.look, self.room._replace(width=width))
        if not outer._start_beside(picture, first, centred=True) or not (beside := outer._beside):
            return []
        text = Column(self.reader, self.look, self.room._replace(width=beside.width))
        text._paragraph(first, trimmed(items[1:]))
        for node in others:
            text.add(node)
        beside.rows = text.rows()
        return outer.rows()
