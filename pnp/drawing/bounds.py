"""Bounding boxes of drawings, cached for each shape and group."""

from pnp.drawing.geometry import Box, box_around
from pnp.drawing.model import Filtered, Group, Image, Node, Shape, Text


def node_bounds(node: Node) -> Box | None:
    """Return a box that holds everything drawn, with some to spare. None if nothing is."""
    if isinstance(node, Text):
        size = node.size
        return Box(node.x - size, node.y - size - size, node.width + 2 * size, size + 2 * size)
    if isinstance(node, Image):
        return Box(0, 0, node.width, node.height)
    if (box := node.bounds) is ...:
        box = _shape_bounds(node) if isinstance(node, Shape) else _group_bounds(node)
        node.bounds = box  # type: ignore[misc]
    return box


def inner_bounds(group: Group) -> Box | None:
    """Return the bounding box of a group's children, before its transform."""
    if group.clip:
        return group.clip.extent()
    boxes = [node_bounds(child) for child in group.children]
    if shown := group.appearance:
        boxes.append(shown.region if isinstance(shown, Filtered) else node_bounds(shown))
    return box_around(boxes)


def _shape_bounds(shape: Shape) -> Box | None:
    stroke = shape.stroke
    spare = max(2, stroke.mitre / 2) * stroke.width if stroke else 0
    if not shape.path:
        return None
    return shape.path.extent().grown(spare) if spare else shape.path.extent()


def _group_bounds(group: Group) -> Box | None:
    inner = inner_bounds(group)
    return group.transform.bounds(inner) if inner else None
