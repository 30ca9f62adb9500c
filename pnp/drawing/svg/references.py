"""Finds the element that `#id`, `url(#id)` or `sprites.svg#id` names."""

import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import unquote

from pnp.drawing.svg.elements import MAX_DEPTH, Element
from pnp.errors import InputError

_URL = re.compile(r"""\s*url\(\s*['"]?([^'"]*?#[^'")]*|[^'")]*)['"]?\s*\)(.*)""", re.DOTALL)
_LOCAL_URL = re.compile(r"""url\(\s*['"]?(#[^'")]+)['"]?\s*\)""")

Documents = Callable[[str], tuple[str, Element]]
"""Gives the name and the tree of another SVG file, or raises an `InputError`."""


class MissingError(ValueError):
    """A reference leads nowhere. Browsers draw on without what it would have given."""


class References:
    def __init__(self, root: Element, documents: Documents) -> None:
        self._named: dict[str, Element] = {}
        self._documents = documents
        self.files: set[str] = set()
        """The other files that have been read."""
        self.lookups = 0
        """How often an element has been asked for."""
        self._context_paints: bool | None = None
        self._roots: list[Element] = []
        self._index("", root)

    def __getitem__(self, reference: str) -> Element:
        self.lookups += 1
        address = split_url(reference)[0]
        file, _, name = address.partition("#")
        if file and name and file not in self.files:
            address = f"{self._read(file)}#{name}"
        if found := self._named.get(address) or self._named.get(unquote(address)):
            return found
        raise MissingError(f"'{reference[:80]}' refers to nothing in {file[:80] or 'this file'}")

    def of_kind(self, reference: str, *tags: str) -> Element:
        """Return an element that must have one of some tags."""
        if (found := self[reference]).tag not in tags:
            raise MissingError(f"'{reference}' is a <{found.tag}>, where a <{tags[0]}> is needed")
        return found

    def whole(self, element: Element, *tags: str) -> Element:
        """Return a gradient or pattern, with what it borrows through `href` from others."""
        attributes, children, lender = element.attributes, element.children, element
        for _ in range(MAX_DEPTH):
            try:
                lender = self.of_kind(lender.attributes["href"], *tags)
            except (KeyError, MissingError):
                break
            lent = lender.attributes.items()
            shared = {k: v for k, v in lent if lender.tag == element.tag or len(k) > 2}  # not x1, r
            attributes, children = {**shared, **attributes}, children or lender.children
        return Element(element.tag, attributes, children, element.origin)

    def use_context_paints(self) -> bool:
        """Whether any element of the files read so far has a `context-fill` or `context-stroke`."""
        if self._context_paints is None:
            parts = (part for root in self._roots for part in root.descendants())
            paints = (part.attributes.get(key, "") for part in parts for key in ("fill", "stroke"))
            self._context_paints = any("context-" in paint for paint in paints)
        return self._context_paints

    def add(self, element: Element) -> str:
        """Return a new `#id` that names an element."""
        name = f"#{element.tag}~{len(self._named)}"
        self._named[name] = element
        return name

    def _read(self, reference: str) -> str:
        try:
            file, root = self._documents(reference)
        except InputError as error:
            raise ValueError(str(error).removesuffix(".")) from None
        if file not in self.files:
            self.files.add(file)
            self._index(file, _qualified(root, file))
        return file

    def _index(self, file: str, root: Element) -> None:
        self._roots.append(root)
        self._context_paints = None
        for element in (root, *root.descendants()):
            if "id" in element.attributes:  # pasted art repeats ids, and the first counts
                self._named.setdefault(f"{file}#{element.attributes['id']}", element)


def split_url(value: str) -> tuple[str, str]:
    """Return the address in `url(address) fallback`, and what follows it."""
    match = _URL.match(value)
    return (match[1].strip(), match[2].strip()) if match else (value.strip(), "")


def local_references(attributes: Mapping[str, str]) -> Iterator[str]:
    """Yield each `#id` that an element's attributes refer to."""
    for name, value in attributes.items():
        if name == "href" and value.startswith("#"):
            yield value
        elif "url(" in value:
            yield from (found.strip() for found in _LOCAL_URL.findall(value))


def redirected(attributes: Mapping[str, str], rename: Callable[[str], str]) -> dict[str, str]:
    """Return attributes in which each `#id` that is referred to has been renamed."""
    return {
        name: rename(value)
        if name == "href" and value.startswith("#")
        else _LOCAL_URL.sub(lambda found: f"url({rename(found[1].strip())})", value)
        for name, value in attributes.items()
    }


def _qualified(element: Element, file: str) -> Element:
    """Return a tree whose references name its file, so that they hold in any other."""
    children = (c if isinstance(c, str) else _qualified(c, file) for c in element.children)
    attributes = redirected(element.attributes, lambda name: file + name)
    return Element(element.tag, attributes, tuple(children), element.origin)
