"""A blindfolded Captain steered by voice, simulated for thousands of voyages at once.

The Navigator looks at the pen, aims a little way along the route, and calls the nearest hour of
the clock and a speed. The pen carries on for a moment, then obeys, imperfectly. The parameters are
guesses: they rank routes well, but the chances themselves have not been measured on people.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from statistics import NormalDist

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.random import Generator

from pnp.games.toileticus.maps.model import Map, Profile
from pnp.games.toileticus.maps.presets import read_data
from pnp.games.toileticus.maps.waters import HAZARD, Waters
from pnp.maps.plane import Floats, Integers, Positions, distances_along, unit

WRECKED = HAZARD
ADRIFT = -2
"""The end of a voyage that is still at sea when the time is up."""

STATION = 2.0
"""A route is looked up at points this many mm apart."""
INLAND = 10.0
"""How far beyond the last quay the Navigator aims, in mm, so that the pen does not stop short."""
GLANCES = np.linspace(0, 1, 5)
"""Where the Navigator looks for tight water, between the pen and the point aimed at."""
HOURS = np.exp(2j * np.pi * np.arange(12) / 12).astype(np.complex64)
"""The clock face, counted anticlockwise from three o'clock."""


@dataclass(frozen=True)
class Helmsman:
    """See `data/games/toileticus/helmsman.toml`."""

    call_interval: float
    delay: float
    noise: float
    bias: float
    mix_ups: float
    slowest: float
    fastest: float
    boldness: float
    foresight: float
    cuts_corners: bool = True
    """False for the maps that version 1 of the helmsman certified."""
    calls_turns: bool = False
    """Whether the Navigator calls turns to the left and right, and not hours. See `voyages.c`."""

    def speed(self, sea_room: Floats) -> Floats:
        speed: Floats = self.boldness * sea_room
        return speed.clip(self.slowest, self.fastest)


@cache
def default_helmsman() -> Helmsman:
    return read_data("helmsman.toml", Helmsman)


def helmsman_for(game_map: Map) -> Helmsman:
    """Return the helmsman of the map's version, with the hand of the map's group."""
    usual, group = default_helmsman(), game_map.profile or Profile(speed=1, steadiness=1)
    return Helmsman(
        call_interval=usual.call_interval / group.speed,
        delay=usual.delay / group.speed,
        foresight=usual.foresight / group.speed,
        slowest=usual.slowest * group.speed,
        fastest=usual.fastest * group.speed,
        boldness=usual.boldness * group.speed,
        noise=usual.noise / group.steadiness,
        bias=usual.bias / group.steadiness,
        mix_ups=usual.mix_ups / group.steadiness,
        cuts_corners=game_map.helmsman_version > 1,
    )


class Passage(Struct, frozen=True):
    """A route in one direction, as the Navigator reads it: an entry for each station along it."""

    start: int
    """The index of the Land that it leaves."""
    stations: Positions
    tangents: Positions
    aims: Positions
    """The point to steer for from each station."""
    speeds: Floats
    """The fastest that the water ahead allows."""


def read_passage(start: int, route: Positions, waters: Waters, helmsman: Helmsman) -> Passage:
    """`route` is the vertices in sailing order, no two in a row the same."""
    route = np.concatenate([route, route[-1] + INLAND * unit(route[-1:] - route[-2])])
    along = distances_along(route)
    marks = np.arange(STATION, along[-1], STATION)
    # The pen starts at the first station that the grid counts as afloat.
    marks = marks[np.argmax(waters.room_at(np.interp(marks, along, route)) > 0) :]
    stations = np.interp(marks, along, route)
    # The Navigator slows down for the tightest water ahead, but not for the shore to be landed on.
    room = waters.room_at(stations)
    offing = along[-3]  # before the quay, and the point inland
    docking = min(int(marks.searchsorted(offing)), len(marks) - 1)
    room[docking:] = room[docking]
    reach = helmsman.speed(room) * helmsman.foresight
    ahead = np.interp(marks[:, None] + reach[:, None] * GLANCES, marks, room)
    speeds = helmsman.speed(ahead.min(axis=1))
    aims = np.interp(marks + speeds * helmsman.foresight, along, route)
    tangents = unit(np.interp(marks + STATION, along, route) - stations)
    stations, tangents, aims = np.array([stations, tangents, aims], dtype=np.complex64)
    return Passage(start, stations, tangents, aims, speeds.astype(np.float32))


