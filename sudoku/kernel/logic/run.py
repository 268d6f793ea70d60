"""Calling the compiled techniques."""

import ctypes
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sudoku.kernel.load import kernel, untouched_memory
from sudoku.kernel.logic.layout import Engine, Ladder, Masks
from sudoku.rules import ALL_DIGITS

ENDLESS = 1 << 62  # effort
NO_MARKS = Masks(*[ALL_DIGITS] * 81)
_idle: list[Engine] = []


def ladder_of(techniques: Sequence[int]) -> Any:
    return Ladder(len(techniques), *techniques)


@contextmanager
def borrowed_engine() -> Iterator[Engine]:
    """A workspace for one thread. It is large, but few of its pages are ever touched."""
    try:
        engine = _idle.pop()
    except IndexError:
        engine = Engine.from_buffer(untouched_memory(ctypes.sizeof(Engine)))
    engine.effort = ENDLESS
    try:
        yield engine
    except BaseException:
        engine.effort = -ENDLESS  # a thread that is still using it stops, and it is not lent again
        raise
    _idle.append(engine)


def call(name: str, engine: Engine, cells: bytes, marks: Sequence[int] | None, ladder: Any, *more: int) -> int:
    """Call an entry on a position that has a solution."""
    masks = NO_MARKS if marks is None else Masks(*marks)
    return kernel("logic").function(name, 4 + len(more))(ctypes.byref(engine), cells, masks, ladder, *more)


def prove(engine: Engine, index: int) -> None:
    """Add the chains nested in a logged deduction to its proof, which lasts until the next call."""
    search = engine.searches[0]
    written = search.written
    interruptibly(lambda: kernel("logic").function("prove", 2)(ctypes.byref(engine), index))
    search.written = written


def interruptibly(work: Callable[[], int]) -> int:
    """Do long work on another thread, so that this one can take Ctrl-C."""
    results: list[int] = []
    worker = threading.Thread(target=lambda: results.append(work()), daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(0.2)
    return results[0]
