"""Fills in an SVG template: placeholders, and parts that are shown, repeated or included.

A part that is filled in with the same values as before is the same object as before. So it is
drawn once and stored once, however many pieces share it.
"""

from collections.abc import Hashable
from dataclasses import field
from itertools import chain
from typing import Any

from pnp.drawing.asset_loader import AssetLoader
from pnp.drawing.immutable import immutable
from pnp.drawing.model import Art
from pnp.drawing.svg.elements import MAX_ELEMENTS, Element
from pnp.drawing.svg.node_cache import NodeCache
from pnp.drawing.svg.reader import SOURCE, Reader
from pnp.drawing.svg.references import local_references, redirected
from pnp.drawing.svg.values import parse_numbers
from pnp.errors import InputError
from pnp.templating.expressions import Names, Scope, evaluate, fill, turns, values_of
from pnp.templating.includes import parts_of, read_template
from pnp.templating.placeholders import (
    attribute_names,
    bindings,
    expressions_of,
    likely_source,
    names_read,
    own_names,
)
from pnp.templating.stretch import Stretcher
from pnp.templating.work_limit import WorkLimit

_OWN = {f"data-{name}" for name in ("if", "repeat", "let", "step", "box", "min-size", "valign")}
"""Any other `data-` attribute with a placeholder overrides its namesake, which stays valid SVG."""

_BY_VALUE = frozenset([str, float, type(None), type(...)])


@immutable
class _Part:
    """An element that has placeholders in or under it, and what it has been filled in as."""

    element: Element
    names: Names
    """Those on which it and its children depend."""
    attribute_names: Names
    lets: list[tuple[str, str]]
    children: tuple["_Part | Element | str", ...]
    links: dict[str, "_Part"]
    """The parts with placeholders that it refers to, as a `<use>` or a `fill` does, by `#id`."""
    fillings: dict[Hashable, tuple[Element, ...]] = field(default_factory=dict)
    attributes: dict[Hashable, dict[str, str]] = field(default_factory=dict)
    elements: dict[Hashable, Element] = field(default_factory=dict)
    """By what is in them, since different values often fill in some of the copies alike."""


class TemplateCache:
    """What templates have made of the files that they include. It serves one folder of them."""

    def __init__(self) -> None:
        self.parts: dict[Element, _Part | Element] = {}
        """Those that refer to no `#id`, which may mean something else in another template."""
        self.kept: dict[int, Any] = {}
        self.nodes = NodeCache()


