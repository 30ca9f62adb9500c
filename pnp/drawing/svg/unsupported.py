"""Names the properties of an SVG element that pnp does not draw, so that none is lost unsaid."""

import re
from collections.abc import Iterator

from pnp.drawing.model import Flaw
from pnp.drawing.svg.elements import Element

_EFFECTS = frozenset(["mask", "filter", "marker", "marker-start", "marker-mid", "marker-end"])
"""Without one of these a picture is another picture, so it stops the build."""

_REFINEMENTS = frozenset(
    [
        *("mix-blend-mode", "stroke-dashoffset", "transform-origin", "vector-effect"),
        *("baseline-shift", "dominant-baseline", "font-variant", "font-variant-caps", "rotate"),
        *("text-decoration", "text-decoration-line", "text-transform", "textLength"),
        *("word-spacing", "writing-mode"),
    ]
)
_WATCHED = _EFFECTS | _REFINEMENTS
_HARMLESS = re.compile(
    r"|none|normal|auto|inherit|baseline|alphabetic|middle|central|lr|lr-tb|horizontal-tb"
    r"|[0. ]+(?:px)?"
)
"""The defaults, which editors spell out, and the baselines that are drawn."""

_PLACES = ("x", "y", "dx", "dy")
_SEVERAL = re.compile(r"\w[\s,]+[-+.\d]")


def unsupported(element: Element, file: str) -> Iterator[Flaw]:
    lettering = element.tag == "text"
    for part in (element, *element.descendants()) if lettering else (element,):
        attributes = part.attributes
        for name in sorted(_WATCHED.intersection(attributes)):
            if _HARMLESS.fullmatch(attributes[name]):
                continue
            if name in _EFFECTS:
                advice = "Remove it, or supply the picture as a PNG."
                yield Flaw(f"{file} uses a {name}, which cannot be drawn. {advice}")
            else:
                yield Flaw(f"{file} uses {name}='{attributes[name]}', which is ignored.", False)
        if "url(" in attributes.get("fill", "") or "url(" in attributes.get("stroke", ""):
            yield Flaw(f"{file} uses a gradient, which prints as one flat colour.", False)
        if lettering and any(_SEVERAL.search(attributes[n]) for n in _PLACES if n in attributes):
            yield Flaw(f"{file} places letters one by one, and only the first is followed.", False)
