"""A fingerprint of how a drawing looks, by which a reprint knows what has changed."""

import marshal
from array import array
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from pnp.drawing.geometry import IDENTITY
from pnp.drawing.model import Filtered, Gradient, Group, Image, Node, Shape, Stroke, Text
from pnp.drawing.paths import Path

_WITHOUT_SHARING = 2
"""The last version of marshal whose bytes depend on values alone. It is far quicker than repr."""

_OFF_ZERO = 0.123457
"""An arbitrary offset, added before rounding, since floats near zero keep tiny errors."""

_PLAIN_GROUP = (False, 1, None, None, None)
_FIRST_FIELDS: dict[type, int] = {Gradient: 3, Stroke: 6}
"""Later fields count only when they are set, so that digests in stored manifests still match."""


class Digests:
    """Computes the digests of nodes, and caches them."""

    def __init__(self) -> None:
        self._digests: dict[Node, str] = {}
        self._paints: dict[object, Any] = {}

    def of(self, node: Node) -> str:
        if isinstance(node, Image):
            return node.fingerprint
        if node not in self._digests:
            self._digests[node] = digest(marshal.dumps(self._contents(node), _WITHOUT_SHARING))
        return self._digests[node]

    def _contents(self, node: Text | Group | Shape) -> Any:
        match node:
            case Text(colour=colour):
                lengths = coarse((node.x, node.y, node.size, node.tracking, colour.opacity))
                usual: Any = node.string, lengths, node.font.fingerprint, colour[:3]
                return (*usual, node.settings) if node.settings else usual
            case Group():
                # Text is seldom shared, so it is not worth remembering.
                parts = [
                    self._contents(n) if isinstance(n, Text) else self.of(n) for n in node.children
                ]
                place = _UNMOVED if node.transform is IDENTITY else coarse(node.transform)
                usual = place, coarse_path(node.clip), parts
                rare = node.clip_even_odd, node.opacity, node.mask, node.blend, node.appearance
                return usual if rare == _PLAIN_GROUP else (*usual, self._value(rare))
            case Shape():
                paints = node.paint or node.fill, node.stroke, node.even_odd
                if (cached := self._paints.get(paints)) is None:
                    cached = self._paints[paints] = self._value(paints)
                return cached, coarse_path(node.path)

    def _value(self, value: Any) -> Any:
        """Return a paint, a filter or any part of one as plain data."""
        if isinstance(value, Node):
            return self.of(value)
        if isinstance(value, Filtered):
            value = value.source, value.steps, value.region
        if (count := _FIRST_FIELDS.get(type(value))) and value[count:] == type(value)(
            *value[:count]
        )[count:]:
            value = value[:count]
        if isinstance(value, tuple):
            return [self._value(part) for part in value]
        return coarse([value]) if isinstance(value, int | float) else value


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def coarse(numbers: Sequence[float]) -> bytes:
    """Return numbers as bytes, rounded to about seven digits.

    The last few digits differ between machines and versions of Python.
    """
    return array("f", [number + _OFF_ZERO for number in numbers]).tobytes()


def coarse_path(path: Path | None) -> bytes:
    return path.verbs.encode() + coarse(path.numbers) if path else b""


_UNMOVED = coarse(IDENTITY)
