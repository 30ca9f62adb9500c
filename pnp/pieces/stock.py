"""The papers, card sizes and label sheets that have names."""

from typing import NamedTuple

from pnp.bundled import DATA
from pnp.files import read_toml
from pnp.units import Size


class Labels(NamedTuple):
    """A sheet of round labels."""

    paper: str
    diameter: float
    grid: tuple[int, int]
    corner: tuple[float, float]
    """The top left of the first label's bounding box."""
    pitch: tuple[float, float]


_STOCK = read_toml(DATA / "stock.toml")

MARGIN: float = _STOCK["margin"]
PAPERS = {name: Size(*size) for name, size in _STOCK["papers"].items()}
CARDS = {name: Size(*size) for name, size in _STOCK["cards"].items()}
LABELS = {name: Labels(**sheet) for name, sheet in _STOCK["labels"].items()}
