"""The text properties that an element hands down as they are, for `text_style` to read."""

from collections.abc import Mapping

Properties = tuple[tuple[str, str], ...]

LINES = ("underline", "overline", "line-through")

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_INHERITED = frozenset(
    [
        *("font-stretch", "font-synthesis", "font-variation-settings", "font-feature-settings"),
        *("font-variant", "font-variant-caps", "font-variant-ligatures", "font-variant-numeric"),
        *("font-kerning", "text-transform", "text-decoration", "text-decoration-line"),
        *("word-spacing", "direction", "hyphens", "lang", _LANG, "data-keywords", "data-icons"),
        *("white-space", _SPACE, "writing-mode", "text-orientation", "glyph-orientation-vertical"),
        *("dominant-baseline", "text-decoration-skip-ink", "font-variant-position"),
    ]
)


def keeps_spaces(properties: Properties) -> bool:
    given = dict(properties)
    return given.get(_SPACE) == "preserve" or given.get("white-space", "").startswith("pre")


def sets_spaces(attributes: Mapping[str, str]) -> bool:
    return _SPACE in attributes or "white-space" in attributes


def lines_asked(attributes: Mapping[str, str]) -> tuple[str, ...]:
    """Return the lines under, over and through its text that an element itself asks for."""
    words = attributes.get("text-decoration-line", attributes.get("text-decoration", "")).split()
    return tuple(line for line in LINES if line in words)


def inherit_text(parent: Properties, attributes: Mapping[str, str]) -> Properties:
    """Return the parent's properties, followed by an element's own, which override them."""
    if "font" in attributes:  # the shorthand resets what it leaves out
        parent = tuple(pair for pair in parent if not pair[0].startswith("font-"))
    if _INHERITED.isdisjoint(attributes):
        return parent
    return parent + tuple(
        ("lang" if name == _LANG else name, value.strip())
        for name, value in attributes.items()
        if name in _INHERITED and value.strip() not in ("", "inherit")
    )
