"""Compiles the C in this folder to `loops.wasm`. Only someone who changes the C needs this."""

import subprocess
import sys
from pathlib import Path

from pnp.games.toileticus.compiled import BINARY

FLAGS = (
    *("-target", "wasm32-freestanding", "-mcpu=generic+nontrapping_fptoint+bulk_memory+simd128"),
    *(
        "-O2",
        "-fno-unroll-loops",
        "-fno-strict-aliasing",
        "-ffp-contract=off",
        "-Wall",
        "-Werror",
        "-nostdlib",
        "-s",
    ),
    *("-Wl,--no-entry", "-Wl,-z,stack-size=65536"),
)


def build(target: Path = BINARY) -> None:
    sources = sorted(BINARY.parent.glob("*.c"))
    command = [sys.executable, "-m", "ziglang", "cc", *FLAGS, "-o", str(target), *map(str, sources)]
    subprocess.run(command, check=True)
    target.chmod(0o644)


if __name__ == "__main__":
    build()
