"""Names the properties of an SVG element that pnp does not draw, so that none is lost unsaid."""

import re
from collections.abc import Iterator

from pnp.drawing.model import Flaw
from pnp.drawing.svg.elements import Element

_EFFECTS = frozenset(["mask", "filter", "marker", "marker-start", "marker-mid", "marker-end"])
"""Without one of these a picture is another picture, so it stops the build."""

_REFINEMENTS = frozenset(
    [
        *("background", "background-color", "mix-blend-mode", "pathLength", "stroke-dashoffset"),
        *("transform-box", "transform-origin", "vector-effect"),
    ]
)
_TYPOGRAPHY = frozenset(
    [
        *("alignment-baseline", "baseline-shift", "direction", "dominant-baseline"),
        *("font-stretch", "font-variant", "font-variant-caps", "inline-size", "rotate"),
        *("text-decoration", "text-decoration-line", "text-shadow", "text-transform"),
        *("textLength", "word-spacing", "writing-mode"),
    ]
)
"""Text that was converted to paths keeps these, and there they mean nothing."""

_WATCHED = _EFFECTS | _REFINEMENTS | _TYPOGRAPHY
_HARMLESS = re.compile(
    r"|none(?: .*)?|normal|auto|inherit|transparent|view-box|[0. ]+(?:px)?"
    r"|baseline|alphabetic|middle|central|ltr|lr|lr-tb|horizontal-tb"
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
            elif name in _REFINEMENTS or lettering or _holds_text(element):
                yield Flaw(f"{file} uses {name}='{attributes[name]}', which is ignored.", False)
        if lettering and any(_SEVERAL.search(attributes[n]) for n in _PLACES if n in attributes):
            yield Flaw(f"{file} places letters one by one, and only the first is followed.", False)


def _holds_text(element: Element) -> bool:
    return any(part.tag in ("text", "use") for part in element.descendants())
