"""The machine code as Python functions. They are called through ctypes, which releases the GIL."""

import ctypes
import mmap
import os
import threading
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any

from sudoku.threads import Background, shared_map, usable_cores

if TYPE_CHECKING:
    from pathlib import Path

    from _typeshed import ReadableBuffer


class Work(Enum):
    """The kinds of work that need compiled code."""

    SOLVING = auto()
    FILLING = auto()  # random full grids, and counting very many solutions
    SCANNING = auto()  # the records of a file
    CANONICAL_FORMS = auto()
    TECHNIQUES = auto()
    CLUES = auto()  # the techniques for cages, lines and the like
    VARIANTS = auto()
    MAKING_VARIANTS = auto()
    TRUE_CANDIDATES = auto()  # beside VARIANTS


# Each object is a folder, or a part of one. They are compiled apart, so a first run waits only for those that it needs.
# Beside each is the work that is sure to need it. One with None is loaded when a puzzle comes to it.
OBJECTS: dict[str, Work | None] = {
    "search.solve": Work.SOLVING,
    "search.count": Work.FILLING,
    "search.scan": Work.SCANNING,
    "canonical": Work.CANONICAL_FORMS,
    "outcomes": None,
    "variant": Work.VARIANTS,
    "variant.survey": Work.TRUE_CANDIDATES,
    "making": Work.MAKING_VARIANTS,
    "logic.basics": Work.TECHNIQUES,
    "logic.clues": Work.CLUES,
    "logic.patterns": None,
    "logic.uniqueness": None,
    "logic.chains": None,
    "logic.cycles": None,
    "logic.forcing": None,
    "logic.nets": None,
}
SLOW_TO_COMPILE = {"logic.nets"}  # too slow to compile on the chance that it will be needed

before_compiling: Callable[[], None] | None = None  # for a front that tells its user of the wait


def _native_lanes() -> int:
    """How many masks of 16 bits fit the CPU's widest vector."""
    from sudoku.kernel.machine import host_features

    features = host_features().split(",")
    if "+avx512bw" in features:
        return 32
    if "+avx2" in features:
        return 16
    return 8


class Kernel:
    """The machine code of one object. With `lanes` 0, its vectors are the widest that the CPU runs natively."""

    def __init__(self, name: str, lanes: int) -> None:
        from sudoku.kernel import cache  # here, so that help and input errors never load LLVM

        self.lanes = lanes or _native_lanes()
        self._engine = cache.load(name, self.lanes, before_compiling)
        self._functions: dict[str, Any] = {}

    def address_of(self, name: str) -> int:
        return int(self._engine.get_function_address(f"sudoku_{name}"))

    def function(self, name: str, arguments: int) -> Callable[..., int]:
        """An export, whose arguments are each an int or an address."""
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
    for name in names[1:]:
        Background(partial(kernel, name))  # if it fails, the loop below meets the same error and raises it
    for name in names:
        kernel(name)


def compile_all(folder: "Path") -> None:
    """Put every object in the cache's folder, without loading any. Raise OSError if one cannot be written."""
    from sudoku.kernel import cache

    slowest_first = sorted(OBJECTS, key=lambda name: name not in SLOW_TO_COMPILE)
    shared_map(partial(cache.store_ahead, lanes=_native_lanes(), folder=folder), slowest_first, usable_cores())


def objects_for(work: Sequence[Work]) -> list[str]:
    return [name for kind in work for name, needed_by in OBJECTS.items() if needed_by is kind]


def is_worth_compiling_ahead(name: str, needed: str) -> bool:
    """Whether to compile an object that may soon be wanted, side by side with the one that is needed now.

    A puzzle that has not gone past the objects that its work is sure to need gives no sign of wanting more.
    """
    return OBJECTS[needed] is None and name not in SLOW_TO_COMPILE


def address(buffer: "ReadableBuffer") -> int:
    """Where a buffer starts, or 0 if it is empty. The caller keeps it alive."""
    if not memoryview(buffer).nbytes:
        return 0
    if isinstance(buffer, bytes):
        return ctypes.c_void_p.from_buffer(ctypes.c_char_p(buffer)).value or 0
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def untouched_memory(size: int) -> mmap.mmap:
    """Zeros that take up room only where they are written. A forked process gets its own."""
    if hasattr(mmap, "MAP_PRIVATE"):
        return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    return mmap.mmap(-1, size)  # on Windows, which does not fork
