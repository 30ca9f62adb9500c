"""Writes a page as SVG in real millimetres, through svgwrite."""

from base64 import b64encode
from collections.abc import Callable, Container, Hashable, Sequence
from typing import Any
from xml.etree.ElementTree import Element, tostring

import svgwrite

from pnp.drawing.bounds import node_bounds
from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box, Matrix
from pnp.drawing.model import (
    Filtered,
    FilterStep,
    Gradient,
    Group,
    Image,
    Node,
    Page,
    Paint,
    Pattern,
    Shape,
    Stroke,
    Text,
)
from pnp.drawing.paths import Path
from pnp.writers.filter_bitmaps import Bitmaps, for_pixels, pixel_grid
from pnp.writers.reuse import Survey, matrix_numbers, number, numbers, unseen_text
from pnp.writers.svg_parts import Definitions, Leaf, paint, use
from pnp.writers.svg_parts import path_data as path_data
from pnp.writers.svg_text import text_element

_DECLARATION = '<?xml version="1.0" encoding="utf-8" ?>\n'
_USUAL_MITRE = 4
_BITMAPS = Bitmaps()


def write_svg(page: Page) -> bytes:
    width, height = (number(length) for length in page.size)
    document = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    survey = Survey([page.drawing])
    document.add(_Builder(document, survey, survey.repeated).element(page.drawing))
    return (_DECLARATION + tostring(document.get_xml(), "unicode")).encode()


def shown_children(group: Group, survey: Survey) -> Sequence[Node]:
    """Return what a writer draws for a group. Every format gets the same bitmap of a filter."""
    if (shown := group.appearance) is None:
        return group.children
    if isinstance(shown, Filtered):
        box, *pixels = pixel_grid(shown, survey.zoom(shown))
        document = svgwrite.Drawing(size=pixels, viewBox=numbers(box, 8), debug=False)
        builder = _Builder(document, survey, Survey([shown.source]).repeated)
        shown = _BITMAPS.of(builder.filtered(shown, pixels[0] / box.width), box)
    return shown, *unseen_text(group)


