"""The papers, card sizes and label sheets that have names."""

import tomllib

from pnp.bundled import DATA
from pnp.units import Size

_STOCK = tomllib.loads((DATA / "stock.toml").read_text(encoding="utf-8"))

MARGIN: float = _STOCK["margin"]
PAPERS = {name: Size(*size) for name, size in _STOCK["papers"].items()}
CARDS = {name: Size(*size) for name, size in _STOCK["cards"].items()}
LABELS = _STOCK["labels"]
