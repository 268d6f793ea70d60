"""The functions that Python calls."""

from typing import Any

from sudoku.kernel.variant.prepare import prepare
from sudoku.kernel.variant.search import advance

UNROLL_THRESHOLD = 150


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    functions: list[Any] = [prepare, advance]
    return {function: function.signatures[0] for function in functions}
