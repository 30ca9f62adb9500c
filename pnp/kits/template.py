"""Fills in an SVG template: placeholders, and parts that are shown, repeated or included.

A part that is filled in with the same values as before is the same object as before. So it is
drawn once and stored once, however many pieces share it.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any

from pnp.drawing.art import MAX_PICTURE, Shelf
from pnp.drawing.model import Art
from pnp.drawing.svg.elements import MAX_ELEMENTS, Element, parse_svg
from pnp.drawing.svg.reader import SOURCE, Reader
from pnp.drawing.svg.values import parse_numbers
from pnp.errors import InputError
from pnp.files import read_bytes
from pnp.kits.expressions import (
    HEADING,
    PLACEHOLDER,
    Scope,
    evaluate,
    fill,
    loop_parts,
    names_in,
    turns,
    values_of,
)
from pnp.kits.tables.model import key_of

_OWN = {
    "data-if",
    "data-repeat",
    "data-let",
    "data-step",
    "data-box",
    "data-min-size",
    "data-valign",
}
"""Any other `data-` attribute with a placeholder overrides its namesake, which stays valid SVG."""

_BLAMED = [f"{way}{name}" for name in ("href", "fill", "color") for way in ("data-", "")]
_MAX_INCLUDES = 4
_BY_VALUE = frozenset([str, float, type(None), type(...)])
_BINDING = re.compile(r"""(?:'[^']*'|"[^"]*"|[^;])+""")
"""Up to the next semicolon that is not in quotes."""

_Names = tuple[tuple[str, ...], ...]


