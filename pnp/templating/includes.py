"""Reads a template's file, with the files that it includes put in their places."""

import os
from functools import cache
from itertools import islice

from pnp.bundled import TEMPLATES
from pnp.drawing.asset_loader import MAX_PICTURE, AssetLoader
from pnp.drawing.digest import digest
from pnp.drawing.svg.elements import MAX_ELEMENTS, Element
from pnp.errors import InputError
from pnp.files import read_bytes

_MAX_INCLUDES = 4
_OWN_DESIGNS = tuple(f"{TEMPLATES / name}{os.sep}" for name in ("plain", "looks"))
"""Templates that are part of how pnp draws, and not of any game."""


def read_template(template: str, assets: AssetLoader) -> tuple[Element, str]:
    """Return a template's tree, and a digest of its files, in which pnp's own count by name."""
    files: list[bytes] = []

    @cache
    def read(name: str, depth: int) -> Element:
        file = assets.file(name)
        if file is None:
            raise InputError(f"there is no template '{name}' in the kit's folder.")
        if depth > _MAX_INCLUDES:
            raise InputError(f"{name} includes itself, or includes nest over {_MAX_INCLUDES} deep.")
        data = read_bytes(file, MAX_PICTURE)
        if not str(file).startswith(_OWN_DESIGNS):
            files.append(data.replace(b"\r\n", b"\n"))
        elif not depth:
            files.append(name.encode())
        return with_includes(assets.parse_template(data, name), depth)

    def with_includes(element: Element, depth: int) -> Element:
        if included := element.attributes.get("data-include"):
            return _holding(element, read(included, depth + 1).children)
        if not element.children:
            return element
        parts = [c if isinstance(c, str) else with_includes(c, depth) for c in element.children]
        return element if (*parts,) == element.children else _holding(element, (*parts,))

    return read(template, 0), digest(b"".join(files))


def _holding(element: Element, children: tuple[Element | str, ...]) -> Element:
    return Element(element.tag, element.attributes, children, element.origin)


def parts_of(root: Element) -> list[Element]:
    parts = list(islice(root.descendants(), MAX_ELEMENTS + 1))
    if len(parts) > MAX_ELEMENTS:
        raise InputError(f"its includes make more than {MAX_ELEMENTS:,} elements.")
    return parts
