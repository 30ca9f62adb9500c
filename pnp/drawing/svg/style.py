"""The properties that an SVG element inherits from its parents."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from pnp.drawing.colours import ROLES, Colour, Role
from pnp.drawing.spans import Align
from pnp.drawing.svg.values import parse_colour, parse_length, parse_numbers

_FONT = re.compile(
    r"(?P<manner>(?:(?:[a-z-]+|[1-9]00)\s+)*)(?P<size>[\d.]+[a-z%]+)"
    r"(?:\s*/\s*(?P<leading>\S+))?\s+(?P<family>.+)"
)
_BOLD = frozenset(["bold", "bolder", "600", "700", "800", "900"])


class Style(NamedTuple):
    color: str = "black"
    fill: str = "black"
    stroke: str = "none"
    role: Role | None = None
    opacity: float = 1
    """A group's opacity is given to each of its shapes, so overlaps among them show."""
    fill_opacity: float = 1
    stroke_opacity: float = 1
    fill_rule: str = "nonzero"
    stroke_width: float = 1
    stroke_linecap: Literal["butt", "round", "square"] = "butt"
    stroke_linejoin: Literal["miter", "round", "bevel"] = "miter"
    stroke_dasharray: tuple[float, ...] = ()
    paint_order: str = "normal"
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

    @property
    def bold(self) -> bool:
        return self.font_weight in _BOLD

    @property
    def italic(self) -> bool:
        return self.font_style != "normal"

    def paint(self, value: str, opacity: float) -> Colour | None:
        if value in ("none", "transparent"):
            return None
        found = parse_colour(self.color if value == "currentColor" else value, self.role)
        opacity *= self.opacity * found.opacity
        return found._replace(opacity=opacity) if opacity else None


def inherit(parent: Style, attributes: Mapping[str, str]) -> Style:
    """An element's style. A `ValueError` names the attribute that could not be read."""
    changes: dict[str, Any] = {}
    for name, value in attributes.items():
        if name in _READERS and (value := value.strip()) not in ("inherit", ""):
            try:
                read = _READERS[name](value, parent)
                changes.update(read if name == "font" else {name.replace("-", "_"): read})
            except ValueError as error:
                raise ValueError(f"{name}='{value}': {error}") from None
    if roles := [role for role in attributes.get("class", "").split() if role in ROLES]:
        changes["role"] = roles[0]
    return parent._replace(**changes) if changes else parent


def _as_is(value: str, _: Style) -> str:
    return value


def _one_of(*choices: str) -> Callable[[str, Style], str]:
    return lambda value, _: value if value in choices else choices[0]


def _share(value: str, _: Style) -> float:
    return min(1, max(0, parse_length(value)))


def _size(value: str, parent: Style) -> float:
    if (size := parse_length(value, parent.font_size, parent.font_size)) < 1e-3:
        raise ValueError("expected a size above 0")
    return size


def _font(value: str, parent: Style) -> dict[str, Any]:
    """The shorthand, as in `italic bold 12px/1.4 Cardo`, which resets what it leaves out."""
    if not (match := _FONT.fullmatch(value)):
        raise ValueError("expected a size and a family, such as bold 12px serif")
    manner = set(match["manner"].split())
    return {
        "font_weight": "bold" if manner & _BOLD else "normal",
        "font_style": "italic" if manner & {"italic", "oblique"} else "normal",
        "font_size": _size(match["size"], parent),
        "line_height": (match["leading"] or "normal").replace("normal", "1.2"),
        "font_family": match["family"],
    }


def _width(value: str, parent: Style) -> float:
    if value.endswith("%"):
        raise ValueError("expected a length, and not a percentage")
    return abs(parse_length(value, em=parent.font_size))


def _dashes(value: str, _: Style) -> tuple[float, ...]:
    dashes = () if value == "none" else tuple(map(abs, parse_numbers(value)))
    return dashes if any(dashes) else ()


_READERS: dict[str, Callable[[str, Style], Any]] = {
    "color": lambda value, parent: parent.color if value == "currentColor" else value,
    "fill": _as_is,
    "stroke": _as_is,
    "opacity": lambda value, parent: parent.opacity * _share(value, parent),
    "fill-opacity": _share,
    "stroke-opacity": _share,
    "fill-rule": _as_is,
    "stroke-width": _width,
    "stroke-linecap": _one_of("butt", "round", "square"),
    "stroke-linejoin": _one_of("miter", "round", "bevel"),
    "stroke-dasharray": _dashes,
    "paint-order": _as_is,
    "visibility": _as_is,
    "dominant-baseline": _as_is,
    "font": _font,
    "font-family": _as_is,
    "font-size": _size,
    "font-weight": _as_is,
    "font-style": _as_is,
    "text-anchor": _one_of("start", "middle", "end"),
    "text-align": _as_is,
    "letter-spacing": lambda value, _: "0" if value == "normal" else value,
    "line-height": lambda value, _: "1.2" if value == "normal" else value,
}
