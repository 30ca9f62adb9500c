"""Parses an SVG file into a plain tree, with its styles folded into each element's attributes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from pnp.errors import InputError

MAX_DEPTH = 64
MAX_ELEMENTS = 200_000

_SVG = "{http://www.w3.org/2000/svg}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_UNSEEN = {
    *("defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "style", "script"),
    *("linearGradient", "radialGradient", "title", "desc", "metadata", "view", "font"),
    *("color-profile", "animate", "animateMotion", "animateTransform", "set"),
}
_HANDED_DOWN = (_SPACE, "white-space", "clip-rule")
"""Inherited where an element stands in the file, and not where it is used."""

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"([\w-]+)\s*:\s*((?:\{\{.*?\}\}|[^;])*)")


@dataclass(frozen=True, slots=True, eq=False)
class Element:
    tag: str
    attributes: Mapping[str, str]
    children: tuple["Element | str", ...] = ()

    def elements(self) -> Iterator["Element"]:
        return (child for child in self.children if isinstance(child, Element))

    def descendants(self) -> Iterator["Element"]:
        for child in self.elements():
            yield child
            yield from child.descendants()

    def seen(self) -> bool:
        """Whether it is drawn where it stands."""
        return self.tag not in _UNSEEN and self.attributes.get("display") != "none"


def parse_svg(data: bytes, name: str) -> Element:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise InputError(f"{name} declares XML entities. Save it as plain SVG.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed SVG: {error}.") from None
    if _tag(root) != "svg":
        raise InputError(f"{name} is not an SVG file.")
    _check_size(root, name)
    if sheets := ["".join(e.itertext()) for e in root.iter() if _tag(e) == "style"]:
        _apply_style_sheet(root, "\n".join(sheets))
    return _convert(root, in_text=False, inherited={})


def _check_size(root: Xml, name: str) -> None:
    level, count = [root], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        level = [child for parent in level for child in parent]
    if level:
        raise InputError(f"{name} nests elements more than {MAX_DEPTH} deep.")
    if count > MAX_ELEMENTS:
        raise InputError(f"{name} has more than {MAX_ELEMENTS:,} elements.")


def _tag(xml: Xml) -> str:
    return xml.tag.removeprefix(_SVG)


def _convert(xml: Xml, in_text: bool, inherited: Mapping[str, str]) -> Element:
    attributes = _attributes(xml)
    inherited = {**inherited, **{key: attributes[key] for key in _HANDED_DOWN if key in attributes}}
    if _tag(xml) == "clipPath":
        attributes.update(inherited)
    in_text = in_text or _tag(xml) == "text"
    indented = "x" in attributes and inherited.get(_SPACE) == "preserve"
    parts: list[Element | str | None] = [_with_indent(xml.text or "") if indented else xml.text]
    for child in xml:
        if not _is_litter(child):
            parts.append(_convert(child, in_text, inherited))
        parts.append(child.tail)
    children = [
        _spaced(part, inherited) if isinstance(part, str) else part
        for part in parts
        if part and (in_text or isinstance(part, Element))
    ]
    if "shape-inside" in attributes:
        children = _rejoined(children)
    return Element(_tag(xml), attributes, tuple(children))


def _attributes(xml: Xml) -> dict[str, str]:
    attributes = {re.sub(r"\{.*xlink\}", "", key): value for key, value in xml.attrib.items()}
    declarations = _DECLARATION.findall(_COMMENT.sub("", attributes.pop("style", "")))
    for key, value in sorted(declarations, key=lambda pair: "!important" in pair[1]):
        if not value.startswith("color("):  # Figma's wide-gamut colour follows an ordinary one
            attributes.pop(key, None)  # order matters between `font` and `font-size`
            attributes[key] = value.replace("!important", "").strip()
    return attributes


def _is_litter(xml: Xml) -> bool:
    """Editors' notes in other namespaces, and the empty text frames that old Inkscape leaves."""
    tag = _tag(xml)
    return tag.startswith("{") or (tag == "flowRoot" and not "".join(xml.itertext()).strip())


def _with_indent(line: str) -> str:
    """Ordinary spaces at the start of a line are dropped when it is set."""
    return re.sub(r"^ +", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), line)


def _spaced(text: str, settings: Mapping[str, str]) -> str:
    if settings.get("white-space", "").startswith("pre"):
        return text
    return re.sub(r"[\t\r\n]" if settings.get(_SPACE) == "preserve" else r"[ \t\r\n]+", " ", text)


def _rejoined(parts: list[Element | str]) -> list[Element | str]:
    """Undoes the lines into which Inkscape cuts flowed text, which can halve a placeholder."""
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


def _apply_style_sheet(root: Xml, sheet: str) -> None:
    """Copies each rule into the `style` of the elements that it selects, weakest first."""
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as CSS itself prescribes
            for selector in selectors:
                matcher.add_selector(selector, tinycss2.serialize(rule.content))
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        rules = [match[-1] for match in matcher.match(wrapper)]
        element = wrapper.etree_element
        element.set("style", ";".join([*rules, element.get("style", "")]))
