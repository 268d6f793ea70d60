"""How far the long searches of variants have come, and what happens when one runs out of guesses."""

from sudoku.grid import PuzzleError

searches_under_way: dict[object, int] = {}  # the guesses that each has made so far


class Undecided(PuzzleError):
    def __init__(self, guesses: int, found: int = 0) -> None:
        super().__init__(guesses, found)

    def __str__(self) -> str:
        guesses, found = self.args
        so_far = f", with {found:,} solutions found so far" if found > 1 else ""
        made = "1 guess" if guesses == 1 else f"{guesses:,} guesses"
        return f"the search stopped after {made}{so_far}; a larger --max-guesses, or 0, lets it go on"


def threads_for_one(jobs: int) -> int:
    """The long searches share the threads, so the last puzzle of a batch to be solved gets them all."""
    return max(1, jobs // max(1, len(searches_under_way)))


def long_searches() -> str:
    """For a line of progress."""
    most = max(searches_under_way.copy().values(), default=0)
    return f"{most:,} guesses on one puzzle" if most else ""
