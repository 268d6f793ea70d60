"""Calling the compiled kernel through ctypes, which releases the GIL."""

import ctypes
import os
import threading
import time
from array import array
from collections.abc import Callable
from typing import NamedTuple

from sudoku.kernel.job import FRAME, LINE, MAX_DEPTH, WORKSPACE, Job

BRANCH = 2 * FRAME  # bytes in a branch: a part of a puzzle's search, as 81 candidate masks
TASKS_PER_THREAD = 24  # with fewer, a thread costs more than it saves

# The command line sets this to tell the user why the first run takes a while.
before_compiling: Callable[[], None] = lambda: None  # noqa: E731


class Kernel:
    """The machine code for one lane count; 0 picks the widest that the CPU runs natively."""

    def __init__(self, lanes: int) -> None:
        started = time.perf_counter()
        from sudoku.kernel import cache  # here, so that help and input errors never load LLVM

        features = cache.host_features().split(",")
        self.lanes = lanes or (32 if "+avx512bw" in features else 16 if "+avx2" in features else 8)
        self.engine = cache.load(self.lanes, before_compiling)
        find, pointer = self.engine.get_function_address, ctypes.c_void_p
        self.search = ctypes.CFUNCTYPE(None, *[pointer] * 4)(find("sudoku_search"))
        self.scan = ctypes.CFUNCTYPE(ctypes.c_int64, *[pointer] * 5)(find("sudoku_scan"))
        self.seconds = time.perf_counter() - started


_kernels: dict[int, Kernel] = {}
_locks: dict[int, threading.Lock] = {}  # by process: a fork may copy a lock that is held


def kernel(lanes: int = 0) -> Kernel:
    if lanes not in _kernels:
        with _locks.setdefault(os.getpid(), threading.Lock()):
            if lanes not in _kernels:
                _kernels[lanes] = Kernel(lanes)
    return _kernels[lanes]


def loading_seconds() -> float:
    """The time spent on compiling and loading, which no rate should include."""
    return sum(code.seconds for code in _kernels.values())


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def address(buffer: bytes | bytearray) -> int:
    if isinstance(buffer, bytes):
        return ctypes.c_void_p.from_buffer(ctypes.c_char_p(buffer)).value or 0
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer)) if buffer else 0


class Found(NamedTuple):
    """What the search found, task by task."""

    counts: memoryview  # solutions up to the limit, or CONFLICT
    guesses: memoryview
    solutions: bytearray  # `keep` lines a task, all zero where it has no such solution
    unsearched: bytes  # for branches: those that the tasks left when they hit the limit


def search(
    tasks: bytes | bytearray,
    *,
    limit: int,
    keep: int = 0,
    jobs: int = 1,
    branches: bool = False,
    seeds: "array[int] | None" = None,
    lanes: int = 0,
) -> Found:
    """Search puzzles (81 bytes each, which must be 0 to 9) or branches, on up to `jobs` threads."""
    size = len(tasks) // (BRANCH if branches else 81)
    counts, guesses, depths = (memoryview(bytearray(4 * size)).cast("i") for _ in range(3))
    solutions = bytearray(size * keep * LINE)
    stacks = bytearray(size * MAX_DEPTH * BRANCH if branches else 0)
    buffers = {
        "branches" if branches else "puzzles": tasks,
        "seeds": seeds.tobytes() if seeds else bytearray(),
        "counts": counts.obj,
        "guesses": guesses.obj,
        "depths": depths.obj,
        "solutions": solutions,
        "unsearched": stacks,
    }
    job = Job(size, limit, keep, **{name: address(buffer) for name, buffer in buffers.items()})  # type: ignore[arg-type]
    job.buffers = buffers  # they must outlive the threads, even if Ctrl-C unwinds this call
    if size:
        _share(kernel(lanes), job, min(jobs, 1 + size // TASKS_PER_THREAD))
    view, slot = memoryview(stacks), MAX_DEPTH * BRANCH
    left = [view[slot * i : slot * i + BRANCH * depth] for i, depth in enumerate(depths) if depth] if branches else []
    return Found(counts, guesses, solutions, b"".join(left))


def _share(code: Kernel, job: Job, threads: int) -> None:
    """Run a job to its end. Each thread takes the next tasks from one cursor."""
    cursor, stop = ctypes.c_int64(), threading.Event()

    def work() -> None:
        workspace = bytearray(2 * WORKSPACE * code.lanes)
        while cursor.value < job.size and not stop.is_set():
            code.search(ctypes.byref(job), ctypes.byref(cursor), address(workspace), None)

    helpers: list[threading.Thread] = []
    try:
        while len(helpers) < threads - 1 and cursor.value < job.size:
            helpers.append(threading.Thread(target=work, daemon=True))
            helpers[-1].start()
        work()
        for helper in helpers:
            helper.join()
    finally:
        stop.set()
