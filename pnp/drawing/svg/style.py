"""The properties that an SVG element inherits from its parents."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct, structs

from pnp.drawing.colours import ROLES, Colour, Role
from pnp.drawing.spans import Align
from pnp.drawing.svg.text_properties import Properties, inherit_text, lines_asked
from pnp.drawing.svg.values import parse_colour, parse_length, parse_share

SMALLEST_FONT = 1e-3
"""A picture's text of this size stands for text of no size, and is not drawn."""

_BOLD = frozenset(["bold", "bolder", "600", "700", "800", "900"])
_NAMED_SIZES = {
    **{"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18"},
    **{"x-large": "24", "xx-large": "32", "smaller": "83.333%", "larger": "120%"},
}
_LAYERS = ("fill", "stroke", "markers")


class Style(Struct, frozen=True, cache_hash=True):
    color: str = "black"
    fill: str = "black"
    stroke: str = "none"
    role: Role | None = None
    opacity: float = 1
    """Of a lone fill or stroke, or of a `<tspan>`. Any other element is faded as a group."""
    fill_opacity: float = 1
    stroke_opacity: float = 1
    fill_rule: str = "nonzero"
    stroke_width: float = 1
    stroke_linecap: Literal["butt", "round", "square"] = "butt"
    stroke_linejoin: Literal["miter", "round", "bevel"] = "miter"
    stroke_miterlimit: float = 4
    stroke_dasharray: tuple[float, ...] = ()
    stroke_dashoffset: float = 0
    paint_order: tuple[str, ...] = _LAYERS
    marker_start: str = "none"
    marker_mid: str = "none"
    marker_end: str = "none"
    context: tuple[str, str] = ("none", "none")
    """What `context-fill` and `context-stroke` stand for, within a marker or a `<use>`."""
    diagonal: float = 100
    """The viewport's size, of which a stroke's width may be a percentage."""
    visibility: str = "visible"
    font_family: str = "sans-serif"
    font_size: float = 16
    font_weight: str = "normal"
    font_style: str = "normal"
    text_anchor: Align = "start"
    text_align: str = ""
    letter_spacing: str = "0"
    line_height: str = "1.2"
    dominant_baseline: str = "auto"
    typography: Properties = ()
    decorations: tuple[tuple[tuple[str, ...], "Style"], ...] = ()
    """The lines that each element has asked for, such as `underline`, with that element's style."""
    in_picture: bool = False
    """Whether text is set as a browser sets it, without the refinements that templates get."""

    def replace(self, **changes: Any) -> "Style":
        return structs.replace(self, **changes)

    @property
    def bold(self) -> bool:
        return self.font_weight in _BOLD

    @property
    def italic(self) -> bool:
        return self.font_style != "normal"

    @property
    def stroke_behind(self) -> bool:
        return self.paint_order.index("stroke") < self.paint_order.index("fill")

    def paint(self, value: str, opacity: float) -> Colour | None:
        if value in ("none", "transparent"):
            return None
        value = self.color if value.lower() == "currentcolor" else value
        try:
            found = parse_colour(value, self.role)
        except ValueError:
            raise ValueError(f"'{value}' is not a colour such as teal or #1f6f8b") from None
        opacity *= self.opacity * found.opacity
        if opacity == found.opacity == 1:
            return found
        return found._replace(opacity=opacity) if opacity else None


def inherit(parent: Style, attributes: Mapping[str, str], faults: list[str] | None = None) -> Style:
    """Return an element's style.

    An attribute that cannot be read is named in `faults` and passed over, or else in a ValueError.
    """
    changes: dict[str, Any] = {}
    for name, value in attributes.items():
        if name in _READERS and (value := value.strip()) not in ("inherit", "unset", ""):
            try:
                own_size = name.startswith("stroke-") and "font_size" in changes
                base = parent.replace(font_size=changes["font_size"]) if own_size else parent
                read = _READERS[name](value, base)
                changes.update(read if isinstance(read, dict) else {name.replace("-", "_"): read})
            except ValueError as error:
                if faults is None:
                    raise ValueError(f"{name}='{value}': {error}") from None
                faults.append(f"{name}='{value}': {error}")
    if parent.in_picture and changes.get("letter_spacing", "").endswith("em"):  # of this font
        size = changes.get("font_size", parent.font_size)
        changes["letter_spacing"] = str(parse_length(changes["letter_spacing"], em=size))
    if roles := [role for role in attributes.get("class", "").split() if role in ROLES]:
        changes["role"] = roles[0]
    if (typography := inherit_text(parent.typography, attributes)) is not parent.typography:
        changes["typography"] = typography
        if lines := lines_asked(attributes):
            painter = parent.replace(**changes, decorations=())
            changes["decorations"] = (*parent.decorations, (lines, painter))
    return parent.replace(**changes) if changes else parent


def _as_is(value: str, _: Style) -> str:
    return value


def _one_of(*choices: str) -> Callable[[str, Style], str]:
    return lambda value, _: value if value in choices else choices[0]


