"""Fills in an SVG template: placeholders, and parts that are shown, repeated or included.

A part that is filled in with the same values as before is the same object as before. So it is
drawn once and stored once, however many pieces share it.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from pnp.drawing.art import Shelf
from pnp.drawing.model import Art
from pnp.drawing.svg.elements import MAX_ELEMENTS, Element
from pnp.drawing.svg.reader import SOURCE, Reader
from pnp.drawing.svg.values import parse_numbers
from pnp.errors import InputError
from pnp.kits.expressions import (
    Scope,
    evaluate,
    fill,
    turns,
    values_of,
)
from pnp.kits.includes import parts_of, read_template
from pnp.kits.placeholders import (
    Names,
    attribute_names,
    bindings,
    expressions_of,
    likely_source,
    names_read,
    own_names,
)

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

_BY_VALUE = frozenset([str, float, type(None), type(...)])


class Template:
    def __init__(self, name: str, shelf: Shelf) -> None:
        self._name = name
        self._root = read_template(name, shelf)
        self._needs: dict[Element, Names | None] = {}
        self._clones: dict[Element, Element] = {}
        """Each `<use>` of a part with placeholders, and that part."""
        with self._explained():
            named = {
                f"#{e.attributes['id']}": e for e in parts_of(self._root) if "id" in e.attributes
            }
            self._survey(self._root, named)
        # The reader would take any other part as it is in the file, with nothing filled in.
        fixed = tuple(part for part in named.values() if self._needs[part] is None)
        self._reader = Reader(name, Element("defs", {}, fixed), shelf)
        self._filled: dict[Hashable, tuple[Element, ...]] = {}
        self._attributes: dict[Hashable, dict[str, str]] = {}
        self._kept: dict[int, Any] = {}
        self._budget = 0
        self.names = {".".join(name) for name in self._needs[self._root] or ()}
        """What the placeholders mention, such as `cost` and `known.title`."""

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

    def _survey(self, element: Element, named: dict[str, Element]) -> Names | None:
        """The names on which an element and its children depend, or None if they are fixed."""
        if element in self._needs:
            return self._needs[element]
        own, parts = list(expressions_of(element)), list(element.elements())
        original = named.get(element.attributes.get("href", "")) if element.tag == "use" else None
        if original and self._survey(original, named) is not None:
            self._clones[element] = original
            parts.append(original)
        inner = [names for part in parts if (names := self._survey(part, named)) is not None]
        names = tuple(dict.fromkeys(chain(names_read(own), *inner)))
        made = own_names(element)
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

    def _key(self, element: Element, names: Names, scope: Scope) -> Hashable:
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
            for name, expression in bindings(attributes.get("data-let", "")):
                inner[name] = evaluate(expression, inner)
            yield self._filled_in(element, inner, n)

    def _filled_in(self, element: Element, scope: Scope, turn: int) -> Element:
        key = turn, self._key(element, attribute_names(element), scope)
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
    if source := likely_source(element):
        attributes[SOURCE] = source
    if turn and "data-step" in attributes:
        x, y = _step(attributes["data-step"])
        attributes["transform"] = (
            f"translate({x * turn:f} {y * turn:f}) {attributes.get('transform', '')}"
        )
    return attributes


def _step(text: str) -> tuple[float, float]:
    try:
        x, y = parse_numbers(text)
    except ValueError:
        raise InputError(f"data-step='{text}' must be two numbers, x and y.") from None
    return x, y
