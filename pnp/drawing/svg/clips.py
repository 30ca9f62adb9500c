"""Turns a `<clipPath>` into the one outline, filled by the nonzero rule, that the writers take."""

from itertools import pairwise

from pnp.drawing.geometry import Box, Point, translate
from pnp.drawing.paths import Path, joined, polygon, rectangle
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.references import References
from pnp.drawing.svg.shapes import OUTLINES, lengths
from pnp.drawing.svg.values import parse_transform

_STEPS = 32
"""Straight lines to a curve, where shapes must be merged."""


def clip_of(clip: Element, references: References, view: Box) -> Path:
    if clip.attributes.get("clipPathUnits") == "objectBoundingBox":
        raise ValueError("a clip in objectBoundingBox units cannot be drawn")
    areas = []
    for part in clip.elements():
        shape = _shape(part, references)
        settings = {**clip.attributes, **part.attributes, **shape.attributes}
        if settings.get("clip-path", "none") != "none":
            raise ValueError("a clip that is itself clipped cannot be drawn")
        if part.seen() and settings.get("visibility", "visible") == "visible":
            areas.append((outline_of(part, references, view), settings.get("clip-rule")))
    plain = len(areas) == 1 and areas[0][1] != "evenodd"
    whole = areas[0][0] if plain else _merged(areas)
    whole = whole or rectangle(Box(0, 0, 0, 0))  # an empty clip shows nothing
    return whole.transformed(parse_transform(clip.attributes.get("transform", "")))


def outline_of(element: Element, references: References, view: Box) -> Path:
    """Of a shape, or of a `<use>` of one."""
    shape = _shape(element, references)
    if shape.tag not in OUTLINES:
        raise ValueError(f"<{shape.tag}> cannot serve as an outline")
    place = parse_transform(element.attributes.get("transform", ""))
    if shape is not element:
        place @= translate(*lengths(element.attributes, "x y", view))
        place @= parse_transform(shape.attributes.get("transform", ""))
    return OUTLINES[shape.tag](shape.attributes, view).transformed(place)


def _shape(element: Element, references: References) -> Element:
    return references[element.attributes.get("href", "")] if element.tag == "use" else element


def _merged(areas: list[tuple[Path, str | None]]) -> Path:
    """The union of outlines, each filled by its own rule."""
    import shapely

    inside = []
    for outline, rule in areas:
        runs = (part.flattened(_STEPS) for part in outline.parts())
        rings = [[*points, points[0]] for points in runs if len(points) > 2]
        edges = shapely.union_all([shapely.LineString(ring) for ring in rings])
        for face in shapely.get_parts(shapely.polygonize([edges])):
            point = face.point_on_surface()
            turns = sum(_winding(ring, point.x, point.y) for ring in rings)
            if turns % 2 if rule == "evenodd" else turns:
                inside.append(face)
    whole = shapely.orient_polygons(shapely.union_all(inside))
    borders = shapely.get_rings(shapely.get_parts(whole))
    return joined(polygon(border.coords[:-1]) for border in borders)


def _winding(ring: list[Point], x: float, y: float) -> int:
    """How many times a ring goes round a point."""
    return sum(
        1 if y2 > y1 else -1
        for (x1, y1), (x2, y2) in pairwise(ring)
        if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1)
    )
