"""Slow work for each of many items, on several threads."""

from collections.abc import Callable, Iterator, Sequence
from threading import Thread
from typing import TypeVar

from sudoku.kernel.load import share

Item = TypeVar("Item")
Value = TypeVar("Value")

PATIENCE = 0.2  # seconds after which what is ready is handed on without waiting for the rest


def as_ready(work: Callable[[Item], Value], items: Sequence[Item], jobs: int) -> Iterator[list[Value]]:
    """The values in order, some at a time."""
    values: dict[int, Value] = {}
    errors: list[BaseException] = []
    waiting = list(reversed(range(len(items))))

    def do_next() -> bool:
        try:
            index = waiting.pop()
        except IndexError:
            return False
        try:
            values[index] = work(items[index])
        except BaseException as error:
            errors.append(error)
        return not errors

    thread = Thread(target=share, args=(do_next, min(jobs, len(items))), daemon=True)
    thread.start()
    done = 0
    try:
        while done < len(items):
            thread.join(PATIENCE)
            if errors:
                raise errors[0]
            ready = []
            while done in values:
                ready.append(values.pop(done))
                done += 1
            if ready:
                yield ready
    finally:
        waiting.clear()
