"""Puts markers, such as arrowheads, on the corners and ends of a path."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import atan2, degrees

from pnp.drawing.bounds import node_bounds
from pnp.drawing.geometry import IDENTITY, Box, Point, rotate, scale, translate
from pnp.drawing.model import Group
from pnp.drawing.paths import Path, Segment, rectangle
from pnp.drawing.svg.context import NOTHING, Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.object_boxes import path_box
from pnp.drawing.svg.path_data import parse_commands
from pnp.drawing.svg.references import MissingError
from pnp.drawing.svg.shapes import viewport
from pnp.drawing.svg.stand_ins import as_context
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.values import parse_angle, parse_box, parse_length

_MARKED = ("path", "line", "polyline", "polygon")


@dataclass(slots=True)
class _Vertex:
    """A point, and the directions in degrees in which the path arrives and leaves."""

    point: Point
    arriving: float | None = None
    leaving: float | None = None

    @property
    def direction(self) -> float:
        if self.arriving is None or self.leaving is None:
            return self.arriving or self.leaving or 0
        halfway = (self.arriving + self.leaving) / 2
        return halfway + 180 * (not -180 < self.arriving - self.leaving <= 180)


def has_markers(element: Element, style: Style) -> bool:
    unmarked = style.marker_start == style.marker_mid == style.marker_end == "none"
    return not unmarked and element.tag in _MARKED


def markers_on(element: Element, path: Path, style: Style, view: Box, context: Context) -> Group:
    if element.tag == "path":
        vertices = _vertices(parse_commands(element.attributes["d"]))
    else:
        vertices = _vertices([[segment] for segment in path.segments()])
    places = vertices[:1], vertices[1:-1], vertices[-1:]

    def draw(inner: Style) -> Group:
        placed: list[Group] = []
        for n, reference in enumerate((style.marker_start, style.marker_mid, style.marker_end)):
            if reference != "none":
                try:
                    marker = context.references.of_kind(reference, "marker")
                    placed += _placed(marker, places[n], n == 0, inner, view, context)
                except MissingError as error:
                    context.passed_over(error)
        return Group(tuple(placed))

    group = as_context(draw, style, path_box(path), view, context)
    context.boxes.fix(group, None)
    return group


def _placed(
    marker: Element, at: list[_Vertex], start: bool, style: Style, view: Box, context: Context
) -> Iterator[Group]:
    attributes, drawn = marker.attributes, None
    orient = attributes.get("orient", "0").strip()
    size = 1 if attributes.get("markerUnits") == "userSpaceOnUse" else style.stroke_width
    for vertex in at if size else ():
        with context.entering(marker):  # each time, since each counts towards the limit
            contents = context.contents(marker, style, view)
        drawn = drawn or _fitted(marker, contents, view)
        if orient.startswith("auto"):
            turn = vertex.direction + 180 * (start and orient == "auto-start-reverse")
        else:
            turn = parse_angle(orient)
        yield Group((drawn,), translate(*vertex.point) @ rotate(turn) @ scale(size))


def _fitted(marker: Element, contents: Group, view: Box) -> Group:
    """Return a marker's drawing with its reference point at the origin."""
    given = {"markerWidth": "3", "markerHeight": "3", "refX": "0", "refY": "0", **marker.attributes}
    width, x = (parse_length(given[name], view.width) for name in ("markerWidth", "refX"))
    height, y = (parse_length(given[name], view.height) for name in ("markerHeight", "refY"))
    if min(width, height) <= 0:
        return NOTHING
    frame = Box(0, 0, width, height)
    fit = viewport(frame, parse_box(given["viewBox"]), given) if "viewBox" in given else IDENTITY
    shown, (x, y) = Group((contents,), fit), fit.apply(x, y)
    free = given.get("overflow") in ("visible", "auto") or frame.holds(node_bounds(shown) or frame)
    return Group((shown,), translate(-x, -y), None if free else rectangle(frame))


def _vertices(commands: list[list[Segment]]) -> list[_Vertex]:
    vertices: list[_Vertex] = []
    first = _Vertex((0, 0))
    for command in commands:
        verb, points = command[0][0], list(Path.of(command).points()) or [first.point]
        if verb == "M":
            vertices.append(first := _Vertex(points[0]))
            continue
        last = vertices[-1]
        distinct = [last.point]
        distinct += (point for point in points if point != distinct[-1])
        if len(distinct) > 1:
            last.leaving, arriving = _heading(*distinct[:2]), _heading(*distinct[-2:])
        else:
            last.leaving = arriving = (last.arriving if last.leaving is None else last.leaving) or 0
        if verb == "Z":
            first.arriving = arriving
        vertices.append(_Vertex(points[-1], arriving, first.leaving if verb == "Z" else None))
    return vertices


def _heading(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))
