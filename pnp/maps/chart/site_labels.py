"""Letters each site's name beside its marker. A name that would touch anything is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from pnp.drawing.fonts import Font
from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Shape, Text, group
from pnp.drawing.spans import TextStyle
from pnp.drawing.text import text_line, text_width
from pnp.maps.chart.inks import Inks, nib
from pnp.maps.chart.labels import COLLISION, Surroundings, best_box, pixels_of
from pnp.maps.chart.pen import stamp
from pnp.maps.chart.scene import Scene
from pnp.maps.chart.theme import Theme
from pnp.maps.plane import Flags, Floats, position
from pnp.maps.raster import patch
from pnp.maps.recipes.model import Site
from pnp.maps.recipes.recipe import START

SHRINKING = (1.0, 0.86, 0.72)
SMALLEST = 2.1
"""In millimetres on the page: 6 pt."""
WIDEST = 42.0
FARTHEST = 9.0
"""From a site's marker to its name."""
HALO = 0.16
"""In ems."""

# What a place costs, in units of distance from the site.
ASTRAY = 30.0
SHRUNK = 36.0


@dataclass(frozen=True)
class Label:
    site: Site
    box: Box
    lettering: Group


def place_labels(
    scene: Scene, radii: Sequence[float], blocked: Flags, awkward: Floats
) -> list[Label]:
    """Return the names that have room. Starts choose first, and then the greater sites."""
    sites, blocked = scene.map.sites, blocked | scene.survey.rim
    places = np.array([position(site.point) for site in sites])
    centres = scene.survey.raster.centres()
    labels = []
    for n in sorted(range(len(sites)), key=lambda n: (sites[n].tag != START, -sites[n].value)):
        text, style = _wording(sites[n], scene)
        if not text:
            continue
        width = text_width(text, style)
        window = patch(places[n], radii[n] + FARTHEST + width, radii[n] + FARTHEST + style.size)
        # A name that is nearer to another site seems to be that one's.
        near = places[np.abs(places - places[n]) < 2 * (radii[n] + FARTHEST + width)]
        distances = np.abs(centres[window] - near[:, None, None])
        astray = distances.min(axis=0) < np.abs(centres[window] - places[n]) - 1e-6
        costs = COLLISION * blocked[window] + awkward[window] + ASTRAY * astray
        around = Surroundings(complex(window[1].start, window[0].start), places[n], costs)
        if label := _best_label(sites[n], text, style, around, scene.zoom):
            blocked[pixels_of(label.box.grown(1))] = True
            labels.append(label)
    return labels


def draw_labels(labels: Sequence[Label], inks: Inks) -> Group:
    """Return the names, each letter on a pale rim that clears the lines under it."""
    pale = inks.paper.mixed(inks.highlight, 0.5)

    @cache
    def rim(font: Font, glyph: int) -> Group:
        return group([Shape(font.outline(glyph), pale, nib(pale, 2 * HALO))])

    runs = (run for label in labels for run in label.lettering.children if isinstance(run, Text))
    rims = (
        stamp(rim(run.font, glyph), complex(run.x, run.y) + run.size * complex(x, y), run.size)
        for run in runs
        for glyph, x, y in run.glyphs()
        if not run.font.is_picture(glyph)
    )
    return group([*rims, *(label.lettering for label in labels)])


def name_of(site: Site, theme: Theme) -> str:
    """Return what is lettered beside a site, which may be nothing."""
    return " ".join(site.name.split()) if theme.site(site.tag).named else ""


def _wording(site: Site, scene: Scene) -> tuple[str, TextStyle]:
    theme, text = scene.theme, name_of(site, scene.theme)
    bold = not theme.inks.engraved
    if site.tag == START:
        # A designer's own names are in a language whose capitals we do not know.
        text = text.upper() if isinstance(scene.map.recipe.names, str) else text
        style = TextStyle(4.5, theme.text_font, theme.inks.title_ink, bold=True, tracking=0.08)
    elif site.value > 1:
        style = TextStyle(4.3, theme.text_font, theme.inks.ink, bold=True, tracking=0.02)
    elif scene.map.recipe.on_land:  # italics are lost among trees
        style = TextStyle(3.6, theme.text_font, theme.inks.ink, bold=True, tracking=0.02)
    else:
        style = TextStyle(3.9, theme.text_font, theme.inks.ink, bold, italic=True, tracking=0.02)
    fitting = min(scene.survey.enlarged, WIDEST / max(1, text_width(text, style)))
    return text, style.replace(size=max(fitting * style.size, SMALLEST / scene.zoom))


def _best_label(
    site: Site, text: str, style: TextStyle, around: Surroundings, zoom: float
) -> Label | None:
    ink, choices = _ink_box(text, style), []
    for size in dict.fromkeys(max(style.size * share, SMALLEST / zoom) for share in SHRINKING):
        cost, box = best_box(ink.width * size, ink.height * size, around, padding=0)
        # One blocked pixel among all those under the name costs at least this.
        if cost < COLLISION / ((box.width + 2) * (box.height + 2)):
            choices.append((cost + SHRUNK * (1 - size / style.size), box, size))
    if not choices:
        return None
    _, box, size = min(choices)
    x, y = box.x - ink.x * size, box.y - ink.y * size
    return Label(site, box, text_line(text, x, y, style.replace(size=size)))


def _ink_box(text: str, style: TextStyle) -> Box:
    """Return the box of a name's letters and their rims, in ems from its start."""
    ems = style.replace(size=1)
    corners = [(0, -0.65), (text_width(text, ems), 0.1)]
    for run in (run for run in text_line(text, 0, 0, ems).children if isinstance(run, Text)):
        for glyph, x, y in run.glyphs():
            corners += _glyph_box(run.font, glyph).moved(run.x + x, run.y + y).corners
    return Box.around(corners).grown(HALO)


@cache
def _glyph_box(font: Font, glyph: int) -> Box:
    if font.is_picture(glyph):
        return Box(0, -1, 1.3, 1.3)
    return Box.around([(0, 0), *font.outline(glyph).points()])
