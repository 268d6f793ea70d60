"""The library: checks its arguments, asks the same questions as the commands, and gives grids as NumPy arrays."""

from sudoku.api.many import Results, generate, solve_many
from sudoku.api.one import count, explain, rate, solutions, solve, validate
from sudoku.explaining.steps import Step
from sudoku.grid import PuzzleError, from_string, to_string
from sudoku.result import Grade, Rating, Result, Status

__all__ = [
    "Grade",
    "PuzzleError",
    "Rating",
    "Result",
    "Results",
    "Status",
    "Step",
    "count",
    "explain",
    "from_string",
    "generate",
    "rate",
    "solutions",
    "solve",
    "solve_many",
    "to_string",
    "validate",
]
