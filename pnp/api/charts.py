"""The files that show a map: its chart in three formats, and the report on its verdict."""

from pnp.api.map_makers import MadeMap
from pnp.drawing.model import Group, Page
from pnp.faces.preflight import Inspector
from pnp.units import INCH
from pnp.writers.html import picture_address
from pnp.writers.pdf import write_pdf
from pnp.writers.png import encode_line_art, rasterise
from pnp.writers.svg import write_svg

REPORT_FILE = "report.html"
PNG_WIDTH = 1800
"""The pixels along the longer side of `map.png`."""


def chart_files(made: MadeMap, chart: Group) -> dict[str, bytes]:
    """Return the chart's files. A map that has not been judged gets no report."""
    page, dpi = Page(made.map.size, chart), INCH * PNG_WIDTH / max(made.map.size)
    pdf = write_pdf([page], made.map.name or "Map")
    (picture,) = rasterise(pdf, dpi)
    files = {"map.pdf": pdf, "map.svg": write_svg(page), "map.png": encode_line_art(picture, dpi)}
    return {**files, REPORT_FILE: made.report(picture_address(picture))} if made.verdict else files


def chart_warnings(chart: Group) -> tuple[str, ...]:
    """Return each warning once, though a name may be lettered in several places."""
    return tuple(dict.fromkeys(flaw.message for flaw in Inspector().flaws(chart, None)))
