"""Other processes, for work that holds Python's lock. Each ends by itself when this one does."""

import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from typing import Any, TypeVar

from sudoku.cli.console import Failure

Value = TypeVar("Value")

_idle: list[Any] = []  # our end of a pipe to each


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # with no traceback of its own
    with suppress(EOFError, OSError):
        while True:
            work = pipe.recv()
            try:
                pipe.send((work(), None))
            except Exception as error:
                pipe.send((None, error))


def in_helper(work: Callable[[], Value]) -> Value:
    """Call a function that can be pickled in an idle helper, or in a new one."""
    try:
        pipe = _idle.pop()
    except IndexError:
        context = get_context("spawn")  # a fork would copy the locks that other threads hold
        pipe, theirs = context.Pipe()
        context.Process(target=_serve, args=(theirs,), daemon=True).start()
        theirs.close()
    try:
        pipe.send(work)
        value, error = pipe.recv()
    except (EOFError, OSError):
        raise Failure("a helper process was ended; -j 1 does without them") from None
    _idle.append(pipe)
    if error:
        raise error
    return value  # type: ignore[no-any-return]
