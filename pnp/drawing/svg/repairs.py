"""Rewrites the geometry that the reader could not read, as a browser takes it."""

import re
from collections.abc import Callable
from dataclasses import replace

from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.path_data import NUMBER, readable_start
from pnp.drawing.svg.values import parse_length, parse_numbers, parse_path, parse_transform
from pnp.drawing.typesetting.font import Font

_PARSERS: dict[str, Callable[[str], object]] = {
    "d": parse_path,
    "points": parse_numbers,
    "transform": parse_transform,
    "rotate": parse_numbers,
    **dict.fromkeys(["x", "y", "width", "height", "r", "rx", "ry", "cx", "cy"], parse_length),
    **dict.fromkeys(["x1", "y1", "x2", "y2"], parse_length),
}
_FONT_LENGTH = re.compile(rf"({NUMBER})(ex|ch|cap|ic|lh)\b")


def in_ems(lengths: str, font: Font) -> str:
    """Return lengths in which those in `ex`, `cap` and the like are in `em`."""

    def converted(length: re.Match[str]) -> str:
        ems = {"ex": font.x_height, "cap": font.cap_height, "ch": font.advance("0"), "ic": 1}
        return f"{float(length[1]) * ems.get(length[2], font.ascent + font.descent)}em"

    return _FONT_LENGTH.sub(converted, lengths)


def with_ems(element: Element, font: Font) -> Element | None:
    """Return an element whose geometry is `in_ems`, if that changes it."""
    own = element.attributes
    changed = {name: in_ems(own[name], font) for name in (*_PARSERS, "dx", "dy") if name in own}
    mended = {**own, **changed}
    return replace(element, attributes=mended) if mended != own else None


def without_faults(element: Element) -> Element | None:
    """Return an element without its faulty geometry, if it has any.

    Path data counts up to the fault. Any other faulty attribute is dropped.
    """
    own = dict(element.attributes)
    for name in own.keys() & (_PARSERS if element.tag != "text" else ("transform", "rotate")):
        try:
            _PARSERS[name](own[name])
        except ValueError:
            value = own.pop(name)
            if name == "d":
                own[name] = readable_start(value)
    return replace(element, attributes=own) if own != element.attributes else None
