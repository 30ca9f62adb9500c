"""The places that a report warns of, and the names that it puts on a small chart."""

from cmath import polar, rect

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.model import Map
from pnp.games.toileticus.maps.playing import Hotspots
from pnp.maps.plane import position

LETTER = 15 / 520
"""The height of a name as a share of the board's width: 10 pixels on a narrow phone."""


class Mark(Struct, frozen=True):
    """A numbered place. y runs down."""

    kind: str
    x: float
    y: float
    near: str
    share: float
    fails: bool = False


class Label(Struct, frozen=True):
    name: str
    x: float
    y: float


def danger_marks(verdict: Verdict, places: Hotspots | None) -> list[Mark]:
    """Return the gap that most routes from Olympus share, and where most ships are wrecked."""
    game_map = verdict.sea

    def mark(kind: str, where: complex, share: float, fails: bool = False) -> Mark:
        near = min(game_map.lands, key=lambda land: abs(position(land.spot) - where)).name
        return Mark(kind, where.real, game_map.height - where.imag, near, share, fails)

    marks = [
        mark("gap", gate.where, gate.value or 0, not gate.passed)
        for gate in verdict.deciding
        if gate.where is not None
    ]
    if places and places.wreck_spot is not None:
        rocks = mark("rocks", places.wreck_spot, places.wreck_share)
        marks.append(_clear_of(marks[0], rocks, game_map) if marks else rocks)
    return marks


def _clear_of(under: Mark, mark: Mark, game_map: Map) -> Mark:
    """Return a mark moved just so far that it hides no number. Ships are often wrecked in a gap."""
    distance, angle = polar(complex(mark.x - under.x, mark.y - under.y))
    at = complex(under.x, under.y) + rect(max(distance, 1.6 * LETTER * game_map.width), angle)
    x, y = np.clip([at.real, at.imag], 0, game_map.size).tolist()
    return replace(mark, x=x, y=y)


def phone_labels(game_map: Map, marks: list[Mark]) -> list[Label]:
    """Put each Land's name beside its spot, where it covers least of other names and marks."""
    size = LETTER * game_map.width
    spots = [complex(land.spot.x, game_map.height - land.spot.y) for land in game_map.lands]
    # A box is its centre and half its width and height, as complex numbers.
    fixed = [(at, size * (1.05 + 1.05j)) for at in (*spots, *(complex(m.x, m.y) for m in marks))]
    placed: dict[int, tuple[complex, complex]] = {}
    for number in list(range(len(spots))) * 2:
        half = size * complex(0.24 * len(game_map.lands[number].name) + 0.1, 0.5)
        sideways, upright = half.real + 1.1 * size, 1.55j * size
        offsets = [
            across * half.real + up for across in (0, 0.6, -0.6) for up in (upright, -upright)
        ]
        tries = spots[number] + np.array([*offsets, sideways, -sideways])
        x = np.minimum(np.maximum(tries.real, half.real), game_map.width - half.real)
        tries = x + 1j * tries.imag.clip(half.imag, game_map.height - half.imag)
        placed.pop(number, None)
        centres, halves = np.array([*fixed, *placed.values()]).T
        apart, reach = tries[:, None] - centres, halves + half
        covered = (reach.real - abs(apart.real)).clip(0) * (reach.imag - abs(apart.imag)).clip(0)
        placed[number] = complex(tries[covered.sum(axis=1).argmin()]), half
    return [Label(game_map.lands[n].name, at.real, at.imag) for n, (at, _) in placed.items()]
