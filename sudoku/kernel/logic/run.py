"""Calling the compiled techniques."""

import ctypes
import struct
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sudoku.kernel.load import kernel, load_together, untouched_memory
from sudoku.kernel.logic.layout import UNLOADED, Engine, Ladder
from sudoku.rules import ALL_DIGITS
from sudoku.techniques import TECHNIQUES, Technique

Value = TypeVar("Value")

ENDLESS = 1 << 62  # effort
MASKS = struct.Struct("81H")
NO_MARKS = MASKS.pack(*[ALL_DIGITS] * 81)
_idle: list[Engine] = []


def ladder_of(techniques: Sequence[Technique]) -> Ladder:
    """Its finders are loaded as it comes to them."""
    ladder = Ladder(len(techniques))
    ladder.techniques[: len(techniques)] = [technique.code for technique in techniques]
    return ladder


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


def climb(name: str, engine: Engine, cells: bytes, marks: Sequence[int] | None, ladder: Ladder, more: int = 0) -> int:
    """Call a function of `ladder.py` on a position that has a solution."""
    function, masks = kernel("logic.ladder").function(name, 5), NO_MARKS if marks is None else MASKS.pack(*marks)
    while (result := function(ctypes.byref(engine), cells, masks, ctypes.byref(ladder), more)) == UNLOADED:
        _load_finders(ladder, TECHNIQUES[engine.unloaded])
    return result


def _load_finders(ladder: Ladder, needed: Technique) -> None:
    """Load the object that has this technique's finder, and give the ladder the addresses of all that it has.

    The next object is likely to be needed too, so a first run compiles it alongside, unless it is the slow `nets`.
    """
    finders = [TECHNIQUES[code].finder.split(".") for code in ladder.techniques[: ladder.size]]
    part = needed.finder.partition(".")[0]
    parts = list(dict.fromkeys(own for own, _ in finders))
    following = [] if part == "basics" else [own for own in parts[parts.index(part) + 1 :][:1] if own != "nets"]
    load_together([f"logic.{own}" for own in (part, *following)])
    for rung, (own, function) in enumerate(finders):
        if own == part or own in following:
            ladder.finders[rung] = kernel(f"logic.{own}").address_of(function)


def prove(engine: Engine, index: int) -> None:
    """Add the chains nested in a logged deduction to its proof, which lasts until the next call."""
    search = engine.searches[0]
    written = search.written
    interruptibly(lambda: kernel("logic.nets").function("prove_in_full", 2)(ctypes.byref(engine), index))
    search.written = written


def interruptibly(work: Callable[[], Value]) -> Value:
    """Do long work on another thread, so that this one can take Ctrl-C."""
    results: list[Value] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(0.2)
    if errors:
        raise errors[0]
    return results[0]
