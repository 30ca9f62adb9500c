"""Runs the inner loops, which are written in C and shipped as WebAssembly in `loops.wasm`.

One file serves every machine, needs no compiler there, and gives the same numbers everywhere.
After changing the C, run `make loops`.
"""

import atexit
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pnp.cache import cached

if TYPE_CHECKING:
    from wasmtime import Engine, Module, Store

BINARY = Path(__file__).with_name("loops.wasm")
_ONE_AT_A_TIME = Lock()


def call(name: str, *inputs: NDArray[Any] | float, outputs: Sequence[NDArray[Any]]) -> None:
    """Call a C function with the inputs and then the outputs, which it changes in place.

    Each array is passed as a pointer to a copy.
    """
    from wasmtime import Func, Memory

    with _ONE_AT_A_TIME:
        store, exports, end = _instance()
        memory, function = exports["memory"], exports[name]
        assert isinstance(memory, Memory) and isinstance(function, Func)
        arguments: list[Any] = []
        for value in (*inputs, *outputs):
            arguments.append(end if isinstance(value, np.ndarray) else value)
            end += -(-value.nbytes // 16) * 16 if isinstance(value, np.ndarray) else 0
        if (lacking := end - memory.data_len(store)) > 0:
            memory.grow(store, lacking // memory.page_size(store) + 1)
        space = memoryview(memory.get_buffer_ptr(store))
        copies = []
        for value, address in zip((*inputs, *outputs), arguments, strict=True):
            if isinstance(value, np.ndarray):
                copies.append(np.ndarray(value.shape, value.dtype, space, address))
                copies[-1][...] = value
        function(store, *arguments)
        for output, copy in zip(outputs, copies[-len(outputs) :], strict=True):
            output[...] = copy


@cache
def _instance() -> tuple["Store", Mapping[str, Any], int]:
    """Return the loaded module's store, its exports, and the address where free memory starts."""
    from wasmtime import Instance, Store

    engine, module = _module()
    store = Store(engine)
    # Left to the end of Python's shutdown, they would find their library gone, and complain.
    for each in (engine, module, store):
        atexit.register(each.close)
    exports: Mapping[str, Any] = Instance(store, module, []).exports(store)
    return store, exports, exports["memory"].data_len(store)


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
    return engine, module


def _addresses_are_limited() -> bool:
    """Return whether `ulimit -v` is in force."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
