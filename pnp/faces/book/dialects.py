"""Adds to CommonMark what people type, and editors export, in a rule book.

That is: sizes of pictures in braces, spaces in their names, a little HTML, front matter, and
emphasis and line ends in Chinese and Japanese.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

ADDRESS = re.compile(r"#\S|\w+://|mailto:|data:|\S*\.[a-zA-Z]\w{1,4}(?:[#?/]|$)|\.*/\w")
"""Tells a link's target from words that follow an icon, as in `[coin](s)`."""

FILLER = "\ufdef"
"""A noncharacter. Between a full-width stop and stars, it lets the stars count as emphasis."""

_FRONT_MATTER = re.compile(
    r"\A--- *\n[\w-]+:.*\n(?:(?:[\w-]+:|[ \t]|- ).*\n|\n)*?--- *$", re.MULTILINE
)
_SPACED_NAME = re.compile(r'(!\[[^\[\]\n]*\]\()([^<>"()\n]{1,300}?)( +"[^"\n]*")?\)')
_STOPS = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f"
_BESIDE_STARS = re.compile(rf"(?<=[{_STOPS}])(?=\*)|(?<=\*)(?=[{_STOPS}])")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?--> *", re.DOTALL)
_BRACES = re.compile(r"\{:?([^{}\n]*=[^{}\n]*)\}")
_TAG = re.compile(r"<(/?)([a-zA-Z]\w*)(?:\s[^<>]*)?/?>")
_BLOCK_WRAPPERS = ("div", "p", "center", "section", "figure", "figcaption", "details", "summary")
_INLINE_WRAPPERS = ("span", "a", "font", "small")
_DEFINITION = re.compile(r"\[[^\]]+\]: *<?([^\s>]+)")


def with_dialects(markdown: MarkdownIt) -> MarkdownIt:
    markdown.core.ruler.after("normalize", "unprinted", _blank_what_is_not_printed)
    markdown.core.ruler.before("inline", "mend", _mend)
    markdown.block.ruler.at("reference", _definition_of_an_address)
    markdown.inline.ruler.push("tag", _tag)
    markdown.inline.ruler.push("braces", _braces)
    return markdown


def _blank_what_is_not_printed(state: StateCore) -> None:
    """Empty the lines that are not printed.

    The lines stay, so that messages count them rightly.
    """
    for pattern in (_FRONT_MATTER, _COMMENT):
        state.src = pattern.sub(lambda found: "\n" * found[0].count("\n"), state.src)
    state.env["closed"] = {name.lower() for end, name in _TAG.findall(state.src) if end}


def _mend(state: StateCore) -> None:
    def bracketed(found: re.Match[str]) -> str:
        name = found[2].strip()
        return (
            f"{found[1]}<{name}>{found[3] or ''})" if " " in name and " '" not in name else found[0]
        )

    for token in state.tokens:
        if token.type == "inline":
            token.content = _BESIDE_STARS.sub(FILLER, _SPACED_NAME.sub(bracketed, token.content))


def _definition_of_an_address(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Return whether a line defines a link's address.

    A line such as `[coin]: money` explains an icon, and is printed.
    """
    found = _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(found and ADDRESS.match(found[1])) and reference(state, start, end, silent)


def _tag(state: StateInline, silent: bool) -> bool:
    if not (found := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    name = found[2].lower()
    if name not in ("br", "img", *state.env["closed"]):  # such as `<player name>`
        return False
    state.pos = found.end()
    if silent or name in _INLINE_WRAPPERS:
        return True
    if name == "img":
        token = state.push("image", "img", 0)
        token.attrs.update({"src": "", **_attributes(found[0])})
    elif name == "br":
        state.push("hardbreak", "br", 0).markup = found[0]
    elif name in _BLOCK_WRAPPERS:
        state.push("wrapper", name, 0)
    else:
        state.push("html_inline", name, 0).content = found[0]
    return True


def _braces(state: StateInline, silent: bool) -> bool:
    """Read `{width=30mm}` after a picture."""
    found = _BRACES.match(state.src, state.pos, state.posMax)
    if silent or not found or state.pending or not state.tokens or state.tokens[-1].tag != "img":
        return False
    state.tokens[-1].attrs.update(_attributes(f"<img {found[1]}>"))
    state.pos = found.end()
    return True


def _attributes(tag: str) -> dict[str, str]:
    from html.parser import HTMLParser

    found: dict[str, str] = {}

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            found.update((name, value) for name, value in attrs if value)

    Parser().feed(tag)
    return found
