"""Turns the elliptical arc of an SVG path into cubic curves."""

from cmath import phase, rect
from math import ceil, radians, sqrt, tan, tau

from pnp.drawing.geometry import Point
from pnp.drawing.paths import Segment

_LONGEST_CURVE = tau / 4
"""A quarter of a circle strays from it by less than 0.03 % of the radius."""


def arc(
    start: Point, end: Point, rx: float, ry: float, degrees: float, large: bool, clockwise: bool
) -> list[Segment]:
    """Return the curves of an arc. Radii that are too short to reach its end are lengthened."""
    if start == end or not (rx and ry):
        return [("L", end)]
    # The ellipse is a unit circle that has been stretched along `across` and `down`.
    tilt = rect(1, radians(degrees))
    middle, chord = (complex(*start) + complex(*end)) / 2, complex(*start) - complex(*end)
    upright = chord / tilt / 2
    half = complex(upright.real / rx, upright.imag / ry)
    growth = max(1, abs(half))
    half, across, down = half / growth, rx * growth * tilt, ry * growth * tilt * 1j
    centre = half * 1j * sqrt(max(0, 1 / abs(half) ** 2 - 1)) * (1 if large == clockwise else -1)
    first = phase(half - centre)
    sweep = (phase(-half - centre) - first) % tau - tau * (not clockwise)
    count = max(1, ceil(abs(sweep) / _LONGEST_CURVE - 1e-6))
    step = sweep / count
    handle = 1j * tan(step / 4) * 4 / 3

    def placed(point: complex) -> Point:
        at = middle + across * (centre.real + point.real) + down * (centre.imag + point.imag)
        return at.real, at.imag

    curves: list[Segment] = []
    for n in range(count):
        a, b = rect(1, first + n * step), rect(1, first + (n + 1) * step)
        to = end if n == count - 1 else placed(b)
        curves.append(("C", (*placed(a + a * handle), *placed(b - b * handle), *to)))
    return curves
