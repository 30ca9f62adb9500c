"""Shares out long work through joblib: on this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from pnp.errors import InputError

T = TypeVar("T")

CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    count: int | None = None
    """Processes on this machine. `None` is one for each core."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers do the work in their place."""

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise InputError(f"--workers must be at least 1, not {self.count}.")
        if self.count is not None and self.cluster is not None:
            raise InputError("Give --workers for this machine or --cluster for others, not both.")

    def map(
        self, task: Callable[..., T], jobs: Iterable[tuple[Any, ...]], most: int
    ) -> Iterator[T]:
        """`task(*job)` for each of at `most` so many jobs, in their order, as each is ready."""
        from joblib import Parallel, cpu_count, delayed

        calls = (delayed(task)(*job) for job in jobs)
        if self.cluster is None:
            processes = min(most, self.count or cpu_count())
            yield from Parallel(processes, return_as="generator", batch_size=1)(calls)
        else:
            with _on_cluster(self.cluster):
                yield from Parallel(-1, return_as="generator", batch_size=1)(calls)


@contextmanager
def _on_cluster(address: str) -> Iterator[None]:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask: pip install 'pnp-kits[cluster]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"--cluster: no Dask scheduler answers at '{address}': {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"--cluster: the scheduler at '{address}' has no workers.") from None
        # Another release may play other games from the same seed.
        if strangers := [w for w, has in client.run(_release).items() if has != _release()]:
            raise InputError(f"--cluster: the worker {strangers[0]} needs pnp-kits {_release()}.")
        with parallel_config(backend="dask", client=client):
            yield


def _release() -> str:
    from importlib.metadata import version

    return version("pnp-kits")
