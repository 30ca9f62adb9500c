"""The report of a playtest: one HTML file, with its plots, fonts and ornaments inside it."""

from pnp.playtest.plots import SERIES, plot_of
from pnp.playtest.results import CAVEAT, Findings
from pnp.playtest.summary import label_text
from pnp.playtest.tally import CONFIDENCE
from pnp.writers.html import write_html


def report_html(findings: Findings) -> str:
    names = findings.names
    comparisons = findings.comparisons()
    return write_html(
        "playtest.html",
        findings=findings,
        names=names,
        sections=[(comparison, plot_of(comparison, names)) for comparison in comparisons],
        label_text=label_text,
        caveat=CAVEAT,
        confidence=f"{CONFIDENCE:.0%}",
        colours=SERIES,
    )
