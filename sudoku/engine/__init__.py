"""What can be found out about grids. With the line scanner, these are the kernel's only callers."""

import os
from collections.abc import Callable

from sudoku.kernel.load import kernel


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare(name: str, before_compiling: Callable[[], None]) -> None:
    """Load a part of the kernel now, and not on its first use, so that a wait for the compiler can be announced."""
    kernel(name, 0, before_compiling)
