"""Several threads that each take a block from reading to writing, with the writing in order."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from queue import Empty, SimpleQueue
from threading import Event, Lock
from typing import TypeVar

from sudoku.threads import TICK, Background

Item = TypeVar("Item")
Piece = TypeVar("Piece")

MOST_WORKERS = 6  # reading and writing hold the GIL, so more would add memory and no speed
SLOW = 0.04  # seconds for an item, from which it pays to share each one between threads too
LARGE_BUFFER = 16 << 20  # bytes, more than any of a block's


def in_order(
    items: Iterator[Item],
    answer: Callable[[Item, int], Iterator[Piece]],
    write: Callable[[Piece], None],
    jobs: int,
    *,
    one_worker: bool = False,
    while_waiting: Callable[[], None] = lambda: None,
) -> None:
    """Write the pieces of `answer(item, threads)` for each item, using about `jobs` threads.

    No thread hands work to another, since waking one costs as much as solving
    hundreds of puzzles. An item is written without waiting for the next to arrive.
    """
    workers = 1 if one_worker else min(jobs, MOST_WORKERS)
    threads = jobs  # for the next item: all of them while items are slow, or else one worker's share
    reading, writing, last_written = Lock(), Lock(), Event()
    last_written.set()
    endings: SimpleQueue[BaseException] = SimpleQueue()

    def work() -> None:
        nonlocal last_written, threads
        while True:
            with reading:
                turn, written = last_written, Event()
                last_written = written
                try:
                    item = next(items)
                except BaseException as end:
                    turn.wait()
                    endings.put(end)
                    written.set()
                    return
            try:
                started = time.perf_counter()
                pieces = answer(item, threads)
                first = list(islice(pieces, 1))
                is_slow = time.perf_counter() - started > SLOW
                threads = jobs if is_slow else math.ceil(jobs / workers)
                turn.wait()
                for piece in chain(first, pieces):
                    with writing:
                        write(piece)
            except BaseException as error:
                turn.wait()  # so that of several errors, the one that is told is the first in the input
                endings.put(error)
                return
            written.set()

    # Once glibc has freed a buffer this large, it keeps smaller ones for reuse and does not map them afresh each time.
    bytes(LARGE_BUFFER)
    for _ in range(workers):
        Background(work)
    # The main thread only waits, so it is always free to take Ctrl-C. On Windows it does so between waits.
    end = None
    while end is None:
        with suppress(Empty):
            end = endings.get(timeout=TICK)
        if end is None and writing.acquire(blocking=False):
            while_waiting()
            writing.release()
    if not isinstance(end, StopIteration):
        raise end
