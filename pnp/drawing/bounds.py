"""How far a drawing may reach."""

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Image, Node, Shape, Text


def reach(node: Node) -> Box | None:
    """A box that holds everything drawn, with some to spare. None if nothing is."""
    match node:
        case Shape(path=path, stroke=stroke):
            spare = max(2, stroke.mitre / 2) * stroke.width if stroke else 0
            return Box.around(path.points()).grown(spare) if path else None
        case Text():
            return Box(node.x, node.y - node.size, node.width, node.size).grown(node.size)
        case Image():
            return Box(0, 0, node.width, node.height)
        case Group():
            inner = inner_reach(node)
            return node.transform.bounds(inner) if inner else None


def inner_reach(group: Group) -> Box | None:
    """The reach of a group's children, before its transform."""
    if group.clip:
        return Box.around(group.clip.points())
    corners = [corner for box in map(reach, group.children) if box for corner in box.corners]
    return Box.around(corners) if corners else None