class Voyages(Struct, frozen=True):
    """How each of many voyages ended."""

    passage: Integers
    """Which of the passages it was on."""
    end: Integers
    """The index of the Land touched, or WRECKED, or ADRIFT."""
    seconds: Floats
    where: Positions
    tracks: Positions | None
    """If asked for, the pen's place after each stroke, a row for each; NaN once it has stopped."""


class _Fleet(Struct):
    """The voyages that are still under way."""

    voyage: Integers
    start: Integers
    first_station: Integers
    last_station: Integers
    station: Integers
    bias: Positions
    """The turn that this Captain adds to every heading; 0 once the pen has stopped for good."""
    pen: Positions
    room: Floats
    velocity: Positions

    def only(self, which: Integers) -> "_Fleet":
        return _Fleet(*(each.take(which) for each in astuple(self)))


def sail(
    passages: Sequence[Passage],
    repeats: Integers | int,
    waters: Waters,
    helmsman: Helmsman,
    seconds: float,
    rng: Generator,
    *,
    tracks: bool = False,
) -> Voyages:
    """Sail each passage `repeats` times, for at most `seconds`."""
    notes = _joined(passages)
    which = np.repeat(np.arange(len(passages)), repeats)
    fleet = _cast_off(passages, which, notes, waters, helmsman, rng)
    end = np.full(len(which), ADRIFT, dtype=np.int8)
    taken = np.full(len(which), np.inf, dtype=np.float32)
    where = fleet.pen.copy()
    trail = [where.copy()]
    obeying = helmsman.call_interval - helmsman.delay
    for now in np.arange(0, seconds, helmsman.call_interval):
        called = _call(fleet, notes, helmsman, rng)
        # Two strokes to a call: one on the old heading, and one on the new.
        for began, duration in ((now, helmsman.delay), (now + helmsman.delay, obeying)):
            stopped, landfall, share = _stroke(fleet, duration, waters)
            voyages = fleet.voyage[stopped]
            end[voyages], taken[voyages] = landfall, began + share * duration
            where[voyages] = fleet.pen[stopped]
            if tracks:
                trail.append(np.full_like(where, np.nan))
                trail[-1][fleet.voyage] = np.where(taken[fleet.voyage] >= began, fleet.pen, np.nan)
            fleet.bias[stopped] = called[stopped] = 0
            fleet.velocity = called
        # A stopped pen is left idle until enough have stopped to be worth clearing away.
        going = np.flatnonzero(fleet.bias)
        if len(going) < 0.85 * len(fleet.bias):
            fleet = fleet.only(going)
        if not len(going):
            break
    where[fleet.voyage] = fleet.pen
    return Voyages(which, end, taken, where, np.array(trail) if tracks else None)


def _joined(passages: Sequence[Passage]) -> Passage:
    """Return all the passages end to end, so that one lookup serves every pen."""
    _, *tables = zip(*map(astuple, passages), strict=True)
    return Passage(-1, *map(np.concatenate, tables))


def _cast_off(
    passages: Sequence[Passage],
    which: Integers,
    notes: Passage,
    waters: Waters,
    helmsman: Helmsman,
    rng: Generator,
) -> _Fleet:
    bounds = np.cumsum([0, *(len(passage.stations) for passage in passages)])
    first = bounds[which]
    pen = notes.stations[first]
    return _Fleet(
        voyage=np.arange(len(which)),
        start=np.array([passage.start for passage in passages], dtype=np.int8)[which],
        first_station=first,
        last_station=bounds[which + 1] - 1,
        station=first,
        bias=_errors(helmsman.bias, len(which), rng),
        pen=pen,
        room=waters.room_at(pen),
        velocity=np.zeros_like(pen),
    )


