"""Parses an SVG file into a plain tree, with its styles folded into each element's attributes."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element as Xml

from pnp.drawing.immutable import immutable
from pnp.drawing.model import Origin
from pnp.drawing.svg.style import INHERITED, Style, inherit
from pnp.drawing.svg.xml_file import MAX_DEPTH as MAX_DEPTH
from pnp.drawing.svg.xml_file import MAX_ELEMENTS as MAX_ELEMENTS
from pnp.drawing.svg.xml_file import parse_xml
from pnp.errors import InputError

if TYPE_CHECKING:  # the CSS parser is loaded only for a file that has some
    from pnp.drawing.svg.css import Imports, Matched

SKIPPED = "data-skipped"
"""The attribute that names what was left out of an element's styles."""

_REMS = re.compile(r"(?<![\w./+#])(\d{0,9}\.?\d{1,9})rem(?![\w./+])")
_CSS = (None, "", "text/css")
_SVG = "{http://www.w3.org/2000/svg}"
_STYLES = ("style", f"{_SVG}style")
_XLINK = "{http://www.w3.org/1999/xlink}href"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DEFINITIONS = frozenset(["clipPath", "mask", "marker", "pattern", "filter"])
"""These inherit from where they stand in the file, and not from where they are used."""
_SHAPES = ("path", "use", "image", "rect", "circle", "ellipse", "line", "polygon", "polyline")
"""These seldom have children, to which to hand properties down."""
_UNSEEN = {
    *(*_DEFINITIONS, "defs", "symbol", "style", "script", "linearGradient", "radialGradient"),
    *("title", "desc", "metadata", "view", "font", "font-face", "color-profile", "cursor"),
    *("animate", "animateColor", "animateMotion", "animateTransform", "set", "stop"),
}
_SETTINGS = (
    _SPACE,
    "white-space",
    "clip-rule",
    "color-interpolation",
    "color-interpolation-filters",
)
_HANDED_DOWN = frozenset([*_SETTINGS, *INHERITED, *(f"data-{name}" for name in INHERITED)])
_ONLY_IN_STYLE = frozenset(
    ["mix-blend-mode", "isolation", "marker", "transform-box", "font-kerning"]
)
"""Browsers and editors do not read these as attributes."""
_NOT_INHERITED = frozenset(
    [
        *("opacity", "clip-path", "mask", "filter", "display", "overflow", "stop-color"),
        *("stop-opacity", "flood-color", "flood-opacity", "lighting-color"),
        *("alignment-baseline", "baseline-shift", "unicode-bidi"),
    ]
)


@immutable
class Element:
    tag: str
    attributes: Mapping[str, str]
    children: tuple["Element | str", ...] = ()
    origin: Origin | None = None

    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            if isinstance(child, Element):
                yield child
                if child.children:
                    yield from child.descendants()

    def seen(self) -> bool:
        """Whether it is drawn where it stands."""
        return self.tag not in _UNSEEN and self.attributes.get("display") != "none"


def is_wanted(attributes: Mapping[str, str]) -> bool:
    """Whether an element's conditions hold, for a reader in English without extensions."""
    if "systemLanguage" in attributes:
        languages = attributes["systemLanguage"].split(",")
        if not any(language.strip().partition("-")[0] == "en" for language in languages):
            return False
    return "requiredExtensions" not in attributes


def parse_svg(data: bytes, name: str, imports: "Imports" = lambda _: None) -> Element:
    root = parse_xml(data, name)
    if _tag(root) != "svg":
        raise InputError(f"{name} is not an SVG file.")
    styles = (e for e in root.iter() if e.tag in _STYLES and e.get("type") in _CSS)
    sheets = ["".join(style.itertext()) for style in styles]
    try:
        matched: Matched = {}
        skipped: list[str] = []
        if sheets:
            from pnp.drawing.svg.css import match_sheet

            matched, skipped = match_sheet(root, "\n".join(sheets), imports)
        if skipped := skipped + ["xml-stylesheet"] * (b"<?xml-stylesheet" in data):
            root.set(SKIPPED, f"a style sheet's {skipped[0]} rule")
        has_rems = bool(re.search(rb"rem\b(?<=\drem)", data))
        return _Converter(root, name, matched, has_rems).element(root, False, {}, {})
    except RecursionError:
        raise InputError(f"{name} has styles that nest too deep.") from None


