"""Times `pnp build piecepack` as a whole process, from the interpreter's start to the PDF.

    .venv/bin/python benchmarks/piecepack.py [--runs N]

piecepackr is not run. Its figure was taken on another machine, so the ratio is only a guide.
Exits with 1 if a target is missed. Needs Linux or macOS.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click

PIECEPACKR_SECONDS = 10.4
MOST_SECONDS = PIECEPACKR_SECONDS / 10
MOST_PAGES = 5


def cpu_seconds(out: Path) -> float:
    """User and system time of one build."""
    command = [sys.executable, "-m", "pnp", "build", "piecepack", "--paper", "a4"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([*command, "--out", str(out)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=7, show_default=True)
def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        times = [cpu_seconds(out) for _ in range(runs)]
        pages = len(json.loads((out / "manifest.json").read_bytes())["pages"])
        kilobytes = (out / "kit.pdf").stat().st_size / 1000
    median = statistics.median(times)
    click.echo(
        f"pnp         {median:5.2f} s of CPU (median of {runs}, {min(times):.2f} to "
        f"{max(times):.2f}), {pages} A4 pages, {kilobytes:.0f} kB\n"
        f"piecepackr  {PIECEPACKR_SECONDS:5.2f} s of CPU on another machine, {MOST_PAGES} A4 pages"
    )
    if median > MOST_SECONDS or pages > MOST_PAGES:
        sys.exit(f"Missed the target of {MOST_SECONDS:.2f} s and {MOST_PAGES} pages.")


if __name__ == "__main__":
    main()
