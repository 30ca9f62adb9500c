"""The map file: GeoJSON in millimetres. `docs/toileticus-maps.md` describes it."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import msgspec
import shapely
from msgspec import Meta, Struct
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from pnp.errors import InputError, blaming
from pnp.games.toileticus.maps.geojson.soundness import check_soundness
from pnp.games.toileticus.maps.model import (
    HELMSMAN_VERSION,
    Land,
    Landing,
    Map,
    Profile,
    Route,
    Shore,
)
from pnp.games.toileticus.maps.profile import check_profile
from pnp.maps.features import Feature, printable, read_features, read_json, whole_numbers
from pnp.maps.panels import Panel, Room
from pnp.schema import convert, require_format

FORMAT = 1
GEOMETRY = {
    "ground": "Polygon",
    "reef": "Polygon",
    "land": "Point",
    "landing": "LineString",
    "route": "LineString",
    "border": "LineString",
    "room": "Polygon",
}
MOST_VERTICES = 60_000
"""In a whole file. A generated map has about 7,000."""

Side = Annotated[float, Meta(ge=100, le=2000)]
_Count = Annotated[float, Meta(ge=0, le=99, multiple_of=0.5)]
_Chips = Annotated[tuple[_Count, ...], Meta(min_length=2, max_length=5)]


class _Header(Struct, frozen=True):
    """The member `pnp`."""

    format: int
    width: Side
    height: Side
    clearance: Annotated[float, Meta(gt=0, le=20)]
    name: str | None = None
    seed: Annotated[int, Meta(ge=0)] | None = None
    style: str | None = None
    difficulty: str = "normal"
    profile: Profile | None = None
    helmsman_version: Annotated[int, Meta(ge=1, le=HELMSMAN_VERSION)] | None = None
    timers: tuple[Annotated[int, Meta(ge=1, le=600)], ...] = ()
    setup: tuple[str, ...] = ()
    seat_chips: tuple[_Chips, ...] = ()


def map_bytes(game_map: Map) -> bytes:
    """Return the file, with a feature to a line so that two versions can be compared."""
    header: dict[str, object] = {"format": FORMAT}
    header |= {key: getattr(game_map, key) for key in _Header.__annotations__ if key != "format"}
    if game_map.helmsman_version == 1 and game_map.setup:
        del header["helmsman_version"]  # so that such a file is written back as it was read
    features = [
        *(_feature(shape, kind="ground") for shape in game_map.ground),
        *(_feature(shape, kind="reef") for shape in game_map.reefs),
        *(_feature(land.spot, kind="land", id=land.id, name=land.name) for land in game_map.lands),
        *(_feature(x.line, kind="landing", land=x.land, shore=x.shore) for x in game_map.landings),
        *(_feature(line, kind="border") for line in game_map.borders),
        *(_feature(room.area, kind="room", purpose=room.purpose) for room in game_map.rooms),
        *(
            _feature(r.line, kind="route", **{"from": r.start, "to": r.end})
            for r in game_map.routes
        ),
    ]
    header = {key: value for key, value in header.items() if value not in (None, ())}
    member = json.dumps(header, ensure_ascii=False, separators=(",", ":"), default=asdict)
    lines = ",\n".join(features)
    return f'{{"type":"FeatureCollection","pnp":{member},"features":[\n{lines}\n]}}\n'.encode()


def _feature(shape: BaseGeometry, **properties: str) -> str:
    geometry = {"type": shape.geom_type, "coordinates": _coordinates(shape)}
    feature = {"type": "Feature", "properties": properties, "geometry": geometry}
    return msgspec.json.encode(feature).decode()


def _coordinates(shape: BaseGeometry) -> Any:
    if isinstance(shape, Polygon):
        return [_coordinates(ring) for ring in shapely.get_rings(shape)]
    vertices = shapely.get_coordinates(shape).tolist()
    return vertices[0] if isinstance(shape, Point) else vertices


def read_map(path: Path) -> Map:
    """Return the map in a file, or an `InputError` that names the feature at fault.

    What is read is well formed. Whether it can be sailed, and is fair, is for `judge` to say.
    """
    document = read_json(path)
    with blaming(str(path)):
        header = _header(document)
        features = read_features(document, GEOMETRY, MOST_VERTICES)
        game_map = _assemble(header, features)
        check_soundness(game_map, features)
    return game_map


def _header(document: Any) -> _Header:
    if not isinstance(document, dict) or not isinstance(document.get("features"), list):
        raise InputError("this is not a GeoJSON FeatureCollection with a list of 'features'.")
    member = document.get("pnp")
    if not isinstance(member, dict):
        raise InputError(
            "the top-level member 'pnp' is missing; some editors drop it. Add "
            '"pnp": {"format": 1, "width": 520, "height": 380, "clearance": 4}, with your sizes.'
        )
    member = {key: whole_numbers(value) for key, value in member.items() if value is not None}
    require_format(member, FORMAT, "the map")
    header = convert(member, _Header, "member 'pnp'")
    if header.profile:
        check_profile(header.profile, "the 'profile' in member 'pnp'")
    if len({len(row) for row in header.seat_chips}) < len(header.seat_chips):
        raise InputError("'seat_chips' in member 'pnp' has two lists for one number of players.")
    return header


def _assemble(header: _Header, features: dict[str, list[Feature]]) -> Map:
    return Map(
        width=header.width,
        height=header.height,
        clearance=header.clearance,
        ground=tuple(f.shape for f in features["ground"]),
        reefs=tuple(f.shape for f in features["reef"]),
        lands=tuple(Land(f.text("id"), f.text("name"), f.shape) for f in features["land"]),
        landings=tuple(
            Landing(f.text("land"), f.choice("shore", Shore), f.shape) for f in features["landing"]
        ),
        routes=tuple(Route(f.text("from"), f.text("to"), f.shape) for f in features["route"]),
        borders=tuple(f.shape for f in features["border"]),
        rooms=tuple(Room(f.choice("purpose", Panel), f.shape) for f in features["room"]),
        name=printable(header.name or "", "the 'name' in member 'pnp'") or None,
        seed=header.seed,
        style=printable(header.style or "", "the 'style' in member 'pnp'") or None,
        difficulty=header.difficulty,
        profile=header.profile,
        # Version 1 did not sign its maps, but gave each a set-up, as few people who draw one do.
        helmsman_version=header.helmsman_version or (1 if header.setup else HELMSMAN_VERSION),
        timers=header.timers,
        setup=header.setup,
        seat_chips=tuple(tuple(map(whole_numbers, row)) for row in header.seat_chips),
    )