def _paint(value: str, parent: Style) -> str:
    if value.startswith("context-"):
        return parent.context[value == "context-stroke"]
    if value.lower() in ("none", "currentcolor"):
        return value.lower()
    if not value.startswith("url("):
        parent.paint(value, 1)
    return value


def _colour(value: str, parent: Style) -> str:
    return parent.color if value.lower() == "currentcolor" else value


def _paint_order(value: str, _: Style) -> tuple[str, ...]:
    words = [] if value == "normal" else value.split()
    if len(set(words).intersection(_LAYERS)) < len(words):
        raise ValueError("expected fill, stroke and markers in some order")
    return tuple(dict.fromkeys([*words, *_LAYERS]))


def _size(value: str, parent: Style) -> float:
    size = parse_length(_NAMED_SIZES.get(value, value), parent.font_size, parent.font_size)
    if parent.in_picture and size >= 0:
        return max(size, SMALLEST_FONT)
    if size < SMALLEST_FONT:
        raise ValueError("expected a size above 0")
    return size


def _weight(value: str, parent: Style) -> str:
    """Return a weight, in which `bolder` and `lighter` are a step from the parent's."""
    if (value := value.lower()) in ("bolder", "lighter"):
        own = {"normal": "400", "bold": "700"}.get(parent.font_weight, parent.font_weight)
        weight = float(own) if own.isdigit() else 400
        if value == "bolder":
            return "400" if weight < 350 else "700" if weight < 550 else "900"
        return "100" if weight < 550 else "400" if weight < 750 else "700"
    return parent.font_weight if value.isdigit() and not 1 <= int(value) <= 1000 else value


def _font(value: str, parent: Style) -> dict[str, Any]:
    """Read the shorthand, as in `italic bold 12px/1.4 Cardo`, which resets what it leaves out."""
    import tinycss2

    tokens = [t for t in tinycss2.parse_component_value_list(value) if t.type != "whitespace"]
    words = [token.serialize() for token in tokens]
    sized = (t.type in ("dimension", "percentage") or t.serialize() in _NAMED_SIZES for t in tokens)
    at = next((n for n, is_size in enumerate(sized) if is_size), len(words))
    manner, rest = words[:at], words[at + 1 :]
    leading, family = (rest[1:2], rest[2:]) if rest[:1] == ["/"] else (["normal"], rest)
    if not family:
        raise ValueError("expected a size and a family, such as bold 12px serif")
    return {
        "font_weight": next(
            (word for word in manner if word in _BOLD or word.isdigit()), "normal"
        ).replace("bolder", "bold"),
        "font_style": "italic" if {"italic", "oblique"}.intersection(manner) else "normal",
        "font_size": _size(words[at], parent),
        "line_height": leading[0].replace("normal", "1.2"),
        "font_family": " ".join(family).replace(" ,", ","),
    }


def _baseline(value: str, _: Style) -> dict[str, str]:
    return {} if value in ("baseline", "no-change") else {"dominant_baseline": value}


def _length(value: str, parent: Style) -> float:
    return parse_length(value, parent.diagonal, parent.font_size)


def _width(value: str, parent: Style) -> float:
    if (width := _length(value, parent)) < 0:
        raise ValueError("expected a length of 0 or more")
    return width


def _mitre(value: str, _: Style) -> float:
    if not value[-1].isdigit():
        raise ValueError("expected a number")
    return max(1, parse_length(value))


def _share(value: str, _: Style) -> float:
    if value[-1].isalpha():
        raise ValueError("expected a number from 0 to 1")
    return parse_share(value)


def _dashes(value: str, parent: Style) -> tuple[float, ...]:
    words = [] if value == "none" else value.replace(",", " ").split()
    dashes = tuple(_width(word, parent) for word in words)
    return dashes if any(dashes) else ()


_READERS: dict[str, Callable[[str, Style], Any]] = {
    "color": _colour,
    "fill": _paint,
    "stroke": _paint,
    "opacity": lambda value, parent: parent.opacity * _share(value, parent),
    "fill-opacity": _share,
    "stroke-opacity": _share,
    "fill-rule": _as_is,
    "stroke-width": _width,
    "stroke-miterlimit": _mitre,
    "stroke-linecap": _one_of("butt", "round", "square"),
    "stroke-linejoin": _one_of("miter", "round", "bevel"),
    "stroke-dasharray": _dashes,
    "stroke-dashoffset": _length,
    "paint-order": _paint_order,
    "marker": lambda value, _: dict.fromkeys(["marker_start", "marker_mid", "marker_end"], value),
    **dict.fromkeys(["marker-start", "marker-mid", "marker-end"], _as_is),
    "visibility": _as_is,
    "dominant-baseline": _baseline,
    "alignment-baseline": _baseline,
    "font": _font,
    "font-family": _as_is,
    "font-size": _size,
    "font-weight": _weight,
    "font-style": _as_is,
    "text-anchor": _one_of("start", "middle", "end"),
    "text-align": _as_is,
    "letter-spacing": lambda value, _: "0" if value == "normal" else value,
    "line-height": lambda value, _: "1.2" if value == "normal" else value,
}
"""Each gives the value of the field of the same name, or a dict of other fields."""

INHERITED = frozenset(_READERS) - {"opacity"}