class Template:
    def __init__(self, name: str, assets: AssetLoader, cache: TemplateCache | None = None) -> None:
        self.name = name
        self._cache = cache = cache or TemplateCache()
        root, self.fingerprint = read_template(name, assets)
        self._local: dict[Element, _Part | Element] = {}
        """The parts that cannot be shared."""
        try:
            last_first = reversed(parts_of(root))  # of parts with one id, the first counts
            named = {f"#{e.attributes['id']}": e for e in last_first if "id" in e.attributes}
            self._root = self._survey(root, named)
        except (InputError, RecursionError) as error:
            raise self._explained(error) from None
        # The reader would take any other part as it is in the file, with nothing filled in.
        fixed = tuple(part for part in named.values() if self._survey(part, named) is part)
        self._reader = Reader(name, Element("defs", {}, fixed), assets, True, cache.nodes)
        self._aliases: dict[tuple[Element, ...], str] = {}
        self._stretcher = Stretcher(root)
        self._budget = 0
        read = self._root.names if isinstance(self._root, _Part) else ()
        self.dotted_names = read
        self.names = {".".join(name) for name in read}
        """What the placeholders mention, such as `cost` and `known.title`."""
        self._stems = {".".join(name[:2]) for name in read}

    def reads(self, name: str) -> bool:
        """Return whether a placeholder mentions a name of two words, or anything under it."""
        return name in self._stems

    def draw(self, filled: Element, scope: Scope) -> Art:
        return self._reader.draw(self.fitted(filled, scope))

    def fitted(self, filled: Element, scope: Scope) -> Element:
        """Return a filled-in template, stretched to the piece's proportions if it asks for that."""
        return self._stretcher.fitted(filled, scope)

    def fill_in(self, scope: Scope) -> Element:
        if isinstance(self._root, Element):
            return self._root
        self._budget = MAX_ELEMENTS
        try:
            with WorkLimit():
                filled = self._expand(self._root, scope)
        except (InputError, RecursionError) as error:
            raise self._explained(error) from None
        if len(filled) != 1:
            raise InputError(f"{self.name}: the <svg> element cannot be left out or repeated.")
        return filled[0]

    def _explained(self, error: Exception) -> InputError:
        endless = "a <use> refers to itself, or its parts nest too deep."
        return InputError(f"{self.name}: {error if isinstance(error, InputError) else endless}")

    def _survey(self, element: Element, named: dict[str, Element]) -> _Part | Element:
        """Return an element as a part, or as it is if there is nothing in it to fill in."""
        if known := self._cache.parts.get(element) or self._local.get(element):
            return known
        own = list(expressions_of(element))
        children = [c if isinstance(c, str) else self._survey(c, named) for c in element.children]
        targets = list(local_references(element.attributes))
        surveyed = {name: self._survey(named[name], named) for name in targets if name in named}
        links = {name: part for name, part in surveyed.items() if isinstance(part, _Part)}
        inner = [part.names for part in (*children, *links.values()) if isinstance(part, _Part)]
        part: _Part | Element = element
        if own or inner:
            made, read = own_names(element), dict.fromkeys(chain(names_read(own), *inner))
            names = tuple(name for name in read if name[0] not in made)
            lets = bindings(element.attributes.get("data-let", ""))
            part = _Part(element, names, attribute_names(element), lets, (*children,), links)
        local = targets or not self._local.keys().isdisjoint(element.children)
        (self._local if local else self._cache.parts)[element] = part
        return part

    def _expand(self, part: _Part, scope: Scope) -> tuple[Element, ...]:
        key = self._key(part.names, scope)
        if (filled := part.fillings.get(key)) is None:
            filled = part.fillings[key] = self._repeated(part, scope)
        self._budget -= len(filled)
        if self._budget < 0:
            raise InputError(f"its repeats make more than {MAX_ELEMENTS:,} elements.")
        return filled

    def _key(self, names: Names, scope: Scope) -> Hashable:
        values = values_of(names, scope)
        for n, value in enumerate(values):
            if type(value) in _BY_VALUE:
                continue
            if isinstance(value, int):
                values[n] = (repr(value),)  # or True, 1 and 1.0 would be one key
            else:
                values[n] = (id(value),)
                self._cache.kept[id(value)] = value  # so that no id is used again
        return tuple(values)

    def _repeated(self, part: _Part, scope: Scope) -> tuple[Element, ...]:
        attributes = part.element.attributes
        loop, condition = attributes.get("data-repeat"), attributes.get("data-if")
        copies = []
        for n, added in enumerate(turns(loop, scope) if loop else [{}]):
            inner = {**scope, **added}
            if condition is not None and not evaluate(condition, inner):
                self._budget -= 1
                continue
            for name, expression in part.lets:
                inner[name] = evaluate(expression, inner)
            copies.append(self._filled_in(part, inner, n))
        return tuple(copies)

    def _filled_in(self, part: _Part, scope: Scope, turn: int) -> Element:
        aliases = {name: self._alias(link, scope) for name, link in part.links.items()}
        key = turn, self._key(part.attribute_names, scope), *aliases.values()
        if (attributes := part.attributes.get(key)) is None:
            attributes = part.attributes[key] = _filled_attributes(part, scope, turn, aliases)
        children: list[Element | str] = []
        for child in part.children:
            if isinstance(child, _Part):
                children += self._expand(child, scope)
            else:
                children.append(
                    fill(child, scope, styles=True) if isinstance(child, str) else child
                )
        element = Element(part.element.tag, attributes, tuple(children), part.element.origin)
        return part.elements.setdefault((id(attributes), element.children), element)

    def _alias(self, part: _Part, scope: Scope) -> str:
        """Fill in a part that another refers to, and return an `#id` for just that filling-in."""
        copies = self._expand(part, scope)
        if copies not in self._aliases:
            whole = copies[0] if len(copies) == 1 else Element("g", {}, copies)
            self._aliases[copies] = self._reader.references.add(whole)
        return self._aliases[copies]


def _filled_attributes(
    part: _Part, scope: Scope, turn: int, aliases: dict[str, str]
) -> dict[str, str]:
    written = part.element.attributes
    if aliases:
        written = redirected(written, lambda name: aliases.get(name, name))
    attributes = {name: fill(value, scope) for name, value in written.items()}
    for name, value in written.items():
        if name.startswith("data-") and name not in _OWN and "{{" in value:
            attributes[name.removeprefix("data-")] = attributes[name]
    if source := likely_source(part.element):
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