class _Builder:
    def __init__(self, document: Any, survey: Survey, repeated: Container[Group]) -> None:
        self._svg = document
        self._survey = survey
        self._repeated = repeated
        self._definitions = Definitions(document)

    def element(self, node: Node) -> Any:
        match node:
            case Shape():
                return self._shape(node)
            case Text():
                return text_element(node, self._definitions)
            case Image():
                return use(self._definitions.link(node, lambda: self._image(node)))
        if node in self._repeated:
            return use(self._definitions.link(node, lambda: self._group(node)))
        return self._group(node)

    def filtered(self, filtered: Filtered, fine: float) -> str:
        """Return the whole document, with a filtered drawing as all that it shows."""
        holder = self._svg.add(self._svg.g(filter="url(#filter)"))
        holder.add(self._svg.rect(**_sides(filtered.region), fill="none"))
        holder.add(self.element(filtered.source))
        effect = Element("filter", _sides(filtered.region), id="filter")
        effect.set("filterUnits", "userSpaceOnUse")
        effect.extend([self._step(step, fine) for step in filtered.steps])
        root = self._svg.get_xml()
        root.append(effect)
        return tostring(root, "unicode")

    def _step(self, step: FilterStep, fine: float) -> Element:
        element = Element(step.tag, for_pixels(step, fine))
        element.extend([self._step(child, fine) for child in step.children])
        if picture := step.picture:
            link = self._definitions.link(step, lambda: self._group(Group((picture,))))
            element.set("href", link)
        return element

    def _url(self, key: Hashable, build: Callable[[], Any]) -> str:
        return f"url({self._definitions.link(key, build)})"

    def _group(self, group: Group) -> Any:
        children = shown_children(group, self._survey)
        # A repeated group that is only moved needs nothing round its `<use>`.
        moved = len(children) == 1 and children[0] in self._repeated
        moved = moved and not (group.clip or group.is_layer)
        element = self.element(children[0]) if moved else self._svg.g()
        if group.transform != IDENTITY:
            element["transform"] = _matrix(group.transform)
        if clip := group.clip:
            key = clip, group.clip_even_odd
            element["clip-path"] = self._url(key, lambda: self._clip(*key))
        if group.opacity < 1:
            element["opacity"] = number(group.opacity)
        if mask := group.mask:
            element["mask"] = self._url(("mask", mask), lambda: self._mask(mask))
        if group.blend:
            element["style"] = f"isolation:isolate;mix-blend-mode:{group.blend}"
        for child in () if moved else children:
            element.add(self.element(child))
        return element

    def _clip(self, path: Path, even_odd: bool) -> Any:
        element = self._svg.clipPath()
        element.add(self._svg.path(path_data(path), **{"clip-rule": "evenodd"} if even_odd else {}))
        return element

    def _mask(self, mask: Group) -> Any:
        region = _sides(node_bounds(mask) or Box(0, 0, 1, 1))
        element = self._svg.mask(maskUnits="userSpaceOnUse", **region)
        element.add(self.element(mask))
        return element

    def _shape(self, shape: Shape) -> Any:
        fill = self._paint("fill", shape.fill, shape.paint)
        element = Leaf("path", {"d": path_data(shape.path), **fill})
        if shape.even_odd:
            element["fill-rule"] = "evenodd"
        if stroke := shape.stroke:
            element.update(self._paint("stroke", stroke.colour, stroke.paint) | _line(stroke))
        return element

    def _paint(self, name: str, colour: Colour | None, server: Paint | None) -> dict[str, str]:
        if isinstance(server, Gradient):
            return {name: self._url(server, lambda: self._gradient(server))}
        if isinstance(server, Pattern):
            return {name: self._url(server, lambda: self._pattern(server))}
        return paint(name, colour)

    def _gradient(self, gradient: Gradient) -> Any:
        settings = {"gradientUnits": "userSpaceOnUse", "gradientTransform": _matrix(gradient.place)}
        if gradient.spread != "pad":
            settings["spreadMethod"] = gradient.spread
        if gradient.focus_radius:
            settings["fr"] = number(gradient.focus_radius)
        if gradient.focus is None:
            element = self._svg.linearGradient((0, 0), (1, 0), **settings)
        else:
            element = self._svg.radialGradient(
                (0, 0), 1, [*map(number, gradient.focus)], **settings
            )
        for offset, colour in gradient.stops:
            element.add_stop_color(number(offset), colour.hex, number(colour.opacity))
        return element

    def _pattern(self, pattern: Pattern) -> Any:
        place = {"patternUnits": "userSpaceOnUse", "patternTransform": _matrix(pattern.place)}
        element = self._svg.pattern(**_sides(Box.of(pattern.size)), **place)
        element.add(self.element(pattern.tile))
        return element

    def _image(self, image: Image) -> Any:
        address = f"data:image/{image.format};base64,{b64encode(image.data).decode()}"
        size = image.width, image.height
        return self._svg.image(address, size=size, preserveAspectRatio="none")


def _line(stroke: Stroke) -> dict[str, str]:
    line = {"width": number(stroke.width), "linecap": stroke.cap, "linejoin": stroke.join}
    if stroke.mitre != _USUAL_MITRE:
        line["miterlimit"] = number(stroke.mitre)
    if stroke.dash:
        line["dasharray"] = numbers(stroke.dash)
    if stroke.dash_offset:
        line["dashoffset"] = number(stroke.dash_offset)
    return {f"stroke-{name}": value for name, value in line.items()}


def _matrix(matrix: Matrix) -> str:
    return f"matrix({matrix_numbers(matrix)})"


def _sides(box: Box) -> dict[str, str]:
    return {name: number(length, 6) for name, length in box._asdict().items()}
