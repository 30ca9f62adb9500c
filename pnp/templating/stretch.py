"""Fits a template that was drawn for one size to a piece of other proportions.

The root's `data-stretch-x` and `data-stretch-y` name the bands of the drawing that give and take.
All else keeps its shape, so a template needs no formulas to serve cards of every size.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pnp.drawing.geometry import IDENTITY, Box, Matrix, Point, translate
from pnp.drawing.paths import Path
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.shapes import OUTLINES, box_of, view_of
from pnp.drawing.svg.values import parse_box, parse_length, parse_numbers, parse_transform
from pnp.templating.stretch_bands import Stretch, stretch_of
from pnp.units import LARGEST_PIECE, Size

Attributes = Mapping[str, str]

_BOXES = ("rect", "image", "svg")
_PATHS = ("path", "line", "polyline", "polygon")
_HOLDERS = ("g", "a", "switch")
_MASKS = ("clip-path", "mask")
_TILT = 0.18
"""The sine of the greatest angle, about 10°, by which a part may be turned and still stretch."""


class Stretcher:
    """Stretches the fillings-in of one template. Parts that they share stay shared."""

    def __init__(self, template: Element) -> None:
        rects = (part for part in template.descendants() if part.tag == "rect")
        self._frames = {f"url(#{rect.attributes.get('id')})": rect.attributes for rect in rects}
        self._elements: dict[tuple[Element, Stretch, Point], Element] = {}
        self._attributes: dict[tuple[int, Stretch, Point], tuple[Attributes, Attributes]] = {}

    def fitted(self, root: Element, scope: Mapping[str, Any]) -> Element:
        """Return a filled-in template in the proportions of the scope's piece, if it asks so."""
        across, down = (root.attributes.get(f"data-stretch-{axis}", "") for axis in "xy")
        if not (across or down):
            return root
        try:
            drawn = view_of(root.attributes)
        except ValueError:
            return root  # the reader explains it
        stretch = stretch_of(across, down, drawn, piece_size(scope) or drawn.size)
        attributes = {**root.attributes, "viewBox": _numbers(stretch.view)}
        return Element(root.tag, attributes, self._children(root, stretch, (0, 0)), root.origin)

    def _children(self, parent: Element, stretch: Stretch, origin: Point) -> tuple[Element, ...]:
        return tuple(self._element(child, stretch, origin) for child in parent.elements())

    def _element(self, element: Element, stretch: Stretch, origin: Point) -> Element:
        """Return an element stretched to the piece.

        `origin` is where the element's parents have moved its coordinates to.
        """
        if (done := self._elements.get(key := (element, stretch, origin))) is None:
            pliant = element.seen() and element.attributes.get("data-stretch") != "none"
            try:
                done = _adjusted(self._stretched(element, stretch, origin)) if pliant else element
            except ValueError:
                done = element  # the reader explains it
            self._elements[key] = done
        return done

    def _stretched(self, element: Element, stretch: Stretch, origin: Point) -> Element:
        tag, attributes = element.tag, element.attributes
        matrix = parse_transform(attributes.get("transform", ""))
        rigid = self._keeps_shape(element, matrix)
        if rigid or matrix.b:
            centre = self._centre(element, stretch.view)
            x, y = matrix.apply(*centre)
            here = x + origin[0], y + origin[1]
            dx, dy = (new - old for new, old in zip(stretch.point(*here), here, strict=True))
            # A tilted part stretches as if it were upright, and turns about its new centre.
            moved = translate(dx, dy) @ matrix @ (IDENTITY if rigid else translate(-dx, -dy))
            attributes = {**attributes, "transform": f"matrix({_numbers(moved)})"}
            origin = here[0] - centre[0], here[1] - centre[1]
        else:
            origin = origin[0] + matrix.e, origin[1] + matrix.f
        if rigid:
            return Element(tag, attributes, element.children, element.origin)
        if tag in _HOLDERS:
            return Element(
                tag, attributes, self._children(element, stretch, origin), element.origin
            )
        # Texts that differ only in their words share their attributes, which the reader counts on.
        if (key := (id(attributes), stretch, origin)) not in self._attributes:
            self._attributes[key] = self._placed(element, attributes, stretch, origin), attributes
        tag = "path" if tag in _PATHS else tag
        return Element(tag, self._attributes[key][0], element.children, element.origin)

    def _keeps_shape(self, element: Element, matrix: Matrix) -> bool:
        a, b, c, d, _, _ = matrix
        upright = abs(b) < _TILT and abs(b + c) + abs(a - d) + abs(a * d - b * c - 1) < 1e-3
        masked = any(element.attributes.get(name, "none") != "none" for name in _MASKS)
        pliant = element.tag in (*_BOXES, *_PATHS, *_HOLDERS) or self._text_box(element)
        return masked or not (upright and a > 0 and pliant)

    def _placed(self, element: Element, own: Attributes, stretch: Stretch, at: Point) -> Attributes:
        def place(x: float, y: float) -> Point:
            x, y = stretch.point(x + at[0], y + at[1])
            return x - at[0], y - at[1]

        def stretched(box: Box) -> Box:
            (left, top), (right, bottom) = place(box.x, box.y), place(box.right, box.bottom)
            return Box(left, top, max(1e-3, right - left), max(1e-3, bottom - top))

        if box := self._text_box(element):
            return {**own, "data-box": _numbers(stretched(box)), **_legible(own, stretch.zoom)}
        if element.tag in _BOXES:
            sides = stretched(box_of(own, stretch.view))._asdict().items()
            given = {"x", "y", *own}
            return {**own, **{name: _numbers([n]) for name, n in sides if name in given}}
        return {**own, "d": _path_data(OUTLINES[element.tag](own, stretch.view), place)}

    def _text_box(self, element: Element) -> Box | None:
        """Return the box of a text, whether pnp's own or the frame of Inkscape's flowed text."""
        if element.tag == "text" and "data-box" in element.attributes:
            return parse_box(element.attributes["data-box"])
        frame = self._frames.get(element.attributes.get("shape-inside", ""))
        return box_of(frame, Box(0, 0, 1, 1)) if frame else None

    def _centre(self, element: Element, view: Box) -> Point:
        """Before its own transform. That of a `<use>` or a line of text is its x and y."""
        own = element.attributes
        points: Iterable[Point]
        if box := self._text_box(element):
            points = [box.centre]
        elif element.tag in OUTLINES:
            points = OUTLINES[element.tag](own, view).points()
        elif element.tag in _HOLDERS:
            points = (
                parse_transform(part.attributes.get("transform", "")).apply(
                    *self._centre(part, view)
                )
                for part in element.elements()
                if part.seen()
            )
        else:
            firsts = {name: value.partition(" ")[0] for name, value in own.items()}
            points = [box_of(firsts, view).centre]
        return Box.around(list(points) or [(0, 0)]).centre


