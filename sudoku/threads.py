"""Work on other threads. Every thread of ours is a `Background`, and so a daemon, which never holds up the exit."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

TICK = 0.2  # seconds that one wait lasts at most, since Windows delivers Ctrl-C only between waits
SHORT_TICK = 0.02  # where threads would stand idle until the wait ends


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Background(Generic[Value]):
    """A call that starts at once on a thread of its own. Its value, or its error, is kept for `result`."""

    _value: Value

    def __init__(self, work: Callable[[], Value]) -> None:
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Value]) -> None:
        try:
            self._value = work()
        except BaseException as error:
            self._error = error

    def ends_within(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> Value:
        """Wait for the call to end. Return what it returned, or raise what it raised."""
        while not self.ends_within(TICK):
            pass
        if self._error is not None:
            raise self._error
        return self._value


def interruptibly(work: Callable[[], Value]) -> Value:
    """Do long work on another thread, so that this one can take Ctrl-C."""
    return Background(work).result()


def share(work: Callable[[], object], threads: int) -> None:
    """Call `work` again and again on so many threads, this one among them, until it returns something false.

    An error on any of the threads stops the others, and is raised here.
    """
    has_failed = False

    def repeat() -> None:
        nonlocal has_failed
        try:
            while not has_failed and work():
                pass
        except BaseException:
            has_failed = True
            raise

    try:
        helpers = [Background(repeat) for _ in range(threads - 1)]
        repeat()
        for helper in helpers:
            helper.result()
    except BaseException:
        has_failed = True
        raise


def shared_map(work: Callable[[Item], Value], items: Sequence[Item], threads: int) -> list[Value]:
    """`work(item)` for each item, in order, from up to so many threads, this one among them."""
    values: dict[int, Value] = {}
    waiting = iter(range(len(items)))

    def do_next() -> bool:
        index = next(waiting, None)
        if index is not None:
            values[index] = work(items[index])
        return index is not None

    share(do_next, min(threads, len(items)))
    return [values[index] for index in range(len(items))]


def as_ready(
    work: Callable[[Item], Value], items: Sequence[Item], jobs: int, most_ahead: int | None = None
) -> Iterator[list[Value]]:
    """`work(item)` for each item, on up to `jobs` threads. The values come in order: at each tick, those now ready.

    Where values are large, `most_ahead` bounds how many items are begun before the caller is done with their values.
    """
    values: dict[int, Value] = {}
    errors: list[BaseException] = []  # kept here, so that one is raised without waiting for the slow work on others
    waiting = list(reversed(range(len(items))))
    room = threading.Semaphore(most_ahead or len(items))
    tick = TICK if most_ahead is None else SHORT_TICK

    def do_next() -> bool:
        while waiting and not room.acquire(timeout=TICK):
            pass
        try:
            index = waiting.pop()
        except IndexError:
            return False
        try:
            values[index] = work(items[index])
        except BaseException as error:
            errors.append(error)
        return not errors

    workers = Background(lambda: share(do_next, min(jobs, len(items))))
    handed_on = 0
    try:
        while handed_on < len(items):
            if workers.ends_within(tick):
                workers.result()  # raises if the threads could not be started
            if errors:
                raise errors[0]
            ready = []
            while handed_on in values:
                ready.append(values.pop(handed_on))
                handed_on += 1
            if ready:
                yield ready
                room.release(len(ready))
    finally:
        waiting.clear()
