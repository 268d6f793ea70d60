"""The functions that Python calls."""

from typing import Any

from sudoku.kernel.variant.census import advance_census
from sudoku.kernel.variant.findings import merge_findings
from sudoku.kernel.variant.hunt import advance_hunt
from sudoku.kernel.variant.prepare import prepare
from sudoku.kernel.variant.search import advance, take_all_back

UNROLL_THRESHOLD = 150


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    functions: list[Any] = [prepare, advance, take_all_back, advance_hunt, advance_census, merge_findings]
    return {function: function.signatures[0] for function in functions}
