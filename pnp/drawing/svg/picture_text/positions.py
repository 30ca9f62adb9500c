"""Moves a text's fragments by `dx` and `dy`, `textLength`, `x` and `y`, and `text-anchor`."""

from collections.abc import Sequence
from itertools import takewhile

from pnp.drawing.svg.picture_text.fragments import Fragment
from pnp.drawing.svg.picture_text.spans import Span
from pnp.drawing.text import ALIGN_SHARE


def position(fragments: Sequence[Fragment]) -> None:
    order = {fragment: fragment.x for fragment in fragments}
    _move_relatively(fragments)
    _fit_lengths(fragments, order)
    _move_absolutely(fragments)
    for chunk in _chunks(fragments):
        _anchor(chunk)


def _move_relatively(fragments: Sequence[Fragment]) -> None:
    dx = dy = 0.0
    for fragment in fragments:
        places = fragment.places
        dx = places.get("dx", 0) + (0 if "x" in places else dx)
        dy = places.get("dy", 0) + (0 if "y" in places else dy)
        fragment.x, fragment.y = fragment.x + dx, dy + fragment.span.shift


def _move_absolutely(fragments: Sequence[Fragment]) -> None:
    right = down = 0.0
    for fragment in fragments:
        places = fragment.places
        if "x" in places:
            right = places["x"] + places.get("dx", 0) - fragment.x
        down = places.get("y", down)
        fragment.x, fragment.y = fragment.x + right, fragment.y + down


def _fit_lengths(fragments: Sequence[Fragment], order: dict[Fragment, float]) -> None:
    """Fit each span that has a `textLength`, the innermost first. It then moves as a whole."""
    held: dict[Span, list[Fragment]] = {}
    for fragment in fragments:
        for span in fragment.span.lineage:
            if span.length:
                held.setdefault(span, []).append(fragment)
    fitted: dict[Fragment, Span] = {}
    for span in sorted(held, key=lambda span: -len(span.lineage)):
        own, length = held[span], span.length
        left, right = _extent(own)
        if left == right:
            continue
        if span.stretches:
            _stretch(own, left, length / (right - left))
            gained = length - (right - left)
        else:
            wholes: dict[Fragment | Span, list[Fragment]] = {}
            for fragment in sorted(own, key=order.__getitem__):
                wholes.setdefault(fitted.get(fragment, fragment), []).append(fragment)
            gained = _spread(list(wholes.values()), length - (right - left))
        fitted |= dict.fromkeys(own, span)
        later = fragments[fragments.index(own[-1]) + 1 :]
        for fragment in takewhile(lambda fragment: not fragment.starts_chunk, later):
            fragment.x += gained


def _stretch(fragments: Sequence[Fragment], left: float, factor: float) -> None:
    for fragment in fragments:
        fragment.x = left + (fragment.x - left) * factor
        fragment.width *= factor
        fragment.stretch *= factor


def _spread(wholes: Sequence[Sequence[Fragment]], spare: float) -> float:
    """Share out room between letters. Return how far that moves what follows, after a like gap."""
    gap = spare / (len(wholes) - 1) if len(wholes) > 1 else 0
    for n, whole in enumerate(wholes):
        for fragment in whole:
            fragment.x += gap * n
    return gap * len(wholes)


def _chunks(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    """Return the stretches that are anchored. What just follows a path is in none."""
    chunks: list[list[Fragment]] = []
    for fragment in fragments:
        if fragment.starts_chunk:
            chunks.append([fragment])
        elif fragment.span.path is chunks[-1][0].span.path:
            chunks[-1].append(fragment)
    return chunks


def _anchor(chunk: Sequence[Fragment]) -> None:
    look, (left, right) = chunk[0].span.look, _extent(chunk)
    share = 1 - ALIGN_SHARE[look.align] if look.right_to_left else ALIGN_SHARE[look.align]
    shift = chunk[0].x - left - (right - left) * share
    for fragment in chunk:
        fragment.x += shift


def _extent(fragments: Sequence[Fragment]) -> tuple[float, float]:
    return min(f.x for f in fragments), max(f.x + f.width for f in fragments)
