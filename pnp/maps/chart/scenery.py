"""Ground that nobody plays on: ranges behind the cliffs, and groves behind the harbours."""

from collections.abc import Sequence

from msgspec import Struct
from shapely import LineString

from pnp.drawing.colours import Colour
from pnp.drawing.model import Group, Shape, group
from pnp.drawing.paths import rectangle
from pnp.maps.chart.cliffs import CLIFF_DEPTH
from pnp.maps.chart.inks import Inks
from pnp.maps.chart.lowlands import Landmark, place_vegetation
from pnp.maps.chart.pen import above, back_to_front
from pnp.maps.chart.ranges import place_mountains, scenery_height
from pnp.maps.chart.rivers import draw_rivers, find_rivers
from pnp.maps.chart.survey import Survey
from pnp.maps.plane import Flags, line_through
from pnp.maps.raster import blurred, distance_from


class SceneryLimits(Struct, frozen=True):
    """What scenery must respect."""

    taken: Flags
    """Nothing stands here."""
    panels: Flags
    """Scenery may run on a little way behind these."""
    harbours: Sequence[LineString]
    """The shores behind which the land is low."""
    beaches: Sequence[LineString]
    """The shores on which streams come down."""
    beach_depth: float = 0
    landmarks: Sequence[Landmark] = ()


def draw_scenery(survey: Survey, setting: SceneryLimits, inks: Inks) -> tuple[list[Shape], Group]:
    """Return the tints of the ground, which need clipping to it, and what stands on it."""
    raster, rng = survey.raster, survey.rng("scenery")
    elbow_room = distance_from(setting.taken | setting.panels, 8)
    rivers = find_rivers(survey, setting.beaches, elbow_room, rng)
    valleys = raster.near(map(line_through, rivers), 0.7)
    unseen = distance_from(~setting.panels, 10) >= 10
    from_harbour = distance_from(raster.near(setting.harbours, 1), 24)
    seashore = (survey.inland < 2) | (from_harbour < setting.beach_depth - 1)
    taken = setting.taken | unseen | valleys | seashore

    height = scenery_height(survey, from_harbour, rng)
    ranges, rocky = place_mountains(height, taken, inks, rng)
    watered = 1.9 - 0.1 * distance_from(valleys, 10) - 0.04 * from_harbour
    fertility = raster.noise(36, rng) + watered - 0.5 * height
    barren = taken | rocky | (survey.inland < CLIFF_DEPTH + 0.5)
    growth, green = place_vegetation(fertility, barren, setting.landmarks, inks, rng)
    lowland = (height < 0.35) & (fertility > -1.2)
    tints = [
        Shape(rectangle(survey.board), inks.land),
        *wash(green | lowland, inks.land, inks.meadow),
        *wash(rocky, inks.land, inks.upland),
    ]
    return tints, group([draw_rivers(rivers, inks), back_to_front([*ranges, *growth])])


def wash(pixels: Flags, ground: Colour, tint: Colour) -> list[Shape]:
    """Return two coats of thin colour, the second within the first, for a soft edge."""
    depth = blurred(blurred(pixels, 3), 2)
    coats = ((0.14, ground.mixed(tint, 0.45)), (0.4, tint))
    return [Shape(above(depth, level, step=2), coat, even_odd=True) for level, coat in coats]
