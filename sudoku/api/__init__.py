"""The library: checks its arguments, asks the same questions as the commands, and gives grids as NumPy arrays."""

from sudoku.api.grids import canonical, dedupe, minimize, shuffle, to_strings
from sudoku.api.many import generate, rate_many, read, solve_many, validate_many
from sudoku.api.notebook import teach_notebooks, to_svg
from sudoku.api.one import Nudge, candidates, count, explain, nudge, rate, solutions, solve, validate
from sudoku.api.results import Checks, Puzzles, Ratings, Results
from sudoku.api.setting import true_candidates
from sudoku.engine.effort import Undecided
from sudoku.explaining.steps import Step
from sudoku.grid import PuzzleError, from_string, to_string
from sudoku.result import Grade, Rating, Result, Status

teach_notebooks()

__all__ = [
    "Checks",
    "Grade",
    "Nudge",
    "PuzzleError",
    "Puzzles",
    "Rating",
    "Ratings",
    "Result",
    "Results",
    "Status",
    "Step",
    "Undecided",
    "candidates",
    "canonical",
    "count",
    "dedupe",
    "explain",
    "from_string",
    "generate",
    "minimize",
    "nudge",
    "rate",
    "rate_many",
    "read",
    "shuffle",
    "solutions",
    "solve",
    "solve_many",
    "to_string",
    "to_strings",
    "to_svg",
    "true_candidates",
    "validate",
    "validate_many",
]
