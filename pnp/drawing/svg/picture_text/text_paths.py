"""Takes a text's fragments from their line to the page: straight, or along a `<textPath>`."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from pnp.drawing.geometry import IDENTITY, Box, Matrix, Point, rotate, translate
from pnp.drawing.svg.clips import outline_of
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.picture_text.fragments import Fragment
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.svg.values import parse_length, parse_path
from pnp.drawing.svg.vertical_text import QUARTER_TURN
from pnp.drawing.text_curve import Curve


def follow_paths(fragments: Sequence[Fragment], view: Box, context: Context) -> None:
    """Give each fragment its transform."""
    end: Point | None = None
    for path, alike in groupby(fragments, lambda fragment: fragment.span.path):
        if path:
            end = _along(path, list(alike), view, context)
        else:
            _straight(list(alike), end)


def _straight(fragments: Sequence[Fragment], start: Point | None) -> None:
    """Text that follows a path, with no place of its own, goes on from the `start` at its end."""
    first = fragments[0]
    if start:
        x, y = (start[1], -start[0]) if first.span.vertical else start
        right, down = x - first.x, y - first.y
        for fragment in takewhile(lambda fragment: not fragment.starts_chunk, fragments):
            fragment.x, fragment.y = fragment.x + right, fragment.y + down
    line = QUARTER_TURN if first.span.vertical else IDENTITY
    for fragment in fragments:
        fragment.transform = line @ translate(fragment.x, fragment.y) @ _own(fragment)


def _along(path: Span, fragments: Sequence[Fragment], view: Box, context: Context) -> Point | None:
    """Put the middle of each letter on a path, and return the path's end."""
    try:
        curve, offset = _curve_and_offset(path, view, context)
    except ValueError as error:
        context.passed_over(error)
        for fragment in fragments:
            fragment.transform = None
        return None
    for fragment in fragments:
        middle = offset + fragment.x + fragment.width / 2
        start = translate(-fragment.width / 2, fragment.y) @ _own(fragment)
        fragment.transform = curve.frame(middle) @ start if 0 <= middle <= curve.length else None
    if any(run.string.strip() for f in fragments if not f.transform for run in f.runs):
        words = "".join(run.string for fragment in fragments for run in fragment.runs).strip()
        context.warn(f"has the text '{words[:40]}', which runs off its path and is cut short")
    return curve.point(curve.length)


def _curve_and_offset(path: Span, view: Box, context: Context) -> tuple[Curve, float]:
    own, stated = path.element.attributes, 0.0
    if "path" in own:
        outline = parse_path(own["path"])
    else:
        shape = context.references[own.get("href", "")]
        outline = outline_of(shape, context.references, view)
        stated = parse_length(shape.attributes.get("pathLength", "0"))
    curve = Curve(outline, backwards=own.get("side") == "right")
    whole = stated if stated > 0 else curve.length
    offset = parse_length(own.get("startOffset", "0"), whole, path.look.size)
    return curve, offset * curve.length / whole


def _own(fragment: Fragment) -> Matrix:
    return rotate(fragment.places.get("rotate", 0)) @ Matrix(a=fragment.stretch)
