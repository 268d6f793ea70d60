"""A long search as several *branches*, which threads can work on side by side with no change to the result.

The work goes in *rounds*. In each, every branch is searched until the kernel pauses, which it does after so many steps
or so many kept solutions, and never by the clock. Between rounds, some branches are divided to replace those that have
ended. So the branches and their order depend only on the puzzle and on what is asked of it, and the number of threads
decides only how long a round takes.
"""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.variant.layout import FINISHED, Guess, Search, State
from sudoku.kernel.variant.run import advance, new_search
from sudoku.threads import shared_map
from sudoku.variants.lowering.primitives import Primitives

MOST_BRANCHES = 16  # and so the most threads that one puzzle can use


class Gain(NamedTuple):
    """What a round, or one branch in it, has added."""

    guesses: int
    work: int
    found: int
    solutions: list[bytes]


def divide(branch: State) -> State:
    """Leave a branch what lies under its first guess, and return a new branch in which that guess is ruled out.

    Both keep what has been learnt, since it holds for all that lies under their common start.
    """
    other = State.from_buffer_copy(branch)
    other.depth, other.at_dead_end = 1, True  # so that its next step is to take the guess back
    branch.depth -= 1
    ctypes.memmove(branch.stack, ctypes.byref(branch.stack[1]), ctypes.sizeof(Guess) * branch.depth)
    branch.just_guessed = other.just_guessed = False
    return other


class Workspaces(ExitStack):
    """Room to go on with any state of one puzzle. It borrows a search's memory, and holds more for further threads."""

    def __init__(self, puzzle: Primitives, search: Search) -> None:
        super().__init__()
        self.puzzle, self.idle = puzzle, [search]

    @contextmanager
    def resumed(self, state: State) -> Iterator[Search]:
        """A search in this state. When the block ends, the state becomes that of the search."""
        try:
            search = self.idle.pop()
        except IndexError:
            search = self.enter_context(new_search(self.puzzle))
        ctypes.memmove(ctypes.byref(search), ctypes.byref(state), ctypes.sizeof(State))
        yield search
        ctypes.memmove(ctypes.byref(state), ctypes.byref(search), ctypes.sizeof(State))
        self.idle.append(search)


class Branches(Workspaces):
    """What is left of a paused search."""

    def __init__(self, puzzle: Primitives, search: Search) -> None:
        super().__init__(puzzle, search)
        self.left = [State.from_buffer_copy(search)]

    def search_round(self, limit: int, keep: bool, threads: int) -> Gain:
        """It finds at most `limit` more solutions."""
        for branch in self.left[:]:
            if len(self.left) < MOST_BRANCHES and branch.depth:
                self.left.append(divide(branch))
        results = shared_map(lambda branch: self._search_on(branch, limit, keep), self.left, threads)
        self.left = [branch for branch, (_, has_ended) in zip(self.left, results, strict=True) if not has_ended]
        gains = [gain for gain, _ in results]
        solutions = [solution for gain in gains for solution in gain.solutions]
        found = min(sum(gain.found for gain in gains), limit)
        return Gain(sum(gain.guesses for gain in gains), sum(gain.work for gain in gains), found, solutions[:limit])

    def _search_on(self, branch: State, limit: int, keep: bool) -> tuple[Gain, bool]:
        """Return the gain, and whether the branch has ended."""
        with self.resumed(branch) as search:
            status, solutions = advance(search, branch.found + limit, ENDLESS, keep)
            gain = Gain(search.guesses - branch.guesses, search.work, search.found - branch.found, solutions)
        return gain, status == FINISHED
