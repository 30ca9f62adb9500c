"""Reads a template's file, with the files that it includes put in their places."""

from functools import cache
from itertools import islice

from pnp.drawing.art import MAX_PICTURE, Shelf
from pnp.drawing.svg.elements import MAX_ELEMENTS, Element, parse_svg
from pnp.errors import InputError
from pnp.files import read_bytes

_MAX_INCLUDES = 4


def read_template(template: str, shelf: Shelf) -> Element:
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


def parts_of(root: Element) -> list[Element]:
    parts = list(islice(root.descendants(), MAX_ELEMENTS + 1))
    if len(parts) > MAX_ELEMENTS:
        raise InputError(f"its includes make more than {MAX_ELEMENTS:,} elements.")
    return parts
