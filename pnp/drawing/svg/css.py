"""Reads `style` attributes and style sheets with tinycss2, and gives each element its share."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element as Xml

import tinycss2

_PLACEHOLDER = re.compile(r"\{\{[^\0]{0,2000}?\}\}+")
_HIDDEN = re.compile("\ue000((?:[0-9a-f]{2})+)\ue001")
_IMPORTED = re.compile(r'(?:url\()?"?([^"()]+\.css)"?\)?')
_MEDIA = frozenset(["all", "screen", "print", "(prefers-color-scheme:light)"])
_LONGEST_VALUE = 10_000
"""Of a value whose variables are replaced, since each may hold several others."""

Imports = Callable[[str], str | None]
"""Gives the style sheet that an `@import` names, if it is at hand."""


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool


Matched = Mapping[Xml, list[Declaration]]
"""What a sheet's rules give to each element, weakest first."""


class Sheet(NamedTuple):
    matched: Matched
    skipped: list[str]
    """The rules that a browser might follow, and pnp does not."""


def apply_styles(attributes: dict[str, str], matched: Iterable[Declaration]) -> None:
    """Turn an element's `style`, and what a sheet gives it, into attributes."""
    declarations = [*matched, *_parse_style(attributes.pop("style", ""))]
    for name, value, _ in sorted(declarations, key=lambda declared: declared.important):
        attributes.pop(name, None)  # order matters between `font` and `font-size`
        attributes[name] = value


@lru_cache(maxsize=4096)
def _parse_style(style: str) -> tuple[Declaration, ...]:
    """Return the declarations of a `style` attribute."""
    return tuple(_declarations(_hide_placeholders(style)))


def match_sheet(root: Xml, sheet: str, imports: Imports) -> Sheet:
    """Find the elements that each rule of a style sheet selects."""
    import cssselect2

    matcher, skipped = cssselect2.Matcher(), list[str]()
    rules = _with_imports(tinycss2.parse_stylesheet(_hide_placeholders(sheet)), imports)
    for rule in _rules(rules, skipped):
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:
            continue  # as CSS itself prescribes
        declarations = list(_declarations(rule.content))
        for selector in selectors:
            matcher.add_selector(selector, declarations)
    matched: dict[Xml, list[Declaration]] = defaultdict(list)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        for *_, pseudo_element, declarations in matcher.match(wrapper):
            if not pseudo_element:
                matched[wrapper.etree_element] += declarations
    return Sheet(matched, skipped)


def without_variables(value: str, variables: Mapping[str, str]) -> str:
    """Return a value in which each `var(--name, fallback)` is replaced."""

    def written(tokens: Iterable[Any]) -> str:
        return "".join(map(replaced, tokens))[:_LONGEST_VALUE]

    def replaced(token: Any) -> str:
        if token.type != "function":
            return str(token.serialize())
        inner = written(token.arguments)
        if token.lower_name != "var":
            return f"{token.name}({inner})"
        name, _, fallback = inner.partition(",")
        return variables.get(name.strip(), fallback).strip()

    tokens = tinycss2.parse_component_value_list(_hide_placeholders(value))
    return _show_placeholders(written(tokens)) or "inherit"


def _with_imports(rules: Iterable[Any], imports: Imports) -> Iterator[Any]:
    """Yield rules with each `@import` replaced by its sheet, whose own imports are not followed."""
    for rule in rules:
        is_import = rule.type == "at-rule" and rule.lower_at_keyword == "import"
        named = is_import and _IMPORTED.fullmatch(tinycss2.serialize(rule.prelude).strip())
        sheet = imports(named[1]) if named else None
        yield from [rule] if sheet is None else tinycss2.parse_stylesheet(sheet)


def _rules(rules: Iterable[Any], skipped: list[str]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            condition = tinycss2.serialize(rule.prelude).strip().lower()
            if rule.lower_at_keyword == "media" and condition.replace(" ", "") in _MEDIA:
                yield from _rules(tinycss2.parse_rule_list(rule.content or []), skipped)
            elif rule.lower_at_keyword in ("import", "media", "supports", "layer", "container"):
                skipped += [] if "prefers-" in condition else [f"@{rule.lower_at_keyword}"]


def _declarations(source: str | list[Any]) -> Iterator[Declaration]:
    for found in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if found.type == "declaration":
            tokens = (token for token in found.value if token.type != "comment")
            value = _show_placeholders("".join(token.serialize() for token in tokens)).strip()
            name = found.name if found.name.startswith("--") else found.lower_name
            if not value.startswith("color("):  # Figma's wide-gamut colour follows a plain one
                yield Declaration(name, value, found.important)


def _hide_placeholders(css: str) -> str:
    """Return CSS in which each `{{ … }}` is spelt as one word, which the parser leaves whole."""
    return _PLACEHOLDER.sub(lambda found: f"\ue000{found[0].encode().hex()}\ue001", css)


def _show_placeholders(css: str) -> str:
    return _HIDDEN.sub(lambda found: bytes.fromhex(found[1]).decode(errors="replace"), css)
