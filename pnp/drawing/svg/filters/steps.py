"""Reads the children of a `<filter>`.

Each step gets lengths in user units, and names its inputs and its result. Only the settings listed
here reach resvg, so no file can have it read another.
"""

from collections.abc import Mapping
from math import hypot, sqrt

from pnp.drawing.geometry import Box, box_around
from pnp.drawing.model import FilterStep, Group, Node
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.references import MissingError
from pnp.drawing.svg.shapes import Attributes, region_of, viewport
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.values import parse_numbers, parse_share

_INPUTS = {
    **dict.fromkeys(["feFlood", "feImage", "feTurbulence", "feMerge"], ()),
    **dict.fromkeys(["feBlend", "feComposite", "feDisplacementMap"], ("in", "in2")),
    **dict.fromkeys(["feColorMatrix", "feComponentTransfer", "feConvolveMatrix"], ("in",)),
    **dict.fromkeys(["feDiffuseLighting", "feSpecularLighting", "feDropShadow"], ("in",)),
    **dict.fromkeys(["feGaussianBlur", "feMorphology", "feOffset", "feTile"], ("in",)),
}
_LIGHTS = ("feDistantLight", "fePointLight", "feSpotLight")
_PARTS = ("feMergeNode", "feFuncR", "feFuncG", "feFuncB", "feFuncA", *_LIGHTS)
_KEPT = frozenset(
    [
        *("type", "mode", "operator", "values", "k1", "k2", "k3", "k4", "tableValues", "slope"),
        *("intercept", "amplitude", "exponent", "offset", "order", "kernelMatrix", "divisor"),
        *("bias", "targetX", "targetY", "edgeMode", "preserveAlpha", "azimuth"),
        *("diffuseConstant", "specularConstant", "specularExponent", "elevation", "seed"),
        *("limitingConeAngle", "xChannelSelector", "yChannelSelector", "baseFrequency"),
        *("numOctaves", "stitchTiles"),
    ]
)
_DEFAULTS = {"feDropShadow": {"dx": "2", "dy": "2", "stdDeviation": "2 2"}}
_SOURCES = ("SourceGraphic", "SourceAlpha")
_UNKNOWN_TO_BROWSERS = ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint")
_SIDES = Box._fields
_SPACE = "color-interpolation-filters"
_MOST_OCTAVES = 9
"""Any more are too faint to see."""

Value = str | float | tuple[float, ...]


def make_step(tag: str, settings: Mapping[str, Value], **more: Value) -> FilterStep:
    return FilterStep(tag, tuple((name, _text(v)) for name, v in {**settings, **more}.items()))


def colour_settings(kind: str, value: str, opacity: float, style: Style) -> dict[str, Value]:
    """Return the `flood` or `lighting` colour of a step."""
    tint = style.paint(value.strip(), opacity)
    return {
        f"{kind}-color": tint.hex if tint else "#000",
        "flood-opacity": tint.opacity if tint else 0,
    }


