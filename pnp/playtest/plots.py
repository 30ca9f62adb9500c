"""Lays out a plot as plain marks, in pixels. The report's template turns them into SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, gcd, log10
from typing import NamedTuple

from pnp.playtest.measures import Label
from pnp.playtest.results import Comparison
from pnp.playtest.summary import label_text
from pnp.playtest.tally import Estimate, is_chance

WIDTH = 520
SERIES = 6
"""As many variants as have a colour each."""

_LETTER = 6.2
"""The width of an average letter of a label."""
_LONGEST_LABEL = 40

Rows = Mapping[str, Sequence[Estimate | None]]


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    series: int
    tip: str


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    role: str


class Text(NamedTuple):
    x: float
    y: float
    text: str
    role: str


@dataclass(frozen=True)
class Plot:
    height: float
    width: float = WIDTH
    grid: list[Line] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


@dataclass(frozen=True)
class _Scale:
    ticks: list[float]
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.start + min(1, max(0, share)) * (self.end - self.start)


def plot_of(comparison: Comparison, variants: Sequence[str]) -> Plot | None:
    """None where a plot would say no more than the figures, or would be too crowded to read."""
    rows, measure = comparison.rows, comparison.measure
    if None in rows:
        each = {name: [estimate] for name, estimate in zip(variants, rows[None], strict=True)}
        return _bars(comparison, each, by_row=True) if len(variants) > 1 else None
    if len(variants) > SERIES:
        return None
    if measure.axis and all(isinstance(label, int) for label in rows):
        return _columns(comparison)
    return _bars(comparison, {label_text(measure, label): row for label, row in rows.items()})


def _bars(comparison: Comparison, rows: Rows, by_row: bool = False) -> Plot:
    """A row for each label, with a bar for each variant."""
    series = max(map(len, rows.values()))
    thickness = 15 if series == 1 else 11
    pitch = series * (thickness + 1) + 8
    left = 14 + _LETTER * min(max(map(len, rows)), _LONGEST_LABEL)
    scale = _Scale(_ticks(comparison), left, WIDTH - 58)
    floor_y = pitch * len(rows) + 4
    plot = Plot(floor_y + 20)
    for tick in scale.ticks:
        plot.grid.append(Line(scale.at(tick), 0, scale.at(tick), floor_y, "grid"))
        plot.texts.append(Text(scale.at(tick), floor_y + 11, _tick(comparison, tick), "tick"))
    for number, (label, estimates) in enumerate(rows.items()):
        top = 6 + number * pitch
        shown = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
        plot.texts.append(Text(left - 8, top + (pitch - 9) / 2, shown, "label"))
        for place, estimate in enumerate(estimates):
            if estimate is None:
                continue
            y = top + place * (thickness + 1)
            middle = y + thickness / 2
            start, end = sorted((scale.at(0), scale.at(estimate.value)))
            colour = number if by_row and len(rows) <= SERIES else place
            tip = _tip(comparison, label, estimate)
            plot.bars.append(Bar(start, y, end - start, thickness, colour, tip))
            plot.texts.append(Text(WIDTH - 2, middle, comparison.figure(estimate.value), "figure"))
            if estimate.interval:
                low, high = map(scale.at, estimate.interval)
                plot.lines.append(Line(low, middle, high, middle, "interval"))
    plot.lines.extend(Line(scale.at(p), 0, scale.at(p), floor_y, "par") for p in comparison.pars)
    return plot


def _columns(comparison: Comparison) -> Plot:
    """Whole numbers from left to right, with a column at each for each variant."""
    rows = {label: row for label, row in comparison.rows.items() if isinstance(label, int)}
    step = gcd(*rows) or 1  # a game may round its numbers, to fives for instance
    numbers = range(min(rows), max(rows) + 1, step)
    series = len(rows[numbers[0]])
    left, floor_y = 42, 190
    scale = _Scale(_ticks(comparison), floor_y, 10)
    pitch = (WIDTH - left) / len(numbers)
    thickness = min(0.8 * pitch / series, 56)
    plot = Plot(floor_y + 40)
    for tick in scale.ticks:
        plot.grid.append(Line(left, scale.at(tick), WIDTH, scale.at(tick), "grid"))
        plot.texts.append(Text(left - 6, scale.at(tick), _tick(comparison, tick), "tick side"))
    every = step * max(1, round(_round_step(len(numbers) / 20)))
    role = "interval" if thickness > 12 else "interval fine"
    for column, number in enumerate(numbers):
        centre = left + (column + 0.5) * pitch
        if number % every == 0:
            plot.texts.append(Text(centre, floor_y + 12, str(number), "tick"))
        for place, estimate in enumerate(rows.get(number, ())):
            if estimate is None:
                continue
            x = centre + (place - series / 2) * thickness
            top, bottom = sorted((scale.at(0), scale.at(estimate.value)))
            tip = _tip(comparison, label_text(comparison.measure, number), estimate)
            plot.bars.append(Bar(x, top, thickness, bottom - top, place, tip))
            if estimate.interval:
                low, high = map(scale.at, estimate.interval)
                plot.lines.append(Line(x + thickness / 2, low, x + thickness / 2, high, role))
    plot.lines.extend(Line(left, scale.at(p), WIDTH, scale.at(p), "par") for p in comparison.pars)
    plot.texts.append(Text((left + WIDTH) / 2, floor_y + 31, comparison.measure.axis, "axis"))
    return plot


def _ticks(comparison: Comparison) -> list[float]:
    """Round numbers that span 0, the pars and every estimate."""
    estimates = [estimate for row in comparison.rows.values() for estimate in row if estimate]
    values = [0, *comparison.pars, *(estimate.value for estimate in estimates)]
    # The interval of something rare may be huge, and is cut off before it flattens all the rest.
    reach = 1.5 * max(map(abs, values)) or 1
    highs = [min(estimate.interval[1], reach) for estimate in estimates if estimate.interval]
    low, high = min(values), max(values + highs)
    step = _round_step((high - low or 1) / 5)
    first = floor(low / step)
    return [n * step for n in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= least)


def _tick(comparison: Comparison, value: float) -> str:
    return f"{100 * value:g}%" if is_chance(comparison.measure) else f"{value:g}"


def _tip(comparison: Comparison, label: Label, estimate: Estimate) -> str:
    span = f" ({comparison.span(estimate)})" if estimate.interval else ""
    return f"{label}: {comparison.figure(estimate.value)}{span}"
