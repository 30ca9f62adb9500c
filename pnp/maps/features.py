"""Reads and validates the features of a GeoJSON map file. Errors name the feature."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString, Point, Polygon

from pnp.errors import InputError, suggest
from pnp.files import MEGABYTE, read_bytes
from pnp.maps.plane import Floats

LARGEST_FILE = 200 * MEGABYTE
LONGEST_NAME = 60
FARTHEST = 10_000
"""The largest coordinate allowed, in millimetres."""


class Feature(Struct, frozen=True):
    number: int
    """Its place in the file, from 1."""
    kind: str
    properties: Mapping[str, Any]
    shape: Any = None

    def __str__(self) -> str:
        keys = ("id", "land", "from", "to")
        ids = [
            f"{self.properties[key]!r:.{LONGEST_NAME}}"
            for key in keys
            if self.properties.get(key) is not None
        ]
        return f"feature {self.number} ({' '.join([self.kind, *ids])})"

    def fault(self, what: str) -> InputError:
        """Return an error that names this feature."""
        return InputError(f"{self} {what}")

    def text(self, key: str) -> str:
        value = self.properties.get(key)
        if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
            raise self.fault(f"needs the property '{key}', as text.")
        return printable(str(value), f"the '{key}' of feature {self.number}")

    def choice(self, key: str, literal: object) -> Any:
        """Return a property that is one of the words of a `Literal`, however it is capitalised."""
        word, choices = self.text(key).lower(), get_args(literal)
        if word not in choices:
            raise self.fault(f"has the {key} '{word}'. {suggest(word, choices)}")
        return word


def printable(text: str, where: str) -> str:
    """Return a name on one line, in NFC. Refuse one that is too long or cannot be printed."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > LONGEST_NAME:
        raise InputError(f"{where} has {len(text)} characters, and may have {LONGEST_NAME}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"{where} holds a character that cannot be printed: {text!a}.")
    return text


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path, LARGEST_FILE))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save the map as GeoJSON, in UTF-8.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path} is not valid JSON at {place}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{path} is nested too deeply, or has a number too long, to be a map."
        ) from None


def whole_numbers(value: Any) -> Any:
    """Return a value or a list with 1.0 as 1: some programs write every number with a point."""
    if isinstance(value, list):
        return [item if isinstance(item, list) else whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and value < 1e15 else value


def read_features(
    document: Any, kinds: Mapping[str, str], most_vertices: int
) -> dict[str, list[Feature]]:
    """Return a FeatureCollection's features by kind. `kinds` gives the geometry that each needs."""
    by_kind: dict[str, list[Feature]] = defaultdict(list)
    vertices = 0
    for number, raw in enumerate(document["features"], start=1):
        for feature in read_feature(raw, number, most_vertices - vertices, kinds):
            vertices += shapely.get_num_coordinates(feature.shape)
            by_kind[feature.kind].append(feature)
    return by_kind


def read_feature(
    raw: object, number: int, vertices_left: int, kinds: Mapping[str, str]
) -> list[Feature]:
    """Return one feature, or one for each part of a Multi geometry, or none of another kind."""
    properties = raw.get("properties") if isinstance(raw, dict) else None
    if not isinstance(raw, dict) or not isinstance(properties, dict):
        raise InputError(f"feature {number} has no 'properties', so it has no 'kind'.")
    kind = Feature(number, "of no kind", properties).text("kind").lower()
    feature = Feature(number, kind, properties)
    if kind not in kinds:
        # Other kinds are for other programs, but a reef lost to a slip of the pen would be unfair.
        if get_close_matches(kind, kinds, cutoff=0.75):
            raise feature.fault(f"is of an unknown kind. {suggest(kind, kinds)}")
        return []
    geometry, wanted = raw.get("geometry"), kinds[kind]
    found = geometry.get("type") if isinstance(geometry, dict) else None
    if not isinstance(geometry, dict) or found not in (wanted, f"Multi{wanted}"):
        raise feature.fault(f"must be a {wanted}, but its geometry is {found or 'missing'}.")
    coordinates = geometry.get("coordinates")
    if not isinstance(coordinates, list) or not coordinates:
        raise feature.fault("has no coordinates.")
    parts = []
    for part in [coordinates] if found == wanted else coordinates:
        shape = _shape(feature, wanted, part, vertices_left)
        vertices_left -= shapely.get_num_coordinates(shape)
        parts.append(Feature(number, kind, properties, shape))
    return parts


def _shape(feature: Feature, geometry: str, coordinates: Any, vertices_left: int) -> Any:
    if geometry == "Point":
        return Point(_vertices(feature, [coordinates], 1, vertices_left)[0])
    if geometry == "LineString":
        line = LineString(_vertices(feature, coordinates, 2, vertices_left))
        if not line.length:
            raise feature.fault("has no length.")
        return line
    if not isinstance(coordinates, list) or not coordinates:
        raise feature.fault("has no coordinates.")
    rings = []
    for ring in coordinates:
        rings.append(_vertices(feature, ring, 3, vertices_left))
        vertices_left -= len(rings[-1])
    polygon = Polygon(rings[0], rings[1:])
    if not polygon.is_valid:
        reason = shapely.is_valid_reason(polygon)
        place = ", ".join(f"{float(n):.1f}" for n in re.findall(r"-?\d[\d.e+-]*", reason))
        fault = reason.partition("[")[0].lower()
        fault = "crosses itself" if "self-intersection" in fault else f"is no polygon: {fault}"
        raise feature.fault(f"{fault} at ({place}).")
    return polygon


def _vertices(feature: Feature, coordinates: Any, fewest: int, most: int) -> Floats:
    if isinstance(coordinates, list) and len(coordinates) > most:
        raise feature.fault(
            f"has {len(coordinates):,} vertices, and the map's limit leaves room for "
            f"{most:,}. Simplify it: detail under 0.1 mm does not print."
        )
    try:
        vertices = np.array(coordinates)
    except ValueError:
        vertices = np.array([])
    if vertices.ndim != 2 or vertices.shape[1] < 2 or vertices.dtype.kind not in "if":
        raise feature.fault("has coordinates that are not pairs of numbers, such as [12.5, 40].")
    vertices = vertices[:, :2].astype(float)
    if not np.isfinite(vertices).all():
        raise feature.fault("has a coordinate that is NaN or infinite.")
    if np.abs(vertices).max() > FARTHEST:
        raise feature.fault("lies far off the board. Coordinates are millimetres on the board.")
    if len(vertices) < fewest:
        raise feature.fault(f"needs at least {fewest} vertices.")
    return vertices