class StepReader:
    """Reads a filter for an element whose bounding box is `box`."""

    def __init__(
        self, element: Element, style: Style, box: Box, region: Box, view: Box, context: Context
    ) -> None:
        self._element, self._context = element, context
        self._style = style.replace(color=element.attributes.get("color", style.color))
        self._region, self._view = region, view
        self._own_units = element.attributes.get("primitiveUnits") == "objectBoundingBox"
        self._unit = box if self._own_units else Box(0, 0, 1, 1)
        self._results: dict[str, str] = {}
        self._regions: dict[str, Box] = {}
        self._last = "SourceGraphic"

    def steps(self) -> tuple[FilterStep, ...]:
        return tuple(self._step(e) for e in self._element.elements() if e.tag in _INPUTS)

    def _step(self, element: Element) -> FilterStep:
        usual = _DEFAULTS.get(element.tag, {})
        tag, own = element.tag, {**usual, **element.attributes}
        parts = tuple(self._part(part) for part in element.elements() if part.tag in _PARTS)
        inputs = {name: self._input(own.get(name, "")) for name in _INPUTS[tag]}
        merged = [dict(part.attributes)["in"] for part in parts if part.tag == "feMergeNode"]
        region = self._subregion(own, [] if tag == "feTile" else [*inputs.values(), *merged])
        space = own.get(_SPACE) or self._element.attributes.get(_SPACE, "linearRGB")
        settings = {**usual, **self._settings(own), **self._colour(tag, own), **inputs}
        settings[_SPACE] = "linearRGB" if space == "linearRGB" else "sRGB"
        if not (region.holds(self._region) and self._region.holds(region)):
            settings |= region._asdict()
        self._last = settings["result"] = f"r{len(self._regions)}"
        self._regions[self._last] = region
        if own.get("result"):
            self._results[own["result"]] = self._last
        picture = self._picture(element, region) if tag == "feImage" else None
        return make_step(tag, settings)._replace(children=parts, picture=picture)

    def _part(self, part: Element) -> FilterStep:
        own, (x, y, width, height) = part.attributes, self._unit
        settings = self._settings(own)
        if part.tag == "feMergeNode":
            settings["in"] = self._input(own.get("in", ""))
        axes = {"x": (x, width), "y": (y, height), "z": (0, hypot(width, height) / sqrt(2))}
        for axis, (start, size) in axes.items() if part.tag in _LIGHTS else ():
            for name in (axis, f"pointsAt{axis.upper()}"):
                settings[name] = start + size * (*self._numbers(own, name), 0)[0]
        return make_step(part.tag, settings)

    def _input(self, name: str) -> str:
        if name in _UNKNOWN_TO_BROWSERS:
            self._context.warn(f"has a filter that reads {name}, which browsers and pnp lack")
        return name if name in _SOURCES else self._results.get(name, self._last)

    def _subregion(self, own: Attributes, inputs: list[str]) -> Box:
        usual = box_around(self._regions.get(name, self._region) for name in inputs) or self._region
        given = region_of(own, self._own_units, self._unit, self._view)
        return usual._replace(**{side: getattr(given, side) for side in _SIDES if side in own})

    def _settings(self, own: Attributes) -> dict[str, Value]:
        kept = (name for name in own if name in _KEPT)
        settings: dict[str, Value] = {name: own[name].replace(",", " ").strip() for name in kept}
        width, height = self._unit.size
        for name in ("stdDeviation", "radius"):
            if len(pair := self._numbers(own, name)) in (1, 2) and min(pair) >= 0:
                settings[name] = pair[0] * width, pair[-1] * height
        for name, size in (("dx", width), ("dy", height), ("scale", width), ("surfaceScale", 1)):
            if single := self._numbers(own, name):
                settings[name] = single[0] * size
        if octaves := self._numbers(own, "numOctaves"):
            settings["numOctaves"] = min(octaves[0], _MOST_OCTAVES)
        return settings

    def _numbers(self, own: Attributes, name: str) -> tuple[float, ...]:
        try:
            return parse_numbers(own.get(name, ""))
        except ValueError as error:
            self._context.passed_over(f"its filter has {name}='{own[name]}': {error}")
            return ()

    def _colour(self, tag: str, own: Attributes) -> dict[str, Value]:
        style = self._style.replace(color=own.get("color", self._style.color))
        if tag in ("feFlood", "feDropShadow"):
            opacity = parse_share(own.get("flood-opacity") or "1")
            return colour_settings("flood", own.get("flood-color") or "black", opacity, style)
        if tag.endswith("Lighting"):
            return colour_settings("lighting", own.get("lighting-color") or "white", 1, style)
        return {}

    def _picture(self, element: Element, region: Box) -> Node:
        """Return what an `feImage` shows, measured from the corner of its region."""
        reference, context = element.attributes.get("href", "#"), self._context
        if not reference.startswith("#"):
            art = context.picture(element, self._style)
            return Group((art.node,), viewport(Box.of(region.size), art.view, element.attributes))
        try:
            style = Style(in_picture=not context.strict)
            return context.node(context.references[reference], style, self._view)
        except MissingError as error:
            context.passed_over(error)
            return Group()


def _text(value: Value) -> str:
    if isinstance(value, str):
        return value
    return " ".join(f"{n:.7g}" for n in (value if isinstance(value, tuple) else [value]))
