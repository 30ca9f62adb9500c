"""Letters each Land's name where it scores best: near its spot, and in nothing's way."""

from dataclasses import replace

import numpy as np
import shapely
from msgspec import Struct
from shapely import Point
from shapely.geometry.base import BaseGeometry

from pnp.drawing.fonts import DISPLAY, SERIF
from pnp.drawing.geometry import Box
from pnp.drawing.model import Flaw, Group
from pnp.drawing.spans import TextStyle
from pnp.games.toileticus.chart.inks import INKS
from pnp.games.toileticus.chart.survey import SeaSurvey
from pnp.games.toileticus.maps.model import OLYMPUS, Land, Landing
from pnp.maps.chart.labels import COLLISION, Surroundings, best_lettering, pixels_of
from pnp.maps.chart.pen import area_of
from pnp.maps.plane import Flags, Floats, lightened, polygons_in, position
from pnp.maps.raster import Raster, distance_from, patch

ISLAND = TextStyle(5.2, DISPLAY, INKS.ink, align="middle", tracking=0.1)
PROVINCE = TextStyle(6.0, DISPLAY, INKS.ink, align="middle", tracking=0.2)
CAPITAL = TextStyle(7.2, DISPLAY, INKS.title_ink, align="middle", tracking=0.16)
HARBOUR = TextStyle(4.0, SERIF, INKS.ink, italic=True, align="middle", tracking=0.03)
REACH, HARBOUR_REACH = 64, 44
"""How far from a Land's spot, and from a landing, a name is looked for."""
OUTLYING = 25.0
"""On shared ground, a landing this far from its Land's spot bears the Land's name too."""
REMOTE = 55.0
"""So does one this far on the Land's own ground, which may be as large as a mainland."""
BESIDE = 10.0
"""Neither does if the name already stands this near."""
MOUTH, LARGEST_LAGOON = 16.0, 4000.0
"""Water behind a narrower mouth than this, and no larger in area, looks like a lake."""

# What a place costs, in millimetres of distance from what is named.
MISPLACED = 400.0
ASTRAY = 12.0
AT_SEA = 4.0
IN_LAGOON = 150.0
SAILED_OVER = 100.0
CUT = 600.0
STACKED = 50.0


class Name(Struct, frozen=True):
    land: Land
    box: Box
    lettering: Group
    crowded: bool
    """Whether even the best place lay over something."""
    landing: Landing | None
    """The outlying landing that this name marks, if it is not the Land's own."""


def place_names(survey: SeaSurvey, taken: Flags, seams: Flags) -> list[Name]:
    """Return names that keep off what is `taken` and each other.

    The smallest Lands choose first.
    """
    blocked = taken | survey.rim
    on_shore = (survey.inland > -2) & (survey.inland < 2.5)
    awkward = CUT * seams + 10 * MISPLACED * on_shore + AT_SEA * (survey.inland < 0)
    awkward = awkward.astype(np.float32)
    # Most Courses start or end at Olympus, and their ink would strike a name through.
    busiest = (route.line for route in survey.map.routes if OLYMPUS in (route.start, route.end))
    awkward += SAILED_OVER * survey.raster.near(busiest, 1.5)
    lagoons = np.float32(IN_LAGOON) * survey.raster.cover(find_lagoons(survey))
    territories = find_territories(survey)
    lands = sorted(survey.map.lands, key=lambda land: territories[land.id].area)
    wanted: list[tuple[Land, Landing | None]] = [(land, None) for land in lands]
    wanted += [(land, landing) for land in lands for landing in _outlying(survey, land)]
    names: list[Name] = []
    for land, landing in wanted:
        if landing and any(_speaks_for(name, landing) for name in names):
            continue
        text = " ".join(land.name.split())
        if landing:
            middle = landing.line.interpolate(0.5, normalized=True)
            quay = lightened(landing.line, 0.5).buffer(3, quad_segs=2)
            around = _surroundings(survey, middle, HARBOUR_REACH, quay, blocked, awkward)
            style = _harbour_style(land)
        else:
            home = lightened(territories[land.id], 0.5)
            around = _surroundings(survey, land.spot, REACH, home, blocked, awkward, lagoons)
            text, style = text.upper(), _style(land, territories[land.id])
        box, lettering = best_lettering(text, style, survey.enlarged, around)
        if lettering.flaws:
            flaw = Flaw(f"The chart's fonts cannot print the name '{land.name}'. Rename the Land.")
            lettering = replace(lettering, flaws=(flaw,))
        crowded = bool(blocked[pixels_of(box)].any())
        if not (landing and crowded):
            blocked[pixels_of(box.grown(2))] = True
            # Two names, one close above the other, read as one.
            awkward[pixels_of(box.grown(10))] += STACKED
            names.append(Name(land, box, lettering, crowded, landing))
    return names


