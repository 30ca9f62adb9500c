"""Turns the inside of a paragraph, heading or cell into spans and pictures."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from functools import partial
from unicodedata import east_asian_width
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.bounds import node_bounds
from pnp.drawing.immutable import immutable
from pnp.drawing.model import Art, Flaw, Group
from pnp.drawing.paths import rectangle
from pnp.drawing.spans import Run, Span, TextStyle
from pnp.errors import InputError
from pnp.faces.book.dialects import ADDRESS, FILLER
from pnp.faces.book.headings import Heading, heading_at
from pnp.faces.book.manuscript import Manuscript
from pnp.faces.book.markdown import line_of, words_of
from pnp.faces.book.picture import Picture
from pnp.faces.book.rows import Row
from pnp.faces.renderer import FaceRenderer


@immutable
class LineEnd:
    forced: bool
    """Whether the line ends on paper too, and not only in the manuscript."""


Item = Span | Picture | LineEnd

_ICON = re.compile(r"(\[[\w-]{1,60}\])")
_EDGE = 0.02


@immutable
class InlineReader:
    renderer: FaceRenderer
    manuscript: Manuscript
    headings: Sequence[Heading]
    pages: Mapping[int, int]
    """The page of each heading, by its line, as far as that is known yet."""
    _read: dict[tuple[SyntaxTreeNode, TextStyle], list[Item]] = field(default_factory=dict)
    """A block is often read to be measured, before it is read to be set."""

    def items(self, block: SyntaxTreeNode, style: TextStyle) -> list[Item]:
        if (key := (block, style)) not in self._read:
            self._read[key] = trimmed(list(self._items(block, style, Run(""), line_of(block))))
        return self._read[key]

    def spans(self, block: SyntaxTreeNode, style: TextStyle) -> list[Span]:
        return as_spans(self.items(block, style))

    def checked(self, rows: list[Row], block: SyntaxTreeNode) -> list[Row]:
        """Pass the flaws of a block's rows on to preflight, with the block's line."""
        drawing = Group(tuple(row.drawing for row in rows))
        self.renderer.inspect(drawing, partial(self.manuscript.place, line_of(block)))
        return rows

    def _items(self, node: SyntaxTreeNode, style: TextStyle, run: Run, line: int) -> Iterator[Item]:
        for child in node.children:
            match child.type:
                case "text":
                    yield from self._with_icons(child.content, run, style)
                case "softbreak" | "hardbreak" | "wrapper":
                    line += child.type != "wrapper" and not child.markup
                    yield LineEnd(child.type != "softbreak")
                case "image":
                    yield self._picture(child, style, line)
                case "link":
                    yield from self._link(child, style, run, line)
                case "html_inline":
                    advice = "HTML is printed as it is typed. Use Markdown, such as **bold**."
                    yield run._replace(text=child.content, flaw=Flaw(advice, False, once=advice))
                case kind if child.children:
                    inner = run._replace(
                        bold=run.bold or kind == "strong",
                        italic=run.italic != (kind == "em"),
                        struck=run.struck or kind == "s",
                    )
                    yield from self._items(child, style, inner, line)
                case kind if kind != "inline":
                    yield run._replace(text=child.content.replace(FILLER, ""))

    def _with_icons(self, text: str, run: Run, style: TextStyle) -> Iterator[Span]:
        typography = self.renderer.assets.typography
        for n, part in enumerate(_ICON.split(typography.expanded(text.replace(FILLER, "")))):
            icon = self.renderer.assets.icon(part[1:-1], style.colour.hex) if n % 2 else None
            yield from typography.with_keywords([icon or run._replace(text=part)])

    def _link(self, link: SyntaxTreeNode, style: TextStyle, run: Run, line: int) -> Iterator[Item]:
        """Paper cannot be clicked, so a link gives its page or its address."""
        target, words = unquote(str(link.attrs["href"])), words_of(link)
        text = list(self._items(link, style, run, line))
        if not ADDRESS.match(target):
            icon = (
                self.renderer.assets.icon(words, style.colour.hex)
                if _ICON.match(f"[{words}]")
                else None
            )
            yield from [icon] if icon else [run._replace(text="["), *text, run._replace(text="]")]
            yield run._replace(text=f"({target})")
        elif not target.startswith("#"):
            yield from text
            address = re.sub(r"^(https?://(www\.)?|mailto:)|/$", "", target)
            if words and "://" in target and address not in words:
                yield run._replace(text=f" ({address})")
        elif heading := heading_at(target, self.headings):
            page = str(self.pages.get(heading.line, 1))
            yield from text
            abbreviation = self.renderer.context.kit_assets.words.page
            yield run._replace(text=f" ({abbreviation}\xa0{page})" if text else page)
        else:
            fault = Flaw(f"the link to '{target}' leads to no heading.", fatal=not text)
            yield from [*text, run._replace(text="" if text else "?", flaw=fault)]

    def _picture(self, image: SyntaxTreeNode, style: TextStyle, line: int) -> Picture:
        reference = unquote(str(image.attrs["src"]))
        with self.manuscript.blaming(line):
            assets, book = self.renderer.assets, self.manuscript.name
            name = reference if reference.startswith("data:") else assets.find(reference, book)
            if not name:
                assets.picture(reference, beside=book)  # says why, unless it is a map or a piece
            art = self.renderer.figure(name or reference)
            if not min(art.view.size) > 0:
                raise InputError(f"the picture '{reference[:60]}' has no size.")
            caption = as_spans(trimmed(list(self._items(image, style, Run(""), line))))
            return Picture(_cropped(art), caption, reference.startswith("piece:")).placed(
                image.attrs
            )


def _cropped(art: Art) -> Art:
    """Return a picture cropped to its own page.

    A template may reach beyond its page, for bleed. A stroke along its edge is not cut.
    """
    view = art.view
    if view.grown(_EDGE * max(view.size)).holds(node_bounds(art.node) or view):
        return art
    return Art(Group((art.node,), clip=rectangle(view)), view)


def is_blank(item: Item) -> bool:
    if isinstance(item, Run):
        return not item.text.strip(" \t") and not item.flaw
    return isinstance(item, LineEnd)


def trimmed(items: Sequence[Item]) -> list[Item]:
    """Return items without the spaces and line ends at their start and end."""
    inked = [n for n, item in enumerate(items) if not is_blank(item)]
    return list(items[inked[0] : inked[-1] + 1]) if inked else []


def as_spans(items: Iterable[Item]) -> list[Span]:
    """Return items as text, in which any picture is an icon."""
    kept = [item for item in items if not isinstance(item, Run) or item.text or item.flaw]
    spans: list[Span] = []
    for n, item in enumerate(kept):
        if not isinstance(item, LineEnd):
            spans.append(item.art if isinstance(item, Picture) else item)
        elif spans[-1:] == [Run("\n")]:
            continue
        elif item.forced:
            spans.append(Run("\n"))
        elif not (n and _is_unspaced(kept[n - 1], -1) and _is_unspaced(kept[n + 1], 0)):
            spans.append(Run(" "))
    return spans


def _is_unspaced(item: Item, end: int) -> bool:
    """Chinese and Japanese have no spaces between words, though Korean has."""
    if not isinstance(item, Run) or not item.text:
        return False
    return east_asian_width(item.text[end]) in "WF" and not "가" <= item.text[end] <= "힣"