def piece_size(scope: Mapping[str, Any]) -> Size | None:
    """Return the size of the piece that is being drawn. A book's figure may have none."""
    piece = scope.get("piece")
    sides = [piece.get(side) for side in Size._fields] if isinstance(piece, dict) else [None]
    sizes = [side for side in sides if isinstance(side, int | float) and 1 <= side <= LARGEST_PIECE]
    return Size(*sizes) if len(sizes) == 2 else None


def _adjusted(element: Element) -> Element:
    """Apply `data-grow` and `data-adjust`, which change a part alike however it was stretched."""
    if element.attributes.keys().isdisjoint(("data-grow", "data-adjust")):
        return element
    own = dict(element.attributes)
    wider, higher = parse_numbers(own.get("data-grow", "0 0"))
    if "data-box" in own:
        x, y, width, height = parse_box(own["data-box"])
        own["data-box"] = _numbers([x, y, max(1e-3, width + wider), max(1e-3, height + higher)])
    for side, more in (("width", wider), ("height", higher)):
        if more and side in own:
            own[side] = _numbers([max(1e-3, parse_length(own[side]) + more)])
    own["transform"] = f"{own.get('data-adjust', '')} {own.get('transform', '')}".strip()
    return Element(element.tag, own, element.children, element.origin)


def _legible(text: Attributes, zoom: float) -> Attributes:
    """Return a text's attributes with its type no smaller than its least size.

    `data-min-size` holds on paper, so on a small piece the type is larger than it was drawn.
    """
    if "data-min-size" not in text or "font-size" not in text:
        return {}
    size = parse_length(text["font-size"])
    least = parse_length(text["data-min-size"], size, size) / zoom
    return {"data-min-size": _numbers([least]), "font-size": _numbers([max(size, least)])}


def _path_data(path: Path, place: Callable[[float, float], Point]) -> str:
    return " ".join(
        verb + _numbers(n for point in zip(at[::2], at[1::2], strict=True) for n in place(*point))
        for verb, at in path.segments()
    )


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.5f}" for value in values)
