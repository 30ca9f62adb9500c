"""Each gate as a gauge: a scale, the part of it that passes, and a needle."""

from msgspec import Struct

from pnp.games.toileticus.maps.fairness.reading import Gate

_UNITS = {"distance": "turns", "farthest": "turns", "round trip": "turns", "variety": "Lands"}
"""Every other gate measures a chance or a share."""


class Gauge(Struct, frozen=True):
    gate: Gate
    reading: str | None
    limit: str
    passing: tuple[float, float]
    needle: float
    """Both in hundredths of the scale."""


def gauge_of(gate: Gate) -> Gauge:
    limit, unit = gate.limit, _UNITS.get(gate.name)
    full_scale = 2 * limit.magnitude if unit else 1

    def place(value: float) -> float:
        return 100 * min(1, max(0, value / full_scale))

    def figure(value: float) -> str:
        if unit:
            return f"{round(value, 2):g} {unit.removesuffix('s') if value == 1 else unit}"
        return f"{round(100 * value, 1):g}%"

    reading = None if gate.value is None else figure(gate.value)
    passing = place(limit.least), place(limit.most)
    return Gauge(gate, reading, limit.worded(figure), passing, place(gate.value or 0))
