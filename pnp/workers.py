"""Shares out long work through joblib: on this machine's cores, or on a Dask cluster."""

import os
import pickle
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import Any, TypeVar

from msgspec import Struct

from pnp.errors import InputError

T = TypeVar("T")

CONNECT_SECONDS = 10

# Given a malformed address, Dask hangs and then fails with a traceback of its own.
_ADDRESS = re.compile(r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[\w:.%]+\]):([0-9]{1,5})")


class Workers(Struct, frozen=True):
    count: int | None = None
    """Processes on this machine. `None` is one for each core."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers do the work in their place."""

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise InputError(f"--workers must be at least 1, not {self.count}.")
        if self.count is not None and self.cluster is not None:
            raise InputError("Give --workers for this machine or --cluster for others, not both.")
        if self.cluster is not None and not _is_address(self.cluster):
            example = "an address such as tcp://host:8786"
            raise InputError(f"--cluster takes {example}, not '{self.cluster}'.")

    def map(
        self, task: Callable[..., T], jobs: Iterable[tuple[Any, ...]], most: int
    ) -> Iterator[T]:
        """Yield `task(*job)` for each of at most `most` jobs, in their order, as each is ready."""
        if self.count == 1:  # joblib is slow to import
            yield from starmap(task, jobs)
            return
        from joblib import Parallel, cpu_count, delayed

        if self.cluster is None:
            processes = min(most, self.count or cpu_count())
            tied = {"initializer": _end_with_parent, "initargs": (os.getpid(),)}
            calls = (delayed(task)(*job) for job in jobs)
            try:
                yield from Parallel(processes, return_as="generator", batch_size=1, **tied)(calls)
            except pickle.PicklingError as error:
                advice = "It needs --workers 1."
                raise InputError(
                    f"The work cannot be pickled for other processes. {advice}"
                ) from error
        else:
            # Dask would wait for ever for what it cannot pickle or unpickle, so it is given bytes.
            with _on_cluster(self.cluster):
                calls = (delayed(_run_pickled)(_pickled((task, job), "work")) for job in jobs)
                for result in Parallel(-1, return_as="generator", batch_size=1)(calls):
                    yield _unpickled(result, "result")


def _run_pickled(work: bytes) -> bytes:
    task, job = _unpickled(work, "work")
    try:
        result = task(*job)
    except Exception as error:
        name = f"error {error!r}"
        _unpickled(_pickled(error, name), name)  # it has to travel too
        raise
    return _pickled(result, "result")


def _pickled(value: object, name: str) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        raise InputError(f"--cluster: the {name} cannot be pickled: {error}.") from error


def _unpickled(data: bytes, name: str) -> Any:
    try:
        return pickle.loads(data)
    except Exception as error:
        advice = "Every machine needs the modules that it uses."
        raise InputError(f"--cluster: the {name} cannot be unpickled: {error}. {advice}") from error


def _end_with_parent(parent: int) -> None:
    """Start a thread that ends this worker when its parent has gone, even by SIGKILL."""
    import multiprocessing

    def watch() -> None:
        # Windows keeps a dead parent's number, but gives each worker a handle to wait on.
        if sys.platform == "win32" and (process := multiprocessing.parent_process()):
            process.join()
        else:
            while os.getppid() == parent:
                time.sleep(0.25)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _is_address(text: str) -> bool:
    match = _ADDRESS.fullmatch(text)
    return match is not None and 0 < int(match[1]) < 2**16


@contextmanager
def _on_cluster(address: str) -> Iterator[None]:
    from importlib.metadata import version

    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask: pip install 'pnp-kits[cluster]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(f"--cluster: no Dask scheduler answers at '{address}'.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"--cluster: the scheduler at '{address}' has no workers.") from None
        # Another release may play other games from the same seed.
        try:
            releases = client.run(_run_pickled, _pickled((_release, ()), "work")).values()
            alike = set(map(pickle.loads, releases)) == {_release()}
        except (ImportError, AttributeError):
            alike = False
        if not alike:
            needed = f"pnp-kits {version('pnp-kits')}"
            raise InputError(f"--cluster: every worker at '{address}' needs {needed} installed.")
        with parallel_config(backend="dask", client=client):
            yield


def _release() -> str:
    from importlib.metadata import version

    return version("pnp-kits")
