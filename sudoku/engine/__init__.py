"""What can be found out about grids. With the line scanner, these are the kernel's only callers."""

from collections.abc import Callable

from sudoku.kernel import load
from sudoku.kernel.load import Work

__all__ = ["Work", "prepare"]


def prepare(*work: Work, before_compiling: Callable[[], None] | None = None) -> None:
    """Load the code for these kinds of work now, compiling side by side whatever is not in the cache.

    From here on, `before_compiling` is called before each object is compiled, perhaps on another thread.
    """
    if before_compiling:
        load.before_compiling = before_compiling
    load.load_together(load.objects_for(work))
