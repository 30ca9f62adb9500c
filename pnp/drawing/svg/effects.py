"""Applies an element's filter, clip, mask, opacity and blend mode, in that order."""

from collections.abc import Callable
from typing import cast, get_args

from pnp.drawing.geometry import Box
from pnp.drawing.model import Blend, Group, Node
from pnp.drawing.svg.clips import clipped
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.references import MissingError
from pnp.drawing.svg.shapes import Attributes
from pnp.drawing.svg.style import Style

EFFECTS = frozenset(["filter", "clip-path", "mask", "mix-blend-mode", "isolation"])
DODGE_AND_BURN = ("color-dodge", "color-burn")


def with_effects(
    node: Node, attributes: Attributes, style: Style, view: Box, context: Context
) -> Node:
    """Return a node with its filter, clip and mask."""

    def filtered(reference: str) -> Node:
        from pnp.drawing.svg.filters import filtered

        return filtered(
            node, reference, "skew" in attributes.get("transform", ""), style, view, context
        )

    def masked(reference: str) -> Node:
        from pnp.drawing.svg.masks import masked

        return masked(node, reference, style, view, context)

    steps: dict[str, Callable[[str], Node]] = {
        "filter": filtered,
        "clip-path": lambda reference: clipped(node, reference, view, context),
        "mask": masked,
    }
    for name, step in steps.items():
        if (reference := attributes.get(name, "").strip()) not in ("", "none"):
            try:
                node = step(reference)
            except MissingError as error:
                context.passed_over(error)
    if attributes.get("mix-blend-mode") in DODGE_AND_BURN:
        from pnp.drawing.svg.dodge_and_burn import without_extremes

        context.boxes.share(node, tamed := without_extremes(node))
        return tamed
    return node


def blend_of(attributes: Attributes, context: Context) -> Blend | None:
    mode = attributes.get("mix-blend-mode", "normal")
    if mode not in get_args(Blend):
        context.warn(f"uses mix-blend-mode='{mode}', which is ignored")
    return cast(Blend, mode) if mode in get_args(Blend)[1:] else None


def isolated(node: Node) -> Group:
    """Return a group whose contents blend only with one another."""
    return Group((node,), blend="normal")
