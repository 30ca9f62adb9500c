"""Sets the `<text>` of a picture as a browser does, by the text layout algorithm of SVG 2.

Where the specification leaves a measure to the viewer, the measure is Chromium's. Places are along
the line and across it, so vertical text is laid out as horizontal text is, and then turned.
"""

from dataclasses import replace

from pnp.drawing.geometry import Box
from pnp.drawing.model import Group
from pnp.drawing.svg.context import Context
from pnp.drawing.svg.elements import Element
from pnp.drawing.svg.picture_text.characters import characters_of
from pnp.drawing.svg.picture_text.fragments import fragments_of
from pnp.drawing.svg.picture_text.painting import painted
from pnp.drawing.svg.picture_text.positions import position
from pnp.drawing.svg.picture_text.spans import span_of
from pnp.drawing.svg.picture_text.text_paths import follow_paths
from pnp.drawing.svg.picture_text.warnings import varying_text
from pnp.drawing.svg.style import Style
from pnp.drawing.svg.unsupported import VARIES
from pnp.drawing.typesetting.paragraphs import distinct


def draw_picture_text(element: Element, style: Style, view: Box, context: Context) -> Group:
    root = span_of(element, style, None, view, context)
    characters = characters_of(root, view, context)
    fragments, flaws = fragments_of(characters, root)
    position(fragments)
    follow_paths(fragments, view, context)
    for use in dict.fromkeys(varying_text(characters, context)):
        context.warn(f"uses {use}, {VARIES}")
    text = painted(fragments, view, context)
    context.boxes.share(text, flawed := replace(text, flaws=distinct(flaws)))
    return flawed
