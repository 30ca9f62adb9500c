"""Times `pnp preview` from the save of a cell to its new picture in Chromium.

    .venv/bin/python -m benchmarks.preview

Needs Linux, and Chromium on the PATH.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pnp
from benchmarks.decks import write_deck
from tests.browser import chromium, new_page

_SAVES = 5
_SHOWN = """([figure, old]) => {
    const image = figure.querySelector("img"), wanted = figure.dataset.picture;
    return wanted !== old && image.complete && image.currentSrc.endsWith(wanted);
}"""


def cpu_seconds(process: subprocess.Popen) -> float:
    ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def measure(browser, source: Path, table: Path, word: str, piece: str) -> str:
    """Each save changes a word in the table, which the piece shows."""
    command, text = (
        [sys.executable, "-m", "pnp", "preview", source, "--port", "0"],
        table.read_text(),
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    waits = []
    with subprocess.Popen(command, **pipes) as process, new_page(browser) as page:
        try:
            page.set_default_timeout(300_000)
            page.goto(process.stdout.readline())
            figure = page.wait_for_selector(f"figure[data-key='{piece}-front']")
            figure.evaluate("figure => figure.scrollIntoView()")
            page.wait_for_function(_SHOWN, arg=[figure, ""])
            page.wait_for_function("() => [...document.images].every(image => image.complete)")
            spent = cpu_seconds(process)
            for n in range(_SAVES):
                old, saved = figure.get_attribute("data-picture"), time.perf_counter()
                table.write_text(text.replace(word, f"{word}{n}", 1))
                page.wait_for_function(_SHOWN, arg=[figure, old])
                waits.append(time.perf_counter() - saved)
            spent = (cpu_seconds(process) - spent) / _SAVES
        finally:
            process.terminate()
    return f"{statistics.median(waits):.2f} s to the picture, {spent:.2f} s of pnp's CPU"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        for cards in (100, 500):
            (folder := Path(scratch, str(cards))).mkdir()
            write_deck(folder, cards)
            table = folder / "cards.csv"
            print(f"{cards} cards:", measure(browser, table, table, " 1", "card-1"))
        for kit, table, word, piece in (
            ("odin", "critters.csv", "Wolf", "critter-1"),
            ("toileticus", "items.csv", "Jason", "collection-card-1"),
        ):
            pnp.new_kit(folder := Path(scratch, kit), kit)
            print(f"{kit}:", measure(browser, folder, folder / table, word, piece))
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
