"""Which names an element of a template reads, so that it is filled in again only if they change."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from pnp.drawing.svg.elements import Element
from pnp.errors import InputError
from pnp.kits.expressions import HEADING, PLACEHOLDER, Names, loop_parts, names_in
from pnp.kits.tables.model import key_of

_BLAMED = [f"{way}{name}" for name in ("href", "fill", "color") for way in ("data-", "")]
_BINDING = re.compile(r"""(?:'[^']*'|"[^"]*"|[^;])+""")
"""Up to the next semicolon that is not in quotes."""


def names_read(expressions: list[str]) -> Names:
    headings = [(key_of(text),) for text in expressions if HEADING.fullmatch(text)]
    return tuple(dict.fromkeys(chain(*map(names_in, expressions), headings)))


def attribute_names(element: Element) -> Names:
    return names_read(
        [text for value in element.attributes.values() for text in PLACEHOLDER.findall(value)]
    )


def expressions_of(element: Element) -> Iterator[str]:
    texts = [child for child in element.children if isinstance(child, str)]
    for text in (*texts, *element.attributes.values()):
        yield from PLACEHOLDER.findall(text)
    for text in texts:
        if stray := re.search(r"\{[{%].{0,30}", PLACEHOLDER.sub("", text)):
            advice = "A placeholder is {{ name }}, all in one style, and data-if leaves parts out."
            raise InputError(f"'{stray[0]}' is no placeholder. {advice}")
    if "data-if" in element.attributes:
        yield element.attributes["data-if"]
    if "data-repeat" in element.attributes:
        yield loop_parts(element.attributes["data-repeat"])[1]
    yield from (expression for _, expression in bindings(element.attributes.get("data-let", "")))


def bindings(let: str) -> list[tuple[str, str]]:
    parts = (binding.partition("=") for binding in _BINDING.findall(let) if binding.strip())
    return [(name.strip(), expression) for name, _, expression in parts]


def own_names(element: Element) -> set[str]:
    """The names that an element's `data-let` sets before anything has read them from outside."""
    read: set[str] = set()
    own: set[str] = set()
    _, items = loop_parts(element.attributes.get("data-repeat", ""))
    earlier = items, element.attributes.get("data-if", "")
    for name, expression in bindings(element.attributes.get("data-let", "")):
        for text in (*earlier, expression):
            read.update([key_of(text)], *names_in(text))
        own |= {name} - read
    return own


@lru_cache(maxsize=4096)
def likely_source(element: Element) -> str:
    """The name that is most likely to blame if the element cannot be drawn."""
    inner = [element, *element.descendants()] if element.tag == "text" else []
    texts = [child for part in inner for child in part.children if isinstance(child, str)]
    texts += [element.attributes.get(name, "") for name in _BLAMED]
    expressions = (found for text in texts for found in PLACEHOLDER.findall(text))
    return next((text.partition("|")[0].strip() for text in expressions), "")
