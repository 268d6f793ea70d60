"""Calling the compiled search."""

import ctypes
import threading
from array import array
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sudoku.grid import LINE
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.load import address, kernel, untouched_memory
from sudoku.kernel.pool import Pool
from sudoku.kernel.search.job import (
    MAX_DEPTH,
    MOST_LANES,
    MOST_STATES,
    STATES,
    TEMPLATE_WORKSPACE,
    TRIADS,
    Job,
    TemplateJob,
)
from sudoku.masks import FEWEST_GIVENS
from sudoku.threads import interruptibly, share

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BRANCH = 2 * TRIADS  # bytes in a branch: a part of a puzzle's search, as the masks of its triads
TASKS_PER_THREAD = 24  # with fewer, a thread costs more than it saves
WORKSPACE_BYTES = 8 * STATES + MOST_STATES * MOST_LANES * BRANCH  # for the worst case; a search touches very few

_workspaces = Pool(partial(untouched_memory, WORKSPACE_BYTES))


class Found(NamedTuple):
    """What the search found, task by task."""

    counts: memoryview  # solutions up to the limit, or CONFLICT, NOT_A_GRID or GAVE_UP
    guesses: memoryview
    blanks: bytearray
    solutions: bytearray  # a LINE for each task's first, then for each one's second...; zero where there is none
    unsearched: bytes  # if asked for: the branches that the tasks left when they hit the limit