def _call(fleet: _Fleet, notes: Passage, helmsman: Helmsman, rng: Generator) -> Positions:
    """Return the velocity that each pen will have once it obeys the call made now."""
    fleet.station = _station_reached(fleet, notes, helmsman)
    bearing = np.angle(notes.aims.take(fleet.station) - fleet.pen)
    hour = np.rint(bearing * (6 / np.pi)).astype(np.intp)
    mixed_up = rng.integers(len(hour), size=rng.binomial(len(hour), helmsman.mix_ups))
    hour[mixed_up] = 6 - hour[mixed_up]  # mirrored left to right
    heading = HOURS.take(hour, mode="wrap") * fleet.bias * _errors(helmsman.noise, len(hour), rng)
    return heading * np.minimum(notes.speeds.take(fleet.station), helmsman.speed(fleet.room))


def _station_reached(fleet: _Fleet, notes: Passage, helmsman: Helmsman) -> Integers:
    """Return how far each pen has come, along its leg or the one aimed at if that is nearer.

    By the first alone, a pen that cuts a sharp corner makes no headway, and is called back to it.
    """

    def on_route(station: Integers) -> Integers:
        return np.minimum(np.maximum(station, fleet.first_station), fleet.last_station)

    def offset(station: Integers) -> Positions:
        return fleet.pen - notes.stations.take(station)

    def abeam(station: Integers) -> Integers:
        progress = (offset(station) * notes.tangents.take(station).conj()).real
        return on_route(station + _in_stations(progress))

    same_leg = abeam(fleet.station)
    if not helmsman.cuts_corners:
        return same_leg
    aimed_at = fleet.station + _in_stations(notes.speeds.take(fleet.station) * helmsman.foresight)
    next_leg = abeam(on_route(aimed_at))
    return np.where(np.abs(offset(next_leg)) < np.abs(offset(same_leg)), next_leg, same_leg)


def _in_stations(millimetres: Floats) -> Integers:
    return np.asarray(np.rint(millimetres / STATION), dtype=np.intp)


def _stroke(fleet: _Fleet, duration: float, waters: Waters) -> tuple[Integers, Integers, Floats]:
    """Move every pen. Returns which have stopped, on what, and after what share of the stroke."""
    step = fleet.velocity * duration
    length = np.abs(step)
    before, room_before = fleet.pen, fleet.room
    fleet.pen = before + step
    fleet.room = waters.room_at(fleet.pen)
    # Most strokes lie within the sea room of their two ends. Only the rest are traced mm by mm.
    risky = (room_before + fleet.room < length + 2) | (fleet.room == 0)
    close = np.flatnonzero(risky & (length > 0))
    samples = 1 + int(length[close].max(initial=0))
    shares = np.arange(1, samples + 1, dtype=np.float32) / samples
    trace = before[close, None] + step[close, None] * shares
    aground = waters.room_at(trace) == 0
    struck = np.flatnonzero(aground.any(axis=1))
    moment = aground[struck].argmax(axis=1)
    pens, places = close[struck], trace[struck, moment]
    landfall = waters.landfall_at(places)
    # Touching the Land just left does not count: the pen stays where it was.
    at_home = landfall == fleet.start[pens]
    fleet.pen[pens] = np.where(at_home, before[pens], places)
    fleet.room[pens] = room_before[pens]
    return pens[~at_home], landfall[~at_home], shares[moment[~at_home]]


def _errors(degrees: float, count: int, rng: Generator) -> Positions:
    """Return random turns, normally distributed.

    Picking from a table is much quicker than cos and sin.
    """
    table = random_turns(degrees)
    return table.take(rng.integers(len(table), size=count, dtype=np.uint16))


@lru_cache(maxsize=16)
def random_turns(degrees: float) -> Positions:
    """Return turns that are normally distributed, as a table to pick from."""
    return np.asarray(np.exp(1j * np.radians(degrees) * _quantiles()), dtype=np.complex64)


@cache
def _quantiles() -> Floats:
    normal = NormalDist()
    return np.array([normal.inv_cdf((i + 0.5) / 2048) for i in range(2048)])
