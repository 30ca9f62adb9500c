"""A fingerprint of how a drawing looks, by which a reprint knows what has changed."""

import marshal
from hashlib import blake2b

from pnp.drawing.model import Group, Image, Node, Shape, Text

_WITHOUT_SHARING = 2
"""The last version of marshal whose bytes depend on values alone. It is far quicker than repr."""


class Digests:
    def __init__(self) -> None:
        self._known: dict[Node, str] = {}

    def of(self, node: Node) -> str:
        if isinstance(node, Text):
            style = node.font.fingerprint, node.size, node.tracking
            return repr((node.string, node.x, node.y, style, node.colour[:3], node.colour.opacity))
        if node not in self._known:
            self._known[node] = digest(self._contents(node))
        return self._known[node]

    def _contents(self, node: Shape | Image | Group) -> bytes:
        if isinstance(node, Image):
            return node.data
        if isinstance(node, Shape):
            paint = repr((node.fill, node.stroke, node.even_odd)).encode()
            return paint + marshal.dumps(node.path.segments, _WITHOUT_SHARING)
        return f"{[*node.transform]}{node.clip}{''.join(map(self.of, node.children))}".encode()


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