def search(
    tasks: bytes | bytearray | memoryview,
    masks: bytes = b"",
    *,
    limit: int,
    keep: int = 0,
    cap: int = ENDLESS,
    jobs: int = 1,
    branches: bool = False,
    unsearched: bool = False,
    lanes: int = 0,
    into: memoryview | None = None,
) -> Found:
    """Search puzzles (81 bytes each, within 81 masks each if given) or branches, on up to `jobs` threads.

    A puzzle whose masks rule anything out is given up past `cap` guesses. Its solutions so far are still written.
    With `into`, solutions are written to that buffer of zeros, and `Found` has none.
    """
    size = len(tasks) // (BRANCH if branches else 81)
    if masks:
        _check_length("masks", masks, 2 * 81 * (1 if branches else size))  # branches are all of one puzzle
    if into is not None:
        _check_length("into", into, size * keep * LINE)
    counts, guesses, depths = (memoryview(bytearray(4 * size)).cast("i") for _ in range(3))
    blanks, solutions = bytearray(size), bytearray(size * keep * LINE if into is None else 0)
    stacks = bytearray(size * MAX_DEPTH * BRANCH if unsearched else 0)
    buffers: dict[str, ReadableBuffer] = {
        "branches" if branches else "puzzles": tasks,
        "masks": masks,
        "counts": counts,
        "guesses": guesses,
        "blanks": blanks,
        "depths": depths,
        "solutions": solutions if into is None else into,
        "unsearched": stacks,
    }
    job = Job(0, size, limit, keep, cap, **{name: address(buffer) for name, buffer in buffers.items()})
    job.buffers = buffers  # they must outlive the threads, even if Ctrl-C unwinds this call
    if size:
        code = kernel("search.solve", lanes)

        def work() -> int:
            workspace = _workspaces.take()
            has_more = code.function("search", 3)(ctypes.byref(job), address(workspace), None)
            _workspaces.give_back(workspace)
            return has_more

        threads = min(jobs, 1 + size // TASKS_PER_THREAD)
        # The kernel returns only between tasks, and with pencil marks those can be long.
        if masks and (size > 1 or branches or 81 - bytes(tasks).count(0) < FEWEST_GIVENS):
            interruptibly(partial(share, work, threads))
        else:
            share(work, threads)
    return Found(counts, guesses, blanks, solutions, _branches_left(stacks, depths) if unsearched else b"")


def _check_length(name: str, buffer: bytes | memoryview, expected: int) -> None:
    """Compiled code checks no bounds, so it would read or write past the end of a short buffer."""
    if (found := memoryview(buffer).nbytes) != expected:
        raise ValueError(f"{name} must have {expected} bytes, not {found}")


def _branches_left(stacks: bytearray, depths: memoryview) -> bytes:
    """Each task has a stack with room for MAX_DEPTH branches, of which it has used so many."""
    view, slot = memoryview(stacks), MAX_DEPTH * BRANCH
    return b"".join([view[slot * task : slot * task + BRANCH * depth] for task, depth in enumerate(depths) if depth])


class Searcher:
    """A job for one plain puzzle, with its buffers kept from call to call: making them takes longer than solving."""

    def __init__(self) -> None:
        self.puzzle = memoryview(bytearray(81))  # which, unlike a bytearray, refuses to grow
        self.solutions, self.workspace = bytearray(2 * LINE), _workspaces.take()
        self.numbers = array("i", [0, 0, 0])
        counts, guesses, blanks = (address(self.numbers) + 4 * i for i in range(3))
        buffers = {"puzzles": address(self.puzzle), "solutions": address(self.solutions)}
        self.job = Job(size=1, keep=2, counts=counts, guesses=guesses, blanks=blanks, **buffers)
        self.first, self.second = (memoryview(self.solutions)[start : start + 81] for start in (0, LINE))
        arguments = ctypes.addressof(self.job), address(self.workspace), None  # ctypes is quickest with ints
        self.call = partial(kernel("search.solve").function("search", 3), *arguments)


_searchers = Pool(Searcher)


def search_one(cells: bytes, limit: int) -> tuple[int, bytes | None, bytes | None]:
    """The count of one puzzle, up to a limit of 1 or 2, and those solutions."""
    searcher = _searchers.take()
    searcher.puzzle[:] = cells
    searcher.job.cursor, searcher.job.limit = 0, limit
    searcher.call()
    count = searcher.numbers[0]
    found = count, searcher.first.tobytes() if count > 0 else None, searcher.second.tobytes() if count > 1 else None
    _searchers.give_back(searcher)
    return found


class FewAtOnce:
    """A job like the Searcher's, which tells whether each of a few puzzles is proper."""

    MOST = 81

    def __init__(self) -> None:
        code = kernel("search.solve")
        self.puzzles = memoryview(bytearray(81 * self.MOST))
        self.workspace = _workspaces.take()
        self.numbers = array("i", [0] * 3 * self.MOST)
        counts, guesses, blanks = (address(self.numbers) + 4 * self.MOST * i for i in range(3))
        self.job = Job(limit=2, puzzles=address(self.puzzles), counts=counts, guesses=guesses, blanks=blanks)
        self.call = partial(code.function("search", 3), ctypes.byref(self.job), address(self.workspace), None)

    def counts(self, puzzles: bytes) -> "array[int]":
        """Up to 2, for at most MOST puzzles."""
        size = len(puzzles) // 81
        self.puzzles[: len(puzzles)] = puzzles
        self.job.cursor, self.job.size = 0, size
        while self.call():
            pass
        return self.numbers[:size]


few_at_once = Pool(FewAtOnce)


def count_by_templates(masks: list[int], limit: int, jobs: int) -> int:
    """At least `limit`, or else the number of solutions within candidates that only givens have narrowed."""
    cells, mine = array("H", masks), threading.local()
    job = TemplateJob(limit=min(limit, ENDLESS), masks=address(cells))
    job.cells = cells  # it must outlive the threads

    def work() -> int:
        if not hasattr(mine, "workspace"):
            mine.workspace = untouched_memory(8 * TEMPLATE_WORKSPACE)
        return kernel("search.count").function("count", 2)(ctypes.byref(job), address(mine.workspace))

    share(work, jobs)
    return int(job.total)


def fill_grids(randoms: bytes) -> bytearray:
    """A full grid for each 81 random numbers of 16 bits."""
    grids = bytearray(len(randoms) // 2)
    kernel("search.count").function("fill", 3)(len(grids) // 81, randoms, address(grids))
    return grids
