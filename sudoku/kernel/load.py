"""The machine code as Python functions. They are called through ctypes, which releases the GIL."""

import ctypes
import mmap
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Each is a folder, or a part of one. They are compiled apart, so that a first run waits only for those that it needs.
OBJECTS: tuple[str, ...] = ("search.solve", "search.count", "search.scan", "canonical")
OBJECTS += tuple(f"logic.{part}" for part in ("ladder", "basics", "patterns", "uniqueness", "chains", "cycles", "nets"))

before_compiling: Callable[[], None] | None = None  # for a front that tells its user of the wait


class Kernel:
    """The machine code of one object. With `lanes` 0, its vectors are the widest that the CPU runs natively."""

    def __init__(self, name: str, lanes: int) -> None:
        from sudoku.kernel import cache  # here, so that help and input errors never load LLVM

        features = cache.host_features().split(",")
        self.lanes = lanes or (32 if "+avx512bw" in features else 16 if "+avx2" in features else 8)
        self._engine = cache.load(name, self.lanes, before_compiling)
        self._functions: dict[str, Any] = {}

    def address_of(self, name: str) -> int:
        return int(self._engine.get_function_address(f"sudoku_{name}"))

    def function(self, name: str, arguments: int) -> Callable[..., int]:
        """An entry, whose arguments are each an int or an address."""
        if name not in self._functions:
            kind = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * arguments)
            self._functions[name] = kind(self.address_of(name))
        return self._functions[name]


_kernels: dict[tuple[str, int], Kernel] = {}
_locks: dict[tuple[int, str], threading.Lock] = {}  # by process too: a fork may copy a lock that is held


def kernel(name: str, lanes: int = 0) -> Kernel:
    if (name, lanes) not in _kernels:
        with _locks.setdefault((os.getpid(), name), threading.Lock()):
            if (name, lanes) not in _kernels:
                _kernels[name, lanes] = Kernel(name, lanes)
    return _kernels[name, lanes]


def load_together(names: Sequence[str]) -> None:
    """Load some objects. Those that have to be compiled are compiled side by side."""

    def load_quietly(name: str) -> None:
        with suppress(Exception):  # the loop below meets the same error, and raises it
            kernel(name)

    helpers = [threading.Thread(target=load_quietly, args=(name,), daemon=True) for name in names[1:]]
    for helper in helpers:
        helper.start()
    for name in names:
        kernel(name)


def address(buffer: "ReadableBuffer") -> int:
    """Where a buffer starts, or 0 if it is empty. The caller keeps it alive."""
    if not memoryview(buffer).nbytes:
        return 0
    if isinstance(buffer, bytes):
        return ctypes.c_void_p.from_buffer(ctypes.c_char_p(buffer)).value or 0
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def untouched_memory(size: int) -> mmap.mmap:
    """Zeros that take up room only where they are written. A forked process gets its own."""
    return mmap.mmap(-1, size, **({"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}))


def share(work: Callable[[], object], threads: int) -> None:
    """Call `work` again and again on so many threads, until it says that there is no more."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set() and work():
            pass

    helpers = [threading.Thread(target=repeat, daemon=True) for _ in range(threads - 1)]
    try:
        for helper in helpers:
            helper.start()
        repeat()
        for helper in helpers:
            helper.join()
    finally:
        stop.set()
