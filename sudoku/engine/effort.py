"""How much one record may cost, how far the long searches have come, and what happens when one runs out.

*Work* is counted by the kernels in steps of about 10 ns, and never by the clock, so every machine stops at one place.
"""

from sudoku.grid import PuzzleError
from sudoku.kernel.limits import ENDLESS

DEFAULT_WORK = 5_000_000_000  # about a minute
QUICK_GUESSES_WITH_MARKS = 100_000  # in the classic search, which is the quicker for all but a few sparse puzzles

searches_under_way: dict[object, int] = {}  # the guesses that each has made so far


class Undecided(PuzzleError):
    """A record's budget ran out."""


class Budget:
    """What the searches for one record may spend between them: `max_guesses`, or by default so much work.

    The techniques make no guesses, so they have the default work for any `max_guesses` but 0, which lifts that too.
    """

    def __init__(self, max_guesses: int | None = None) -> None:
        self.most_guesses = min(max_guesses or ENDLESS, ENDLESS)
        self.most_work = DEFAULT_WORK if max_guesses is None else ENDLESS
        self.work_for_techniques = ENDLESS if max_guesses == 0 else DEFAULT_WORK  # what is left of it
        self.guesses = self.work = 0
        self.has_cut_techniques_short = False

    @property
    def guesses_left(self) -> int:
        return max(0, self.most_guesses - self.guesses)

    @property
    def classic_cap(self) -> int:
        """The guesses after which the classic search leaves pencil marks to the variants' search."""
        return min(QUICK_GUESSES_WITH_MARKS, self.guesses_left)

    @property
    def is_overdrawn(self) -> bool:
        return self.guesses > self.most_guesses or self.work > self.most_work

    def spend(self, guesses: int, work: int) -> None:
        self.guesses += guesses
        self.work += work


def search_stopped(guesses: int, found: int = 0) -> str:
    so_far = f", with {found:,} solutions found so far" if found > 1 else ""
    made = "1 guess" if guesses == 1 else f"{guesses:,} guesses"
    return f"the search stopped after {made}{so_far}; a larger --max-guesses, or 0, lets it go on"


def techniques_stopped(task: str) -> str:
    return f"{task} stopped after about a minute's work; --max-guesses 0 lets it go on"


def threads_for_one(jobs: int) -> int:
    """The long searches share the threads, so the last puzzle of a batch to be solved gets them all."""
    return max(1, jobs // max(1, len(searches_under_way)))


def long_searches() -> str:
    """For a line of progress."""
    most = max(searches_under_way.copy().values(), default=0)
    return f"{most:,} guesses on one puzzle" if most else ""
