"""Sums over many games, which take no more room than one, and the estimates that follow."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from math import sqrt
from operator import add, mul
from statistics import NormalDist

from pnp.errors import InputError
from pnp.playtest.measures import Estimate, Kind, Label, Measure, Record, Records

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(slots=True)
class _Sums:
    """For the ratio of a total to a count, each of them summed over games.

    The events of one game are not independent, so errors are worked out from whole games.
    """

    games: int = 0
    count: float = 0
    total: float = 0
    count_squared: float = 0
    total_squared: float = 0
    product: float = 0
    signed: bool = False
    """Whether any total was below zero."""

    def add(self, counts: Sequence[float], totals: Sequence[float]) -> None:
        """Add some games, each with its count and its total."""
        self.games += len(counts)
        self.count += sum(counts)
        self.total += sum(totals)
        self.count_squared += sum(map(mul, counts, counts))
        self.total_squared += sum(map(mul, totals, totals))
        self.product += sum(map(mul, counts, totals))
        self.signed |= min(totals, default=0) < 0

    def merge(self, other: "_Sums") -> None:
        self.games += other.games
        self.count += other.count
        self.total += other.total
        self.count_squared += other.count_squared
        self.total_squared += other.total_squared
        self.product += other.product
        self.signed |= other.signed


class Tally:
    def __init__(self, measures: Sequence[Measure]) -> None:
        self.games = 0
        self._kinds = {measure.name: measure.kind for measure in measures}
        self._sums: dict[tuple[str, Label], _Sums] = defaultdict(_Sums)
        self._wholes = {m.name: _Sums() for m in measures if m.kind is Kind.SHARE}
        """What each share is a part of."""

    def add(self, records: Iterable[Record]) -> None:
        batch = Records.of(records)
        self.games += batch.games
        wholes: dict[str, list[float]] = defaultdict(lambda: [0] * batch.games)
        for (measure, _), (_, totals) in batch.columns.items():
            if measure not in self._kinds:
                raise InputError(
                    f"The game recorded '{measure}', which is not one of its measures."
                )
            if measure in self._wholes:
                wholes[measure] = list(map(add, wholes[measure], totals))
        for measure, by_game in wholes.items():
            some = [whole for whole in by_game if whole]
            self._wholes[measure].add(some, some)
        for (measure, label), (counts, totals) in batch.columns.items():
            per_game = self._kinds[measure] is Kind.PER_GAME
            out_of = wholes.get(measure, [1] * batch.games if per_game else counts)
            if any(counts):  # only the games that mention a label are added
                sums = self._sums[measure, label]
                sums.add(list(compress(out_of, counts)), list(compress(totals, counts)))

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        for key, sums in other._sums.items():
            self._sums[key].merge(sums)
        for measure, sums in other._wholes.items():
            self._wholes[measure].merge(sums)

    def estimates(self, measure: Measure) -> dict[Label, Estimate]:
        """Return estimates by label. A rate or a mean of what never happened is left out."""
        seen = [label for name, label in self._sums if name == measure.name]
        if measure.kind is Kind.EFFECT:
            return _effects(
                {label: self._sums[measure.name, label] for label in sorted(seen, key=str)}
            )
        found = {}
        for label in in_order(measure, seen):
            sums = self._sums.get((measure.name, label), _Sums())
            # A game that never mentions a label still counts towards its share, or its average.
            if measure.kind is Kind.SHARE:
                base = self._wholes[measure.name]
            elif measure.kind is Kind.PER_GAME:
                base = _Sums(self.games, self.games, count_squared=self.games)
            else:
                base = sums
            if base.count:
                found[label] = _ratio(sums, base, is_chance(measure))
        return found


def is_chance(measure: Measure) -> bool:
    return measure.kind in (Kind.RATE, Kind.SHARE, Kind.EFFECT)


def in_order(measure: Measure, labels: Sequence[Label]) -> list[Label]:
    others = set(labels) - set(measure.labels)
    return [*measure.labels, *sorted(others, key=lambda label: (isinstance(label, str), label))]


def _effects(rates: Mapping[Label, _Sums]) -> dict[Label, Estimate]:
    """Return each rate less the pooled one, with intervals that all hold at once (Bonferroni)."""
    if not rates:
        return {}
    pooled = sum(s.total for s in rates.values()) / sum(s.count for s in rates.values())
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / len(rates))
    effects = {}
    for label, sums in rates.items():
        rate, interval = _ratio(sums, sums, True, z)
        low, high = interval or (0, 1)
        effects[label] = Estimate(rate - pooled, (low - pooled, high - pooled))
    return dict(sorted(effects.items(), key=lambda effect: -effect[1].value))


def _ratio(sums: _Sums, base: _Sums, chance: bool, z: float = _Z) -> Estimate:
    value = sums.total / base.count
    scatter = sums.total_squared - 2 * value * sums.product + value**2 * base.count_squared
    variance = max(scatter, 0) / base.count**2
    if chance:
        # As many independent trials as would vary this much; or, if nothing varies, the games.
        trials = value * (1 - value) / variance if variance > 1e-15 else base.games
        return Estimate(value, _wilson(value, trials, z))
    if base.games < 2:
        return Estimate(value, None)
    margin = z * sqrt(variance * base.games / (base.games - 1))
    return Estimate(
        value, (value - margin if sums.signed else max(0, value - margin), value + margin)
    )


def _wilson(chance: float, trials: float, z: float) -> tuple[float, float]:
    """Wilson's score interval, which stays between 0 and 1 and is not empty at either."""
    pull = z**2 / trials
    centre = (chance + pull / 2) / (1 + pull)
    margin = sqrt(pull * chance * (1 - chance) + pull**2 / 4) / (1 + pull)
    return min(chance, max(0, centre - margin)), max(chance, min(1, centre + margin))
