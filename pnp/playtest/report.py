"""The report of a playtest: one HTML file, with its plots, fonts and ornaments inside it."""

from base64 import b64encode

import uharfbuzz
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.bundled import DATA, TEMPLATES
from pnp.drawing.fonts import DISPLAY, SANS, Font
from pnp.playtest.plots import SERIES, plot_of
from pnp.playtest.results import CAVEAT, Findings
from pnp.playtest.summary import label_text
from pnp.playtest.tally import CONFIDENCE

_CHARACTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…−")]
"""Of the fonts that are embedded. The browser finds any others for itself."""


def report_html(findings: Findings) -> str:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 1) if isinstance(value, float) else value,
    )
    names = findings.names
    comparisons = findings.comparisons()
    return templates.get_template("playtest.html").render(
        findings=findings,
        names=names,
        sections=[(comparison, plot_of(comparison, names)) for comparison in comparisons],
        label_text=label_text,
        art=_art,
        fonts={"display": _font(DISPLAY.regular), "text": _font(SANS.regular)},
        caveat=CAVEAT,
        confidence=f"{CONFIDENCE:.0%}",
        colours=SERIES,
    )


def _art(name: str) -> str:
    return _address("image/svg+xml", (DATA / "art" / name).read_bytes())


def _font(font: Font) -> str:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(_CHARACTERS)
    wanted.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"lnum", b"tnum"))
    subset = uharfbuzz.subset(uharfbuzz.Face(font.file.read_bytes()), wanted)
    return _address("font/ttf", subset.blob.data)


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
