"""Reads a manuscript as Markdown, and refuses what Markdown would lose."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from pnp.errors import InputError

# Without `text_join`, an escaped bracket stays apart from its neighbours and so is no icon.
# Without links and references, a bracket is never swallowed.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .disable(["text_join", "link", "reference", "autolink"])
)


def parse_blocks(text: str) -> list[SyntaxTreeNode]:
    tokens = _MARKDOWN.parse(text)
    _refuse_losses(tokens, text.split("\n"))
    return SyntaxTreeNode(tokens).children


def _refuse_losses(tokens: Sequence[Token], lines: Sequence[str]) -> None:
    """Markdown drops, without a word, what nests too deep and cells that have no heading."""
    columns = 0
    for token in tokens:
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        line = lines[token.map[0]].strip(" \t>") if token.map else ""
        if token.level >= _MARKDOWN.options["maxNesting"] - 1:
            raise InputError(f"lists and quotations nest too deep at '{line[:40]}'.")
        if token.type == "tr_open" and columns:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            if any(map(str.strip, cells[columns:])):
                raise InputError(f"the row '{line[:40]}' has more cells than its table's heading.")
