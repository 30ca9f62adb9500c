"""Draws a tree of SVG elements. What cannot be drawn becomes a flaw, never a silent gap."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from pnp.drawing.geometry import IDENTITY, Box, translate
from pnp.drawing.model import Art, Flaw, Gradient, Group, Node, Shape, Stroke
from pnp.drawing.paths import Path, rectangle
from pnp.drawing.svg.clips import clip_of, outline_of
from pnp.drawing.svg.elements import MAX_DEPTH, MAX_ELEMENTS, Element
from pnp.drawing.svg.gradients import fill_gradient, flattened
from pnp.drawing.svg.lettering import Type, outlined, set_in_box, set_on_lines
from pnp.drawing.svg.references import References
from pnp.drawing.svg.shapes import OUTLINES, box_of, lengths, picture_box, view_of, viewport
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.unsupported import unsupported
from pnp.drawing.svg.values import parse_box, parse_transform
from pnp.errors import InputError

SOURCE = "data-source"
"""The attribute that names the table column from which an element was filled in."""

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
        self._references = References(root)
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
        if not element.seen():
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
            # It holds on to the attributes, so that their id is not used again.
            known = self._styles[key] = inherit(parent, attributes), attributes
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
            return self._nested(element, style, view)
        if tag == "use":
            return self._use(element, style, view)
        if style.visibility != "visible":
            return _NOTHING
        if tag in OUTLINES or tag == "text":
            return self._painted(element, style, view)
        if tag == "image":
            return self._image(element, style, view)
        raise ValueError("this element cannot be drawn")

    def _children(self, element: Element, style: Style, view: Box) -> Group:
        nodes = [self._node(child, style, view) for child in element.elements()]
        return Group(tuple(node for node in nodes if node is not _NOTHING))

    def _nested(self, element: Element, style: Style, view: Box) -> Group:
        attributes = element.attributes
        box = box_of({"width": "100%", "height": "100%", **attributes}, view)
        own = view_of(attributes) if "viewBox" in attributes else Box.of(box.size)
        if min(*box.size, *own.size) <= 0:
            return _NOTHING
        shown = Group((self._children(element, style, own),), viewport(box, own, attributes))
        spills = attributes.get("overflow") in ("visible", "auto")
        return shown if spills else Group((shown,), clip=rectangle(box))

    def _use(self, element: Element, style: Style, view: Box) -> Group:
        """A template hands over what it has filled in as the children, in place of an `href`."""
        href = element.attributes.get("href")
        targets = element.elements() if href is None else [self._references[href]]
        nodes = (self._node(_instance(target, element), style, view) for target in targets)
        return Group(tuple(nodes), translate(*lengths(element.attributes, "x y", view)))

    def _painted(self, element: Element, style: Style, view: Box) -> Node:
        flat, dulled = flattened(style, self._references)
        if element.tag == "text":
            node: Node = self._text(element, flat, view)
        else:
            path = OUTLINES[element.tag](element.attributes, view)
            gradient = None
            if "fill" in dulled and (
                gradient := fill_gradient(style, path, view, self._references)
            ):
                dulled.remove("fill")
            if element.tag == "line":  # which has no inside
                dulled.discard("fill")
            node = _shape(path, flat, gradient)
        if not dulled:
            return node
        fault = "has a gradient that repeats, or is on a line or on text. It prints as one colour."
        return Group((node,), flaws=(Flaw(f"{self._name} {fault}", fatal=False),))

    def _text(self, element: Element, style: Style, view: Box) -> Group:
        attributes = element.attributes
        if "data-box" in attributes:
            text = set_in_box(element, style, parse_box(attributes["data-box"]), self._supplies)
        elif attributes.get("shape-inside", "none") != "none":
            frame = outline_of(self._references[attributes["shape-inside"]], self._references, view)
            text = set_in_box(element, style, Box.around(frame.points()), self._supplies)
        else:
            text = set_on_lines(element, style, view, self._supplies)
        stroke = _stroke(style)
        return outlined(text, stroke, style.stroke_behind) if stroke else text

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

    def _clip(self, reference: str, view: Box) -> Path | None:
        if reference == "none":
            return None
        return clip_of(self._references[reference], self._references, view)


def _shape(path: Path, style: Style, gradient: Gradient | None) -> Node:
    fill, stroke = style.paint(style.fill, style.fill_opacity), _stroke(style)
    shape = Shape(path, fill, stroke, style.fill_rule == "evenodd", gradient if fill else None)
    # In PDF, a fill does not show through the stroke of the same shape.
    if fill and stroke and (style.stroke_behind or stroke.colour.opacity < style.opacity):
        inside, edge = replace(shape, stroke=None), Shape(path, None, stroke)
        return Group((edge, inside) if style.stroke_behind else (inside, edge))
    return shape


def _stroke(style: Style) -> Stroke | None:
    colour = style.paint(style.stroke, style.stroke_opacity)
    if not colour or not style.stroke_width:
        return None
    ends = style.stroke_linecap, style.stroke_linejoin
    dash, mitre = style.stroke_dasharray, style.stroke_miterlimit
    return Stroke(colour, style.stroke_width, *ends, dash, mitre)


def _instance(target: Element, use: Element) -> Element:
    """A `<symbol>` or `<svg>` is shown as an `<svg>` of the size that the `<use>` asks for."""
    if target.tag not in ("symbol", "svg"):
        return target
    size = {side: use.attributes[side] for side in ("width", "height") if side in use.attributes}
    return Element("svg", {**target.attributes, **size, "display": "inline"}, target.children)


def _unconditional(choice: Element) -> bool:
    """Editors put their own data, or HTML, ahead of the plain SVG in a `<switch>`."""
    plain = choice.seen() and choice.tag != "foreignObject"
    return plain and _CONDITIONS.isdisjoint(choice.attributes)
