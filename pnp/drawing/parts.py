"""Walks the drawings within a node: its children, and those in masks, patterns and filters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from pnp.drawing.geometry import Matrix
from pnp.drawing.model import Filtered, FilterStep, Group, Node, Pattern, Shape


def parts_of(node: Node) -> Iterator[tuple[Node, Matrix]]:
    """Yield each drawing directly within a node, with its transform to the node's parent."""
    if isinstance(node, Group):
        shown = node.appearance
        inner = [shown.source, *_pictures(shown.steps)] if isinstance(shown, Filtered) else [shown]
        yield from ((part, node.transform) for part in (*node.children, node.mask, *inner) if part)
    elif isinstance(node, Shape):
        for paint in (node.pattern, node.stroke and node.stroke.paint):
            if isinstance(paint, Pattern):
                yield paint.tile, paint.place


def drawings_in(node: Node) -> Sequence[Node]:
    """Return the drawings that `parts_of` yields, without their transforms."""
    if isinstance(node, Group):
        if not (node.mask or node.appearance):
            return node.children
    elif not isinstance(node, Shape) or not (node.pattern or (node.stroke and node.stroke.paint)):
        return ()
    return [part for part, _ in parts_of(node)]


def with_parts(node: Node, redraw: Callable[[Node], Node]) -> Node:
    """Return a node with each of its parts redrawn. `redraw` must give a group for a group."""
    if isinstance(node, Shape):
        stroke, pattern = node.stroke, node.pattern
        if stroke and isinstance(stroke.paint, Pattern):
            stroke = stroke._replace(paint=stroke.paint._replace(tile=redraw(stroke.paint.tile)))
        pattern = pattern and pattern._replace(tile=redraw(pattern.tile))
        return replace(node, stroke=stroke, pattern=pattern)
    if not isinstance(node, Group):
        return node
    shown = node.appearance
    if isinstance(shown, Filtered):
        shown = replace(shown, source=redraw(shown.source), steps=_steps(shown.steps, redraw))
    elif shown:
        shown = cast(Group, redraw(shown))
    mask = node.mask and cast(Group, redraw(node.mask))
    return replace(node, children=tuple(map(redraw, node.children)), mask=mask, appearance=shown)


def _pictures(steps: tuple[FilterStep, ...]) -> list[Node]:
    return [step.picture for step in steps if step.picture]


def _steps(steps: tuple[FilterStep, ...], redraw: Callable[[Node], Node]) -> tuple[FilterStep, ...]:
    return tuple(step._replace(picture=step.picture and redraw(step.picture)) for step in steps)