def find_territories(survey: SeaSurvey) -> dict[str, BaseGeometry]:
    """Return each Land's island or province.

    Lands with no border between them share by nearness.
    """
    fences = shapely.MultiLineString(survey.map.borders).buffer(1.2, quad_segs=1)
    pieces = polygons_in(survey.coast.ground - fences)
    territories: dict[str, BaseGeometry] = {}
    for land in survey.map.lands:
        piece = next((p for p in pieces if p.intersects(land.spot)), land.spot.buffer(8))
        rivals = {o.spot for o in survey.map.lands if piece.covers(o.spot)} - {land.spot}
        territories[land.id] = piece
        if rivals:
            spots = shapely.normalize(shapely.MultiPoint([land.spot, *rivals]))
            cells = shapely.voronoi_polygons(spots, extend_to=piece).geoms
            territories[land.id] = piece & next(c for c in cells if c.intersects(land.spot))
    return territories


def find_lagoons(survey: SeaSurvey) -> list[BaseGeometry]:
    """Return the waters that one mass of ground all but encloses, which look like lakes."""
    lagoons: list[BaseGeometry] = []
    for mass in polygons_in(survey.coast.ground):
        rough = lightened(mass, 1)
        for swollen in polygons_in(rough.buffer(MOUTH / 2, quad_segs=2)):
            pools = (shapely.Polygon(ring).buffer(MOUTH / 2) for ring in swollen.interiors)
            lagoons += [pool for pool in pools if pool.area <= LARGEST_LAGOON]
    return lagoons


def _outlying(survey: SeaSurvey, land: Land) -> list[Landing]:
    """Return the landings whose Land a player could mistake."""
    home = min(survey.map.ground, key=land.spot.distance)
    shared = any(home.covers(other.spot) for other in survey.map.lands if other is not land)
    return [
        landing
        for landing in survey.map.landings
        if landing.land == land.id
        and not landing.line.dwithin(land.spot, OUTLYING)
        and (
            shared
            or not home.dwithin(landing.line, 1)
            or not landing.line.dwithin(land.spot, REMOTE)
        )
    ]


def _speaks_for(name: Name, landing: Landing) -> bool:
    """Return whether a name is already so near its landing that another would only repeat it."""
    return name.land.id == landing.land and landing.line.dwithin(area_of(name.box), BESIDE)


def _style(land: Land, territory: BaseGeometry) -> TextStyle:
    if land.id == OLYMPUS:
        return CAPITAL
    return PROVINCE if territory.area > 5000 else ISLAND


def _harbour_style(land: Land) -> TextStyle:
    return HARBOUR.replace(colour=INKS.title_ink) if land.id == OLYMPUS else HARBOUR


def _surroundings(
    survey: SeaSurvey,
    anchor: Point,
    reach: int,
    home: BaseGeometry,
    blocked: Flags,
    *awkward: Floats,
) -> Surroundings:
    window = patch(position(anchor), reach, reach)
    inland, corner = survey.inland[window], (window[1].start, window[0].start)
    own = Raster(*inland.shape).cover([shapely.transform(home, lambda xy: xy - corner)])
    from_home = distance_from(own, 24)
    # A rock is nobody's, but a name beside it seems to be the rock's.
    from_others = distance_from((inland >= 0) & (from_home > 6), 24)
    astray = ASTRAY * np.maximum(0, from_home + 2 - from_others)
    astray[inland > 0] += MISPLACED
    costs = sum((each[window] for each in awkward), 1.5 * from_home + astray * ~own)
    return Surroundings(complex(*corner), position(anchor), costs + COLLISION * blocked[window])
