"""A verdict laid out to be read. `templates/reports/toileticus/map.html` puts it into words."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.games.toileticus.maps.fairness.standard import Standard, measured_crew, standard
from pnp.games.toileticus.maps.fairness.verdict import Verdict
from pnp.games.toileticus.maps.model import with_half
from pnp.games.toileticus.maps.report.dangers import Label, Mark, danger_marks, phone_labels
from pnp.games.toileticus.maps.report.gauges import Gauge, gauge_of
from pnp.games.toileticus.maps.report.overlay import points
from pnp.games.toileticus.maps.report.played import Glance, can_be_played, glance_at
from pnp.games.toileticus.maps.report.summary import for_whom
from pnp.games.toileticus.maps.report.trips import TripRow, crew_shares, trips_by_start
from pnp.games.toileticus.maps.report.voyages import Sample, sample_from_olympus
from pnp.games.toileticus.maps.routes.sailable import route_faults
from pnp.maps.plane import positions


class Report(Struct, frozen=True):
    """That of an unsailable map ends with its faulty routes."""

    verdict: Verdict
    standard: Standard
    crew: int
    """The one that chances are for, where no other is named."""
    monsters: Sequence[str]
    faulty_routes: Sequence[str] = ()
    gauges: Sequence[Gauge] = ()
    trips: Sequence[Sequence[TripRow]] = ()
    """For each Land, those that start from it."""
    spots: Sequence[str] = ()
    """Each Land's, as a point of SVG."""
    crew_shares: Sequence[float] = ()
    samples: Sequence[Sample] = ()
    played: Glance | None = None
    marks: Sequence[Mark] = ()
    labels: Sequence[Label] = ()
    holds: str = ""
    with_half = staticmethod(with_half)


def report_of(verdict: Verdict, monsters: Sequence[str]) -> Report:
    """`monsters` are named in the order of the battle odds."""
    game_map = verdict.sea
    limits, crew = standard(game_map.difficulty), measured_crew(game_map)
    if not verdict.sailable:
        faulty = [points(positions(route.line), game_map) for route in route_faults(game_map)]
        return Report(verdict, limits, crew, monsters, faulty, labels=phone_labels(game_map, []))
    played = glance_at(verdict) if can_be_played(verdict) else None
    marks = danger_marks(verdict, played.hotspots if played else None)
    return Report(
        verdict,
        limits,
        crew,
        monsters,
        gauges=[gauge_of(gate) for gate in verdict.deciding],
        trips=trips_by_start(verdict, crew, limits.tiers),
        spots=[points(positions(land.spot), game_map) for land in game_map.lands],
        crew_shares=crew_shares(verdict),
        samples=sample_from_olympus(verdict, crew),
        played=played,
        marks=marks,
        labels=phone_labels(game_map, marks),
        holds=for_whom(verdict),
    )
