"""Parses the XML of an SVG file, within limits on its size."""

from typing import Any
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import ParseError, XMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from pnp.errors import InputError

MAX_DEPTH = 64
MAX_ELEMENTS = 200_000

_MOST_EXPANDED = 20_000_000
"""The characters that a file's entities may stand for."""


class _Parser(DefusedXMLParser):
    """Takes entities that stand for plain text, as Illustrator writes for namespaces and styles."""

    def __init__(self, uses: int) -> None:
        super().__init__()
        self._longest = _MOST_EXPANDED // max(1, uses)

    def defused_entity_decl(self, name: str, parameter: Any, value: str | None, *rest: Any) -> None:
        if parameter or value is None or "&" in value or len(value) > self._longest:
            super().defused_entity_decl(name, parameter, value, *rest)


def parse_xml(data: bytes, name: str) -> Xml:
    # Only entities need the guarded parser, which is slow. Zero bytes could hide one, in UTF-16.
    parser = _Parser(data.count(b"&")) if b"<!ENTITY" in data or b"\0" in data else XMLParser()
    try:
        parser.feed(data.lstrip())
        root: Xml = parser.close()
    except DefusedXmlException:
        fault = "declares XML entities that are not short, plain text"
        raise InputError(f"{name} {fault}. Save it as plain SVG.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed SVG: {error}.") from None
    level, count = [root], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        if not (level := [child for parent in level for child in parent]):
            break
    if level:
        raise InputError(f"{name} nests elements more than {MAX_DEPTH} deep.")
    if count > MAX_ELEMENTS:
        raise InputError(f"{name} has more than {MAX_ELEMENTS:,} elements.")
    return root
