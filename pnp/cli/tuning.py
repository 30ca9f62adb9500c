"""Sets Python up for one short job. A program that imports pnp keeps its own settings."""

import gc
import sys
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def run_tuned(job: Callable[[], T]) -> T:
    gc.set_threshold(1_000_000, 100)  # drawings hold no cycles, and looking for them is slow
    # Once so large a block has been freed, glibc reuses the memory of arrays and pictures,
    # and no longer asks the system for each afresh.
    bytes(31 * 2**20)
    return job()


# CPython keeps its frames in blocks of 16 kB. It asks the system for a block whenever a call goes
# past the end of one, and gives it back on return: thousands of times in a build. One large frame
# gets a block with room for all the calls under it.
run_tuned.__code__ = run_tuned.__code__.replace(co_stacksize=2**15)


def leave_drawings() -> None:
    """Keep Python from spending its last moments on freeing drawings, and the caches of them."""
    names = [name for name in [*sys.modules] if name.startswith(("pnp.drawing", "pnp.writers"))]
    kept: list[object] = [vars(sys.modules[name]).copy() for name in names]
    kept.append(kept)  # only the collector could free a cycle, and it passes over what is frozen
    gc.freeze()
