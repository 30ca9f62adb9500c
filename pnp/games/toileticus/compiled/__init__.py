"""Runs the inner loops, which are written in C and shipped as WebAssembly in `loops.wasm`.

One file serves every machine, needs no compiler there, and gives the same numbers everywhere.
After changing the C, run `make loops`.
"""

import atexit
import sys
from collections.abc import Callable, Mapping, Sequence
from ctypes import byref, c_size_t, c_void_p
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pnp.cache import cached

if TYPE_CHECKING:
    from wasmtime import Engine, Module

BINARY = Path(__file__).with_name("loops.wasm")
_ONE_AT_A_TIME = Lock()


def call(name: str, *inputs: NDArray[Any] | float, outputs: Sequence[NDArray[Any]]) -> None:
    """Call a C function with the inputs and then the outputs, which it changes in place."""
    with _ONE_AT_A_TIME:
        copies = _shared().call(name, *inputs, *outputs)
        for output, copy in zip(outputs, copies[-len(outputs) :], strict=True):
            output[...] = copy


class Loops:
    """The compiled code with a memory of its own, for one thread at a time."""

    def __init__(self) -> None:
        from wasmtime import Instance, Store

        engine, module = _module()
        self._store = Store(engine)
        exports: Mapping[str, Any] = Instance(self._store, module, []).exports(self._store)
        self._exports, self._first_free = exports, exports["memory"].data_len(self._store)

    def call(self, name: str, *values: NDArray[Any] | float) -> list[NDArray[Any]]:
        """Call a C function. Each array is passed as a pointer to a copy.

        Return the copies, which last until the next `call`.
        """
        store, memory, end = self._store, self._exports["memory"], self._first_free
        arguments: list[Any] = []
        for value in values:
            arguments.append(end if isinstance(value, np.ndarray) else value)
            end += -(-value.nbytes // 16) * 16 if isinstance(value, np.ndarray) else 0
        if (lacking := end - memory.data_len(store)) > 0:
            memory.grow(store, lacking // memory.page_size(store) + 1)
        space = memoryview(memory.get_buffer_ptr(store))
        copies = []
        for value, address in zip(values, arguments, strict=True):
            if isinstance(value, np.ndarray):
                copies.append(np.ndarray(value.shape, value.dtype, space, address))
                copies[-1][...] = value
        self._exports[name](store, *arguments)
        return copies

    def bare(self, name: str) -> Callable[[], None]:
        """Return a C function that takes and returns nothing, to be called very often.

        wasmtime's own way checks the function's type each time, which takes ten times as long.
        """
        from wasmtime import _ffi

        function, trap = _ffi.dll["wasmtime_func_call_unchecked"], c_void_p()
        function.restype = c_void_p
        which = self._store._context(), byref(self._exports[name]._func)
        run = partial(function, *which, None, c_size_t(0), byref(trap))

        def checked() -> None:
            if run() or trap:
                raise RuntimeError(f"The compiled function {name} failed.")

        return checked

    def close(self) -> None:
        self._store.close()


@cache
def _shared() -> Loops:
    loops = Loops()
    atexit.register(loops.close)
    return loops


@cache
def _module() -> tuple["Engine", "Module"]:
    import wasmtime
    from wasmtime import Config, Engine, Module, WasmtimeError

    config = Config()
    config.parallel_compilation = False
    if _addresses_are_limited():
        # Checking each access costs a third more than setting aside 4 GB of addresses does.
        config.memory_reservation = config.memory_guard_size = 0
        config.memory_reservation_for_growth = 2**26
    engine = Engine(config)
    binary = BINARY.read_bytes()
    installed = Path(wasmtime.__file__).stat().st_mtime
    key = repr((sha256(binary).hexdigest(), installed, _addresses_are_limited()))
    try:
        native = cached("loops", key, lambda: bytes(Module(engine, binary).serialize()))
        module = Module.deserialize(engine, native)
    except WasmtimeError:  # it was compiled for another processor
        module = Module(engine, binary)
    # Left to the end of Python's shutdown, they would find their library gone, and complain.
    atexit.register(engine.close)
    atexit.register(module.close)
    return engine, module


def _addresses_are_limited() -> bool:
    """Return whether `ulimit -v` is in force."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
