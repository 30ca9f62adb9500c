"""Names what pnp does not draw of an SVG element, and what viewers draw in different ways."""

import re
from collections.abc import Iterator

from pnp.drawing.model import Art, Flaw, Group, Node, Text
from pnp.drawing.svg.effects import DODGE_AND_BURN
from pnp.drawing.svg.elements import SKIPPED, Element
from pnp.drawing.svg.lettering import wraps

VARIES = "which viewers draw in different ways"

_WATCHED = frozenset(
    [
        *("backdrop-filter", "background", "background-color", "clip", "mask-image"),
        *("vector-effect", "image-rendering", "translate", "offset-path", "text-shadow"),
        *("text-decoration-style", "text-decoration-thickness", "text-underline-offset"),
        *("font-variant-east-asian", "font-variant-alternates", "text-decoration", "writing-mode"),
    ]
)
_HARMLESS = re.compile(
    r"|none(?: .*)?|normal|auto|inherit|transparent|[0. ]+(?:px)?|optimize[Qq]uality|smooth|solid"
)
"""The defaults, which editors spell out."""

_IN_PART = {"text-decoration": "wavy|double|dotted|dashed", "writing-mode": "sideways"}
"""These are drawn, but for some values."""

_TEXTS = ("text", "tspan", "textPath", "use")
_NOT_ON_SPANS = frozenset(["filter", "mask", "clip-path", "textLength"])
_VARYING = {
    name: re.compile(values)
    for name, values in {
        **dict.fromkeys(["fill", "stroke"], r".*icc-color.*"),
        **dict.fromkeys(["letter-spacing", "word-spacing"], r".*%"),
        "side": "right",
        "stroke-dasharray": r"[\d.]+[\s,]+0",
    }.items()
}
"""A template is written for pnp, so these are named only in a picture."""

_SUSPECT = _WATCHED | {SKIPPED, "mix-blend-mode"} | _VARYING.keys() - {"fill", "stroke"}


def may_be_unsupported(element: Element) -> bool:
    """Return False if `unsupported` would find nothing, as with nearly every shape and group."""
    own = element.attributes
    return (
        element.tag in ("text", "flowRoot", "svg")
        or not _SUSPECT.isdisjoint(own)
        or "icc-" in own.get("fill", "") + own.get("stroke", "")
        or own.get("width") == "auto"
    )


def unsupported(element: Element, file: str, template: bool) -> Iterator[Flaw]:
    for part in (element, *element.descendants()) if element.tag == "text" else (element,):
        attributes = part.attributes
        if SKIPPED in attributes:
            yield Flaw(f"{file} uses {attributes[SKIPPED]}, which is ignored.", False)
        plain_span = part is not element and (template or wraps(element))
        watched = _WATCHED | _NOT_ON_SPANS if plain_span else _WATCHED
        for name in sorted(watched.intersection(attributes)):
            if not _HARMLESS.fullmatch(attributes[name]) and _bears_on(part, name):
                yield Flaw(f"{file} uses {name}='{attributes[name]}', which is ignored.", False)
        if not template:
            yield from (Flaw(f"{file} uses {use}, {VARIES}.", False) for use in _varying(part))


def varying_use(element: Element, art: Art) -> str:
    """Return how an element uses an SVG file, if that is a way on which viewers disagree."""
    own = element.attributes
    if not own["href"].strip().lower().partition(";")[0].endswith((".svg", "/svg+xml")):
        return ""
    if element.tag != "image":
        return f"in an <{element.tag}>"
    if own.keys().isdisjoint(["width", "height"]):
        return "without a size"
    if re.search("Min|Max|slice", fit := own.get("preserveAspectRatio", "")):
        return f"with preserveAspectRatio='{fit}'"
    return "with text in it" * _has_text(art.node)


def _has_text(node: Node) -> bool:
    level = {node}  # a set, since clones share their nodes
    while level and not any(isinstance(part, Text) for part in level):
        level = {child for part in level if isinstance(part, Group) for child in part.children}
    return bool(level)


def _varying(element: Element) -> Iterator[str]:
    own = element.attributes
    for name in sorted(_VARYING.keys() & own.keys()):
        if _VARYING[name].fullmatch(own[name]):
            yield "an icc-color" if "icc-" in own[name] else f"{name}='{own[name]}'"
    if element.tag in ("text", "flowRoot") and wraps(element) and _has_words(element):
        yield from () if "data-box" in own else ["text that flows in a frame"]
    if (blend := own.get("mix-blend-mode")) in DODGE_AND_BURN and _may_hold_bitmaps(element):
        yield f"{blend} on a picture, a clone or a filter"
    if element.tag == "image" and own.get("width") == own.get("height") == "auto":
        yield "an <image> whose size is auto"
    if element.tag == "svg" and element.origin and element.origin.position == 0:
        effects = (name for name in ("filter", "clip-path", "mask") if "url(" in own.get(name, ""))
        yield from (f"a {name} on the outermost <svg>" for name in effects)
        hidden = {f"url(#{part.attributes.get('id')})": part for part in _hidden_parts(element)}
        for part in _shown_parts(element) if hidden else ():
            for used in filter(None, map(hidden.get, part.attributes.values())):
                yield f"a <{used.tag}> that is hidden"


def _may_hold_bitmaps(element: Element) -> bool:
    parts = (element, *element.descendants())
    return any(part.tag in ("image", "use") or "filter" in part.attributes for part in parts)


def _has_words(element: Element) -> bool:
    return any(c.strip() if isinstance(c, str) else _has_words(c) for c in element.children)


def _hidden_parts(element: Element) -> Iterator[Element]:
    for child in element.elements():
        if child.attributes.get("display") == "none":
            yield from (child, *child.descendants())
        elif child.children:
            yield from _hidden_parts(child)


def _shown_parts(element: Element) -> Iterator[Element]:
    for child in filter(Element.seen, element.elements()):
        yield from (child, *_shown_parts(child))


def _bears_on(element: Element, name: str) -> bool:
    if name in _IN_PART:
        return bool(re.search(_IN_PART[name], element.attributes[name]))
    if name == "image-rendering":
        return _holds(element, "image")
    if name.startswith("background"):  # browsers paint the outermost, and so does the reader
        return element.tag == "svg" and (element.origin is None or element.origin.position > 0)
    return name != "text-shadow" or _holds(element, *_TEXTS)  # text made paths keeps it


def _holds(element: Element, *tags: str) -> bool:
    return element.tag in tags or any(part.tag in tags for part in element.descendants())
