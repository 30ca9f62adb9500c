"""Cuts a drawing to a `<clipPath>`: by one outline where that will do, or else by a mask."""

from collections.abc import Iterator
from typing import NamedTuple

from pnp.drawing.colours import WHITE
from pnp.drawing.geometry import IDENTITY, Box, Matrix, translate, unit_square_to
from pnp.drawing.model import Group, Node, Shape, Text
from pnp.drawing.overlaps import merged
from pnp.drawing.paths import Path, joined, rectangle
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.object_boxes import path_box
from pnp.drawing.svg.references import MissingError, References
from pnp.drawing.svg.shapes import OUTLINES, lengths
from pnp.drawing.svg.style import Style, inherit
from pnp.drawing.svg.transforms import transform_of

_MOST_MERGED = 200
"""Segments. Merging more would be slow, so they become a mask."""
_NO_AREA = Box(0, 0, 0, 0)


class _Area(NamedTuple):
    outline: Path
    even_odd: bool
    part: Element
    """The child of the `<clipPath>` that it comes from."""


def clipped(node: Node, reference: str, view: Box, context: Context) -> Node:
    """Return a node cut to the `<clipPath>` that a reference names."""
    if not reference.startswith("url("):
        from pnp.drawing.svg.clip_shapes import clipped_to_shape

        return clipped_to_shape(node, reference, view, context)
    clip = context.references.of_kind(reference, "clipPath")
    place = transform_of(clip.attributes, view, lambda: None)
    if clip.attributes.get("clipPathUnits") == "objectBoundingBox":
        place @= unit_square_to(context.boxes.of(node) or _NO_AREA)
    with context.entering(clip):
        areas = list(_areas(clip, view, context))
        size = sum(len(area.outline.verbs) for area in areas)
        if any(_clip_of(a.part) for a in areas) or (len(areas) > 1 and size > _MOST_MERGED):
            whites = tuple(_in_white(area, view, context) for area in areas)
            cut = Group((node,), mask=Group(whites, place))
        else:
            lone = len(areas) == 1
            outline = areas[0].outline if lone else merged(area[:2] for area in areas)
            outline = outline.transformed(place) if outline else rectangle(_NO_AREA)
            cut = Group((node,), clip=outline, clip_even_odd=lone and areas[0].even_odd)
        return _clipped_again(cut, clip, view, context)


def _clip_of(element: Element) -> str:
    reference = element.attributes.get("clip-path", "none")
    return "" if reference == "none" else reference


def _clipped_again(node: Node, element: Element, view: Box, context: Context) -> Node:
    try:
        return clipped(node, _clip_of(element), view, context) if _clip_of(element) else node
    except MissingError as error:
        context.passed_over(error)
        return node


def _in_white(area: _Area, view: Box, context: Context) -> Node:
    """Return an area as part of a mask. A clip of its own is within its transform."""
    place = transform_of(area.part.attributes, view, lambda: path_box(area.outline))
    shape = Shape(area.outline.transformed(place.inverse() or IDENTITY), WHITE, None, area.even_odd)
    return Group((_clipped_again(shape, area.part, view, context),), place)


def _areas(clip: Element, view: Box, context: Context) -> Iterator[_Area]:
    for part in filter(Element.seen, clip.elements()):
        shape = _shape(part, context.references)
        settings = {**clip.attributes, **part.attributes, **shape.attributes}
        if shape.tag != "text" and shape.tag not in OUTLINES:
            context.passed_over(f"a <{shape.tag}> in a clip counts for nothing")
        elif shape.seen() and settings.get("visibility", "visible") == "visible":
            if shape.tag == "text":
                style = inherit(Style(in_picture=not context.strict), clip.attributes, [])
                inked = list(_inked(context.node(part, style, view), IDENTITY))
                yield _Area(joined(path for path, is_line in inked if not is_line), False, part)
                yield from (_Area(path, False, part) for path, is_line in inked if is_line)
            else:
                outline = outline_of(part, context.references, view)
                yield _Area(outline, settings.get("clip-rule") == "evenodd", part)


def _inked(node: Node, matrix: Matrix) -> Iterator[tuple[Path, bool]]:
    """Yield the outlines of a text, and whether each is a line that may cross its letters."""
    if isinstance(node, Text):
        yield node.outline().transformed(matrix), False
    elif isinstance(node, Shape) and node.fill:
        yield node.path.transformed(matrix), True
    elif isinstance(node, Group):
        for child in node.children:
            yield from _inked(child, matrix @ node.transform)


def outline_of(element: Element, references: References, view: Box) -> Path:
    """Return the outline of a shape, or of a `<use>` of one."""
    shape = _shape(element, references)
    if shape.tag not in OUTLINES:
        raise ValueError(f"<{shape.tag}> cannot serve as an outline")
    path = OUTLINES[shape.tag](shape.attributes, view)
    path = path.transformed(transform_of(shape.attributes, view, lambda: path_box(path)))
    if shape is element:
        return path
    place = transform_of(element.attributes, view, lambda: path_box(path))
    return path.transformed(place @ translate(*lengths(element.attributes, "x y", view)))


def _shape(element: Element, references: References) -> Element:
    return references[element.attributes.get("href", "")] if element.tag == "use" else element
