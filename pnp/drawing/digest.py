"""A fingerprint of how a drawing looks, by which a reprint knows what has changed."""

import marshal
from array import array
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from pnp.drawing.geometry import IDENTITY
from pnp.drawing.model import Filtered, Gradient, Group, Node, Shape, Stroke, Text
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
        if known := self._digests.get(node):
            return known
        if isinstance(node, Group):
            contents = self._group(node)
        elif isinstance(node, Shape):
            contents = self._paints_of(node), coarse_path(node.path)
        elif isinstance(node, Text):
            contents = _text(node)
        else:
            return node.fingerprint
        found = self._digests[node] = digest(marshal.dumps(contents, _WITHOUT_SHARING))
        return found

    def _group(self, group: Group) -> Any:
        # Text is seldom shared, so it is not worth remembering.
        parts = [_text(n) if type(n) is Text else self.of(n) for n in group.children]
        place = _UNMOVED if group.transform is IDENTITY else coarse(group.transform)
        usual = place, coarse_path(group.clip), parts
        rare = group.clip_even_odd, group.opacity, group.mask, group.blend, group.appearance
        return usual if rare == _PLAIN_GROUP else (*usual, self._value(rare))

    def _paints_of(self, shape: Shape) -> Any:
        paints = shape.gradient or shape.pattern or shape.fill, shape.stroke, shape.even_odd
        if (known := self._paints.get(paints)) is None:
            known = self._paints[paints] = self._value(paints)
        return known

    def _value(self, value: Any) -> Any:
        """Return a paint, a filter or any part of one as plain data."""
        if value is None or isinstance(value, str):
            return value
        if isinstance(value, (int, float)):
            return _coarse_number(value)
        if isinstance(value, Node):
            return self.of(value)
        if isinstance(value, Filtered):
            value = value.source, value.steps, value.region
        if (count := _FIRST_FIELDS.get(type(value))) and value[count:] == type(value)(
            *value[:count]
        )[count:]:
            value = value[:count]
        return list(map(self._value, value)) if isinstance(value, tuple) else value


def _text(text: Text) -> Any:
    lengths = coarse((text.x, text.y, text.size, text.tracking, text.colour.opacity))
    usual = text.string, lengths, text.font.fingerprint, text.colour[:3]
    return (*usual, text.settings) if text.settings else usual


@lru_cache(maxsize=1024)
def _coarse_number(number: float) -> bytes:
    return coarse([number])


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
