"""Measures the built-in games as printed: sheets, file size, and the ink that `--ink low` saves.

    .venv/bin/python benchmarks/kits.py

Ink is the mean darkness of the pages' pixels at 300 dpi. Exits with 1 if a target is missed.
"""

import sys
import tempfile

import numpy as np

import pnp
from pnp.api.printing import Result
from pnp.writers.png import rasterise

MOST_INK = 0.35
MOST_BYTES = 3_000_000


def build(kit: str, ink: str) -> tuple[Result, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        result = pnp.build(kit, pnp.Options(paper="a4", seed=1, ink=ink), out=folder)
        return result, (result.folder / "kit.pdf").read_bytes()


def darkness(pdf: bytes) -> float:
    return sum(255 - float(np.asarray(page).mean()) for page in rasterise(pdf, 300))


def main() -> int:
    missed = False
    for kit in ("toileticus", "odin"):
        (result, colour), (_, low) = build(kit, "colour"), build(kit, "low")
        share = darkness(low) / darkness(colour)
        print(f"{kit}: {result.sheets} sheets, {len(colour) // 1000} kB, low ink {share:.0%}")
        missed |= share > MOST_INK or len(colour) > MOST_BYTES
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
