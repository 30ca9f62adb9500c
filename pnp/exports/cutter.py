"""Lines for a cutting machine, as an SVG for each sheet, and the PDF that they register with."""

from collections.abc import Iterator

from pnp.drawing.colours import colour
from pnp.drawing.geometry import Box
from pnp.drawing.model import Group, Page, Shape, Stroke
from pnp.drawing.paths import Path
from pnp.exports import Files, Request
from pnp.exports.pictures import page_names
from pnp.exports.single_pass import single_pass
from pnp.sheets.advice import printing_advice
from pnp.sheets.marks import fold_line
from pnp.sheets.model import Sheet
from pnp.sheets.setup import Setup
from pnp.writers.pdf import write_pdf
from pnp.writers.svg import write_svg

_CUT = Stroke(colour("#ff0000"), 0.025)
_SCORE = Stroke(colour("#0000ff"), 0.025)


def files(request: Request) -> Files:
    edition, setup = request.edition, request.edition.setup
    request.advice.extend(printing_advice(edition.prints, setup))
    if not edition.pages:
        return
    request.advice.append("Each SVG lies over that page of kit.pdf. Cut red, and score blue.")
    yield "kit.pdf", write_pdf(edition.pages, edition.kit.title, setup.printer_duplex)
    for name, side in zip(page_names(edition), edition.prints, strict=True):
        if side.side == "front" and side.sheet.use == "cut":
            yield f"{name}.svg", write_svg(_lines(side.sheet, setup))


def _lines(sheet: Sheet, setup: Setup) -> Page:
    # A folded sheet is glued before it is cut, so one cut goes through both sides of a piece.
    placements = [p for p in sheet.front if p.cell.side == "front" or not sheet.fold]
    cuts = single_pass([p.piece.design.outline().transformed(p.matrix) for p in placements])
    scores = [
        p.piece.design.folds.transformed(p.matrix) for p in placements if p.piece.design.folds
    ]
    scores += _sheet_fold(sheet, setup)
    # Scores come first: once it is cut, a piece is loose.
    layers = [
        Group(tuple(Shape(path, stroke=stroke) for path in paths))
        for paths, stroke in ((scores, _SCORE), (cuts, _CUT))
        if paths
    ]
    return Page(setup.paper, Group(tuple(layers)))


def _sheet_fold(sheet: Sheet, setup: Setup) -> Iterator[Path]:
    """Not where pieces lie right against it, since their cut is there."""
    if sheet.fold:
        line = fold_line(sheet.fold, setup.live).path
        beside = Box.around(line.points()).grown(0.01)
        if not any(beside.overlaps(placement.box) for placement in sheet.front):
            yield line
