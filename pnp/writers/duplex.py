"""How a PDF asks the printer to turn its sheets. Naming it needs no import of reportlab."""

from typing import Literal

Duplex = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]
