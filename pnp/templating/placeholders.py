"""Which names an element of a template reads, so that it is filled in again only if they change."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from pnp.drawing.svg.elements import Element
from pnp.errors import InputError
from pnp.tables.model import key_of
from pnp.templating.expressions import (
    HEADING,
    Names,
    loop_parts,
    names_in,
    placeholders_in,
    split_placeholders,
)

_CLOSED_QUOTES = re.compile(r"""(?:[^'"]|'[^'\\]*'|"[^"\\]*")*+""")
_BLAMED = [f"{way}{name}" for name in ("href", "fill", "color") for way in ("data-", "")]


def names_read(expressions: list[str]) -> Names:
    headings = [(key_of(text),) for text in expressions if HEADING.fullmatch(text)]
    return tuple(dict.fromkeys(chain(*map(names_in, expressions), headings)))


def attribute_names(element: Element) -> Names:
    return names_read(
        [text for value in element.attributes.values() for text in placeholders_in(value)]
    )


def expressions_of(element: Element) -> Iterator[str]:
    texts = [child for child in element.children if isinstance(child, str)]
    for text in (*texts, *element.attributes.values()):
        yield from placeholders_in(text)
    for text in texts:
        if stray := re.search(r"\{[{%].{0,30}", "".join(split_placeholders(text)[::2])):
            advice = "A placeholder is {{ name }}, all in one style, and data-if leaves parts out."
            raise InputError(f"'{stray[0]}' is no placeholder. {advice}")
    if "data-if" in element.attributes:
        yield element.attributes["data-if"]
    if "data-repeat" in element.attributes:
        yield loop_parts(element.attributes["data-repeat"])[1]
    yield from (expression for _, expression in bindings(element.attributes.get("data-let", "")))


@lru_cache(maxsize=4096)
def bindings(let: str) -> list[tuple[str, str]]:
    """Return each name that a `data-let` sets, with its expression."""
    if not let:
        return []
    statements = let.split(";")
    if not all(map(_CLOSED_QUOTES.fullmatch, statements[:-1])):  # a semicolon may be in quotes
        from pnp.templating.jinja.syntax import split_statements

        statements = split_statements(let)
    parts = (binding.partition("=") for binding in statements if binding.strip())
    return [(name.strip(), expression) for name, _, expression in parts]


def own_names(element: Element) -> set[str]:
    """Return the names that an element's loop and `data-let` set before they are read."""
    own: set[str] = set()
    read: set[str] = set()
    steps = [({name}, source) for name, source in bindings(element.attributes.get("data-let", ""))]
    steps.insert(0, (set(), element.attributes.get("data-if", "")))
    if loop := element.attributes.get("data-repeat"):
        item, items = loop_parts(loop)
        steps.insert(0, ({item, "loop"}, items))
    for names, expression in steps:
        if expression:
            read.update(name[0] for name in names_read([expression]))
        own |= names - read
    return own


@lru_cache(maxsize=4096)
def likely_source(element: Element) -> str:
    """Return the name that is most likely to blame if the element cannot be drawn."""
    inner = [element, *element.descendants()] if element.tag == "text" else []
    texts = [child for part in inner for child in part.children if isinstance(child, str)]
    texts += [element.attributes.get(name, "") for name in _BLAMED]
    expressions = (found for text in texts for found in placeholders_in(text))
    return next((text.partition("|")[0].strip() for text in expressions), "")
