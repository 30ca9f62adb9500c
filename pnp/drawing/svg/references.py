"""Finds the element that `#id` or `url(#id)` names."""

import re

from pnp.drawing.svg.elements import Element

_REFERENCE = re.compile(r"\s*(?:url\(\s*['\"]?)?#([^'\")\s]+)")


class References:
    def __init__(self, root: Element) -> None:
        self._named: dict[str, Element] = {}
        for element in root.descendants():
            if "id" in element.attributes:  # pasted art repeats ids, and the first counts
                self._named.setdefault(element.attributes["id"], element)

    def __getitem__(self, reference: str) -> Element:
        match = _REFERENCE.match(reference)
        if not match or match[1] not in self._named:
            raise ValueError(f"'{reference}' refers to nothing in this file, or to placeholders")
        return self._named[match[1]]
