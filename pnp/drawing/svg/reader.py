"""Draws a tree of SVG elements. What cannot be drawn becomes a flaw, never a silent gap."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Protocol

from pnp.drawing.colours import Colour
from pnp.drawing.geometry import IDENTITY, Box, translate
from pnp.drawing.model import Art, Flaw, Group, Node, Shape, Stroke
from pnp.drawing.paths import Path, joined, rectangle
from pnp.drawing.svg.elements import MAX_DEPTH, MAX_ELEMENTS, Element
from pnp.drawing.svg.lettering import Type, outlined, set_in_box, set_on_lines
from pnp.drawing.svg.shapes import OUTLINES, box_of, lengths, picture_box, view_of, viewport
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.unsupported import unsupported
from pnp.drawing.svg.values import parse_box, parse_length, parse_transform
from pnp.errors import InputError

SOURCE = "data-source"
"""The attribute that names the table column from which an element was filled in."""

_UNSEEN = {
    *("defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "style", "script"),
    *("linearGradient", "radialGradient", "title", "desc", "metadata"),
}
_CONDITIONS = frozenset(["requiredExtensions", "systemLanguage"])
_NOTHING = Group()


class Supplies(Type, Protocol):
    def picture(self, reference: str, colour: str, beside: str) -> Art:
        """The picture that a file refers to. An `InputError` says why there is none."""


class Reader:
    """Draws one file, or many fillings-in of one template.

    An element that it has drawn before gives the same node again, which the writers store once.
    """

    def __init__(self, name: str, root: Element, supplies: Supplies) -> None:
        self._name = name
        self._supplies = supplies
        self._ids = {e.attributes["id"]: e for e in root.descendants() if "id" in e.attributes}
        self._drawn: dict[tuple[Element, Style, Box], tuple[Node, int]] = {}
        self._styles: dict[tuple[int, Style], tuple[Style, object]] = {}
        self._count = self._depth = 0

    def draw(self, root: Element, colour: str = "black") -> Art:
        try:
            view = view_of(root.attributes)
        except ValueError as error:
            raise InputError(f"{self._name}: {error}.") from None
        self._count = self._depth = 0
        try:
            return Art(self._node(root, Style(color=colour), view), view)
        except RecursionError:  # pictures within pictures, each of them within the limit
            raise InputError(f"{self._name} and its pictures nest too deep.") from None

    def _node(self, element: Element, parent: Style, view: Box) -> Node:
        key, before = (element, parent, view), self._count
        if (drawn := self._drawn.get(key)) is None:
            self._depth += 1
            if self._depth > 2 * MAX_DEPTH:
                raise InputError(f"{self._name}: a <use> refers to itself, or they nest too deep.")
            drawn = self._dressed(element, parent, view), self._count - before + 1
            self._drawn[key] = drawn
            self._depth -= 1
        node, weight = drawn
        self._count = before + weight
        if self._count > MAX_ELEMENTS:
            raise InputError(f"{self._name} draws more than {MAX_ELEMENTS:,} elements.")
        return node

    def _dressed(self, element: Element, parent: Style, view: Box) -> Node:
        """An element with its transform and clip, and the flaws of the element itself."""
        attributes = element.attributes
        if element.tag in _UNSEEN or attributes.get("display") == "none":
            return _NOTHING
        try:
            style = self._style(attributes, parent)
            node = self._content(element, style, view)
            transform = parse_transform(attributes.get("transform", ""))
            clip = self._clip(attributes.get("clip-path", "none"), view)
        except ValueError as error:
            label = f" id='{attributes['id']}'" if "id" in attributes else ""
            flaw = Flaw(f"{self._name}, <{element.tag}{label}>: {error}.")
            node, transform, clip = Group(flaws=(flaw,)), IDENTITY, None
        holder = element.tag in ("g", "svg")  # whose cell is not to blame for its children's faults
        if SOURCE in attributes and isinstance(node, Group) and (node.flaws or not holder):
            node = replace(node, source=attributes[SOURCE])
        flaws = tuple(unsupported(element, self._name))
        if transform == IDENTITY and not clip and not flaws:
            return node
        return Group((node,), transform, clip, flaws)

    def _style(self, attributes: Mapping[str, str], parent: Style) -> Style:
        """Fillings-in that differ only in their text share one mapping of attributes."""
        key = id(attributes), parent
        if (known := self._styles.get(key)) is None:
            known = self._styles[key] = (
                inherit(parent, attributes),
                attributes,
            )  # keeps the id taken
        return known[0]

    def _content(self, element: Element, style: Style, view: Box) -> Node:
        tag = element.tag
        if tag == "switch":
            chosen = next(filter(_unconditional, element.elements()), None)
            if not chosen:
                raise ValueError("none of its choices can be drawn")
            return self._node(chosen, style, view)
        if tag in ("g", "a") or (tag == "svg" and self._depth == 1):
            return self._children(element, style, view)
        if tag == "svg":
            return self._nested(element, element, style, view)
        if tag == "use":
            return self._use(element, style, view)
        if style.visibility != "visible":
            return _NOTHING
        if tag in OUTLINES:
            fill = self._paint(style.fill, style.fill_opacity, style)
            path = OUTLINES[tag](element.attributes, view)
            return Shape(path, fill, self._stroke(style), style.fill_rule == "evenodd")
        if tag == "text":
            return self._text(element, style, view)
        if tag == "image":
            return self._image(element, style, view)
        raise ValueError("this element cannot be drawn")

    def _children(self, element: Element, style: Style, view: Box) -> Group:
        nodes = [self._node(child, style, view) for child in element.elements()]
        return Group(tuple(node for node in nodes if node is not _NOTHING))

    def _nested(self, place: Element, inner: Element, style: Style, view: Box) -> Group:
        whole = {"width": "100%", "height": "100%", **inner.attributes, **place.attributes}
        box = box_of(whole, view)
        own = view_of(inner.attributes) if "viewBox" in inner.attributes else Box.of(box.size)
        if min(*box.size, *own.size) <= 0:
            return _NOTHING
        shown = Group((self._children(inner, style, own),), viewport(box, own, inner.attributes))
        spills = inner.attributes.get("overflow") in ("visible", "auto")
        return shown if spills else Group((shown,), clip=rectangle(box))

    def _use(self, element: Element, style: Style, view: Box) -> Group:
        """A template hands over what it has filled in as the children, in place of an `href`."""
        href = element.attributes.get("href")
        targets = list(element.elements()) if href is None else [self._referred(href)]
        if targets and targets[0].tag in ("symbol", "svg"):
            return self._nested(element, targets[0], inherit(style, targets[0].attributes), view)
        place = translate(*lengths(element.attributes, "x y", view))
        return Group(tuple(self._node(target, style, view) for target in targets), place)

    def _text(self, element: Element, style: Style, view: Box) -> Group:
        attributes = element.attributes
        if "data-box" in attributes:
            text = set_in_box(element, style, parse_box(attributes["data-box"]), self._supplies)
        elif attributes.get("shape-inside", "none") != "none":
            frame = self._outline(self._referred(attributes["shape-inside"]), view)
            text = set_in_box(element, style, Box.around(frame.points()), self._supplies)
        else:
            text = set_on_lines(element, style, view, self._supplies)
        stroke = self._stroke(style)
        return outlined(text, stroke, style.paint_order.startswith("stroke")) if stroke else text

    def _image(self, element: Element, style: Style, view: Box) -> Group:
        attributes = element.attributes
        if not (reference := attributes.get("href", "").strip()):
            return _NOTHING  # an empty cell asks for no picture
        try:
            art = self._supplies.picture(reference, style.color, self._name)
        except InputError as error:
            return Group(flaws=(Flaw(str(error)),))
        box = picture_box(attributes, art.view, view)
        if min(box.size) <= 0 or not style.opacity:
            return _NOTHING
        solid = f"{self._name} makes a picture see-through, and it prints solid."
        flaws = (Flaw(solid, fatal=False),) if style.opacity < 1 else ()
        placed = Group((art.node,), viewport(box, art.view, attributes), flaws=flaws)
        spills = "slice" in attributes.get("preserveAspectRatio", "")
        return Group((placed,), clip=rectangle(box)) if spills else placed

    def _stroke(self, style: Style) -> Stroke | None:
        colour = self._paint(style.stroke, style.stroke_opacity, style)
        if not colour or not style.stroke_width:
            return None
        ends = style.stroke_linecap, style.stroke_linejoin
        return Stroke(colour, style.stroke_width, *ends, style.stroke_dasharray)

    def _paint(self, value: str, opacity: float, style: Style) -> Colour | None:
        if value.startswith("url("):
            return self._flat_gradient(self._referred(value), opacity, style)
        try:
            return style.paint(value, opacity)
        except ValueError:
            shown = style.color if value == "currentColor" else value
            raise ValueError(f"'{shown}' is not a colour such as teal or #1f6f8b") from None

    def _flat_gradient(self, server: Element, opacity: float, style: Style) -> Colour | None:
        if not server.children and "href" in server.attributes:
            server = self._referred(server.attributes["href"])
        stops = [stop.attributes for stop in server.elements() if stop.tag == "stop"]
        if not stops:
            raise ValueError(f"a <{server.tag}> cannot be drawn. Convert it to paths")
        colours = [
            style.paint(stop.get("stop-color", "black"), opacity * min(1, share))
            for stop in stops
            if (share := parse_length(stop.get("stop-opacity", "1"))) > 0
        ]
        seen = [colour for colour in colours if colour]
        if not seen:
            return None
        mean = reduce(lambda one, other: one.mixed(other, 0.5), seen)
        return mean._replace(opacity=sum(colour.opacity for colour in seen) / len(stops))

    def _clip(self, reference: str, view: Box) -> Path | None:
        if reference == "none":
            return None
        clip = self._referred(reference)
        if clip.attributes.get("clipPathUnits") == "objectBoundingBox":
            raise ValueError("a clip in objectBoundingBox units cannot be drawn")
        whole = joined(self._outline(part, view) for part in clip.elements())
        settings = [part.attributes for part in (clip, *clip.elements())]
        if any(part.get("clip-path", "none") != "none" for part in settings):
            raise ValueError("a clip that is itself clipped cannot be drawn")
        if any(part.get("clip-rule") == "evenodd" for part in settings) and whole.parts()[1:]:
            raise ValueError("a clip with holes by clip-rule='evenodd' cannot be drawn")
        whole = whole or rectangle(Box(0, 0, 0, 0))  # an empty clip shows nothing
        return whole.transformed(parse_transform(clip.attributes.get("transform", "")))

    def _outline(self, element: Element, view: Box) -> Path:
        place = parse_transform(element.attributes.get("transform", ""))
        if element.tag == "use":
            place @= translate(*lengths(element.attributes, "x y", view))
            element = self._referred(element.attributes.get("href", ""))
            place @= parse_transform(element.attributes.get("transform", ""))
        if element.tag not in OUTLINES:
            raise ValueError(f"<{element.tag}> cannot serve as an outline")
        return OUTLINES[element.tag](element.attributes, view).transformed(place)

    def _referred(self, reference: str) -> Element:
        match = re.search(r"^(?:url\(\s*['\"]?)?#([^'\")\s]+)", reference.strip())
        if not match or match[1] not in self._ids:
            raise ValueError(f"'{reference}' refers to nothing in this file, or to placeholders")
        return self._ids[match[1]]


def _unconditional(choice: Element) -> bool:
    """Editors put their own data, or HTML, ahead of the plain SVG in a `<switch>`."""
    return choice.tag not in (*_UNSEEN, "foreignObject") and _CONDITIONS.isdisjoint(
        choice.attributes
    )
