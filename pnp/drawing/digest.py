"""A fingerprint of how a drawing looks, by which a reprint knows what has changed."""

import marshal
from hashlib import blake2b
from typing import Any

from pnp.drawing.model import Image, Node, Shape, Text

_WITHOUT_SHARING = 2
"""The last version of marshal whose bytes depend on values alone. It is far quicker than repr."""


class Digests:
    def __init__(self) -> None:
        self._known: dict[Node, str] = {}

    def of(self, node: Node) -> str:
        if node not in self._known:
            self._known[node] = digest(marshal.dumps(self._contents(node), _WITHOUT_SHARING))
        return self._known[node]

    def _contents(self, node: Node) -> Any:
        match node:
            case Text():
                style = node.font.fingerprint, node.size, node.tracking, node.colour.opacity
                return node.string, node.x, node.y, style, node.colour[:3]
            case Image():
                return node.data
            case Shape():
                paint = node.gradient or node.fill
                return repr((paint, node.stroke, node.even_odd)), node.path.segments
        # Text is seldom shared, so it is not worth remembering.
        parts = [self._contents(n) if isinstance(n, Text) else self.of(n) for n in node.children]
        return [*node.transform], node.clip and node.clip.segments, parts


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