class Template:
    def __init__(self, name: str, shelf: Shelf) -> None:
        self._name = name
        self._root = _read(name, shelf)
        self._needs: dict[Element, _Names | None] = {}
        self._clones: dict[Element, Element] = {}
        """Each `<use>` of a part with placeholders, and that part."""
        with self._explained():
            named = {
                f"#{e.attributes['id']}": e for e in _parts(self._root) if "id" in e.attributes
            }
            self._survey(self._root, named)
        # The reader would take any other part as it is in the file, with nothing filled in.
        fixed = tuple(part for part in named.values() if self._needs[part] is None)
        self._reader = Reader(name, Element("defs", {}, fixed), shelf)
        self._filled: dict[Hashable, tuple[Element, ...]] = {}
        self._attributes: dict[Hashable, dict[str, str]] = {}
        self._kept: dict[int, Any] = {}
        self._budget = 0

    def names(self) -> set[str]:
        """What the placeholders mention, such as `cost` and `known.title`."""
        return {".".join(name) for name in self._needs[self._root] or ()}

    def draw(self, scope: Scope) -> Art:
        self._budget = MAX_ELEMENTS
        with self._explained():
            filled = self._expand(self._root, scope)
        if len(filled) != 1:
            raise InputError(f"{self._name}: the <svg> element cannot be left out or repeated.")
        return self._reader.draw(filled[0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self._name}: {error}") from None
        except RecursionError:
            fault = "a <use> refers to itself, or its parts nest too deep"
            raise InputError(f"{self._name}: {fault}.") from None

    def _survey(self, element: Element, named: dict[str, Element]) -> _Names | None:
        """The names on which an element and its children depend, or None if they are fixed."""
        if element in self._needs:
            return self._needs[element]
        own, parts = list(_expressions(element)), list(element.elements())
        original = named.get(element.attributes.get("href", "")) if element.tag == "use" else None
        if original and self._survey(original, named) is not None:
            self._clones[element] = original
            parts.append(original)
        inner = [names for part in parts if (names := self._survey(part, named)) is not None]
        names = tuple(dict.fromkeys(chain(_names(own), *inner)))
        made = _own_names(element)
        names = tuple(name for name in names if name[0] not in made)
        self._needs[element] = names if own or inner else None
        return self._needs[element]

    def _expand(self, element: Element, scope: Scope) -> tuple[Element, ...]:
        if (names := self._needs[element]) is None:
            return (element,)
        key = self._key(element, names, scope)
        if (filled := self._filled.get(key)) is None:
            filled = self._filled[key] = tuple(self._repeated(element, scope))
        self._budget -= len(filled)
        if self._budget < 0:
            raise InputError(f"its repeats make more than {MAX_ELEMENTS:,} elements.")
        return filled

    def _key(self, element: Element, names: _Names, scope: Scope) -> Hashable:
        values = values_of(names, scope)
        return element, *[v if type(v) in _BY_VALUE else self._token(v) for v in values]

    def _token(self, value: Any) -> Hashable:
        if isinstance(value, int):
            return (repr(value),)  # or True, 1 and 1.0 would be one key
        self._kept[id(value)] = value  # so that no id is used again
        return (id(value),)

    def _repeated(self, element: Element, scope: Scope) -> Iterator[Element]:
        attributes = element.attributes
        loop = attributes.get("data-repeat")
        for n, added in enumerate(turns(loop, scope) if loop else [{}]):
            inner = {**scope, **added}
            if "data-if" in attributes and not evaluate(attributes["data-if"], inner):
                self._budget -= 1
                continue
            for name, expression in _bindings(attributes.get("data-let", "")):
                inner[name] = evaluate(expression, inner)
            yield self._filled_in(element, inner, n)

    def _filled_in(self, element: Element, scope: Scope, turn: int) -> Element:
        key = turn, self._key(element, _attribute_names(element), scope)
        if key not in self._attributes:
            self._attributes[key] = _filled_attributes(element, scope, turn)
        if original := self._clones.get(element):
            place = {name: value for name, value in self._attributes[key].items() if name != "href"}
            return Element("use", place, self._expand(original, scope))
        children: list[Element | str] = []
        for child in element.children:
            children += (
                [fill(child, scope)] if isinstance(child, str) else self._expand(child, scope)
            )
        return Element(element.tag, self._attributes[key], tuple(children))


def _filled_attributes(element: Element, scope: Scope, turn: int) -> dict[str, str]:
    attributes = {name: fill(value, scope) for name, value in element.attributes.items()}
    for name, value in element.attributes.items():
        if name.startswith("data-") and name not in _OWN and "{{" in value:
            attributes[name.removeprefix("data-")] = attributes[name]
    if source := _source(element):
        attributes[SOURCE] = source
    if turn and "data-step" in attributes:
        x, y = _step(attributes["data-step"])
        attributes["transform"] = (
            f"translate({x * turn:f} {y * turn:f}) {attributes.get('transform', '')}"
        )
    return attributes


def _read(template: str, shelf: Shelf) -> Element:
    @cache
    def read(name: str, depth: int) -> Element:
        file = shelf.file(name)
        if file is None:
            raise InputError(f"there is no template '{name}' in the kit's folder.")
        if depth > _MAX_INCLUDES:
            raise InputError(f"{name} includes itself, or includes nest over {_MAX_INCLUDES} deep.")
        return with_includes(parse_svg(read_bytes(file, MAX_PICTURE), name), depth)

    def with_includes(element: Element, depth: int) -> Element:
        if included := element.attributes.get("data-include"):
            return Element(element.tag, element.attributes, read(included, depth + 1).children)
        children = [c if isinstance(c, str) else with_includes(c, depth) for c in element.children]
        return Element(element.tag, element.attributes, tuple(children))

    return read(template, 0)


def _parts(root: Element) -> list[Element]:
    parts = list(islice(root.descendants(), MAX_ELEMENTS + 1))
    if len(parts) > MAX_ELEMENTS:
        raise InputError(f"its includes make more than {MAX_ELEMENTS:,} elements.")
    return parts


def _names(expressions: list[str]) -> _Names:
    headings = [(key_of(text),) for text in expressions if HEADING.fullmatch(text)]
    return tuple(dict.fromkeys(chain(*map(names_in, expressions), headings)))


@lru_cache(maxsize=4096)
def _attribute_names(element: Element) -> _Names:
    return _names(
        [text for value in element.attributes.values() for text in PLACEHOLDER.findall(value)]
    )


def _expressions(element: Element) -> Iterator[str]:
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
    yield from (expression for _, expression in _bindings(element.attributes.get("data-let", "")))


@lru_cache(maxsize=1024)
def _bindings(let: str) -> list[tuple[str, str]]:
    parts = (binding.partition("=") for binding in _BINDING.findall(let) if binding.strip())
    return [(name.strip(), expression) for name, _, expression in parts]


def _own_names(element: Element) -> set[str]:
    """The names that an element's `data-let` sets before anything has read them from outside."""
    read: set[str] = set()
    own: set[str] = set()
    _, items = loop_parts(element.attributes.get("data-repeat", ""))
    earlier = items, element.attributes.get("data-if", "")
    for name, expression in _bindings(element.attributes.get("data-let", "")):
        for text in (*earlier, expression):
            read.update([key_of(text)], *names_in(text))
        own |= {name} - read
    return own


@lru_cache(maxsize=4096)
def _source(element: Element) -> str:
    """The name that is most likely to blame if the element cannot be drawn."""
    inner = [element, *element.descendants()] if element.tag == "text" else []
    texts = [child for part in inner for child in part.children if isinstance(child, str)]
    texts += [element.attributes.get(name, "") for name in _BLAMED]
    expressions = (found for text in texts for found in PLACEHOLDER.findall(text))
    return next((text.partition("|")[0].strip() for text in expressions), "")


def _step(text: str) -> tuple[float, float]:
    try:
        x, y = parse_numbers(text)
    except ValueError:
        raise InputError(f"data-step='{text}' must be two numbers, x and y.") from None
    return x, y