class _Converter:
    def __init__(self, root: Xml, name: str, matched: "Matched", has_rems: bool) -> None:
        self._rem: float | None = None if has_rems else 0
        """The root's font size, once it is known, if any length is in `rem`."""
        self._origins = {xml: Origin(name, n) for n, xml in enumerate(root.iter())}
        self._matched = matched

    def element(
        self, xml: Xml, in_text: bool, inherited: Mapping[str, str], parent: Mapping[str, str]
    ) -> Element:
        tag, attributes = _tag(xml), self._attributes(xml)
        values = "".join(attributes.values())
        if len(xml) or tag not in _SHAPES or "var(" in values or "inherit" in values:
            inherited = _cascaded(attributes, inherited, parent)
        if self._rem is None:  # the root comes first
            self._rem = inherit(Style(), attributes, []).font_size
        elif self._rem:
            attributes = _without_rems(attributes, self._rem)
        if not is_wanted(attributes):
            attributes["display"] = "none"
        if tag in _DEFINITIONS or tag == "stop":
            attributes = {**_for_definition(tag, inherited), **attributes}
        in_text = in_text or tag in ("text", "flowRoot")
        if not (in_text or len(xml)):
            return Element(tag, attributes, (), self._origins[xml])
        indented = "x" in attributes and inherited.get(_SPACE) == "preserve"
        parts: list[Element | str | None] = [_with_indent(xml.text or "") if indented else xml.text]
        for child in xml:
            if not _is_editors_note(child):
                parts.append(self.element(child, in_text, inherited, attributes))
            parts.append(child.tail)
        children = [
            _spaced(part, inherited) if isinstance(part, str) else part
            for part in parts
            if part and (in_text or isinstance(part, Element))
        ]
        if "shape-inside" in attributes:
            children = _rejoined(children)
        return Element(tag, attributes, tuple(children), self._origins[xml])

    def _attributes(self, xml: Xml) -> dict[str, str]:
        attributes = dict(xml.attrib)
        if _XLINK in attributes:
            attributes.setdefault("href", attributes.pop(_XLINK))
        for name in _ONLY_IN_STYLE.intersection(attributes):
            value = attributes.pop(name)
            if value not in ("normal", "auto") and (value != "none" or name == "font-kerning"):
                attributes[SKIPPED] = f"{name}='{value}' outside a style"
        if "style" in attributes or xml in self._matched:
            from pnp.drawing.svg.css import apply_styles

            apply_styles(attributes, self._matched.get(xml, ()))
        return attributes


def _cascaded(
    attributes: dict[str, str], inherited: Mapping[str, str], parent: Mapping[str, str]
) -> Mapping[str, str]:
    """Replace variables and `inherit` in `attributes`. Return what the children inherit."""
    handed = dict(inherited)
    for name in sorted(attributes, key=lambda name: not name.startswith("--")):
        if "var(" in attributes[name]:
            from pnp.drawing.svg.css import without_variables

            attributes[name] = without_variables(attributes[name], handed)
        if attributes[name] != "inherit":
            if name in _HANDED_DOWN or name.startswith("--"):
                handed[name] = attributes[name]
        elif name in _NOT_INHERITED and name in parent:
            attributes[name] = parent[name]
        elif name == "overflow":
            attributes[name] = "visible"
        else:
            del attributes[name]
    return handed


def _without_rems(attributes: Mapping[str, str], rem: float) -> dict[str, str]:
    return {
        name: value if name == "href" else _REMS.sub(lambda n: f"{float(n[1]) * rem}px", value)
        for name, value in attributes.items()
    }


def _for_definition(tag: str, inherited: Mapping[str, str]) -> dict[str, str]:
    """Return the inherited properties that can bear on a definition's contents."""
    if tag in ("stop", "filter"):
        return {name: value for name, value in inherited.items() if "color" in name}
    return {name: value for name, value in inherited.items() if "url(" not in value}


def _tag(xml: Xml) -> str:
    return xml.tag.removeprefix(_SVG)


def _is_editors_note(xml: Xml) -> bool:
    """Whether an element is an editor's note, or an empty text frame from old Inkscape."""
    tag = _tag(xml)
    return tag.startswith("{") or (tag == "flowRoot" and not "".join(xml.itertext()).strip())


def _with_indent(line: str) -> str:
    """Return a line whose leading spaces are no-break ones, which the typesetter keeps."""
    return re.sub(r"^ +", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), line)


def _spaced(text: str, settings: Mapping[str, str]) -> str:
    if settings.get("white-space", "").startswith("pre"):
        return text
    return re.sub(r"[\t\r\n]" if settings.get(_SPACE) == "preserve" else r"[ \t\r\n]+", " ", text)


def _rejoined(parts: list[Element | str]) -> list[Element | str]:
    """Return flowed text without Inkscape's line breaks, which can halve a placeholder."""
    whole: list[Element | str] = []
    for part in parts:
        bare = isinstance(part, Element) and set(part.attributes) <= {"x", "y", "id"}
        for inner in (
            _rejoined(list(part.children)) if isinstance(part, Element) and bare else [part]
        ):
            if whole and isinstance(whole[-1], str) and isinstance(inner, str):
                whole[-1] += inner
            else:
                whole.append(inner)
    return whole
