"""The functions that Python calls."""

from typing import Any

import numpy as np
from numba import types

from sudoku.kernel.lanes import LanesType
from sudoku.kernel.native import BYTES, INTS, MASKS, Pointer, record, scratch
from sudoku.kernel.search.backtrack import backtracking_search
from sudoku.kernel.search.job import Job
from sudoku.kernel.search.scan import scan_lines

JOB = np.dtype(Job)
UNROLL_THRESHOLD = 2000  # every loop of a fixed length is meant to unroll


# `like` is never read: its type tells the kernel how wide its vectors are.
def search(job: Pointer, stacks: Pointer, like: Pointer) -> int:
    return backtracking_search(record(job, JOB), job, scratch(like, 81), stacks)


def scan(text: Pointer, span: Pointer, pattern: Pointer, table: Pointer, puzzles: Pointer, answers: Pointer) -> int:
    return scan_lines(text, span, pattern, table, puzzles, answers)


def signatures(lanes: int) -> dict[Any, tuple[Any, ...]]:
    return {
        search: (INTS, MASKS, types.CPointer(LanesType(lanes))),
        scan: (BYTES, INTS, BYTES, BYTES, BYTES, BYTES),
    }
