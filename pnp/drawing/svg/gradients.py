"""Stands one flat colour in for a gradient, which the drawing model lacks."""

from statistics import fmean

from pnp.drawing.colours import Colour
from pnp.drawing.svg.elements import MAX_DEPTH, Element
from pnp.drawing.svg.references import References
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.values import parse_share


def flattened(style: Style, references: References) -> tuple[Style, bool]:
    """The style without gradients, and whether that shows. Inkscape's swatches have one stop."""
    shows = False
    for name, paint in (("fill", style.fill), ("stroke", style.stroke)):
        if paint.startswith("url("):
            colours = [_colour(stop, style) for stop in _stops(references[paint], references)]
            shows |= len(set(colours)) > 1
            flat = _mean(colours)
            style = style._replace(fill=flat) if name == "fill" else style._replace(stroke=flat)
    return style, shows


def _stops(gradient: Element, references: References) -> list[Element]:
    """Its own stops, or those that it borrows."""
    for _ in range(MAX_DEPTH):
        if stops := [stop for stop in gradient.elements() if stop.tag == "stop"]:
            return stops
        if "href" in gradient.attributes:
            gradient = references[gradient.attributes["href"]]
    raise ValueError(f"a <{gradient.tag}> cannot be drawn. Convert it to paths")


def _colour(stop: Element, style: Style) -> Colour | None:
    opacity = parse_share(stop.attributes.get("stop-opacity", "1"))
    return style._replace(opacity=1).paint(stop.attributes.get("stop-color", "black"), opacity)


def _mean(colours: list[Colour | None]) -> str:
    if not (seen := [colour for colour in colours if colour]):
        return "none"
    red, green, blue = map(fmean, zip(*(colour[:3] for colour in seen), strict=True))
    opacity = sum(colour.opacity for colour in seen) / len(colours)
    return f"rgb({red} {green} {blue} / {opacity})"
