"""The functions that Python calls."""

from typing import Any

import numpy as np
from numba import types

from sudoku.kernel.lanes import LanesType
from sudoku.kernel.native import BYTES, INTS, MASKS, Pointer, at, record
from sudoku.kernel.search.backtrack import backtracking_search
from sudoku.kernel.search.count import count_templates
from sudoku.kernel.search.fill import fill_grid
from sudoku.kernel.search.job import Job, TemplateJob
from sudoku.kernel.search.scan import scan_lines

JOB, TEMPLATE_JOB = np.dtype(Job), np.dtype(TemplateJob)
UNROLL_THRESHOLD = 2000  # every loop of a fixed length is meant to unroll


# `like` is never read: its type tells the kernel how wide its vectors are.
def search(job: Pointer, workspace: Pointer, like: Pointer) -> int:
    return backtracking_search(record(job, JOB), job, workspace, like)


def count(job: Pointer, workspace: Pointer) -> int:
    return count_templates(record(job, TEMPLATE_JOB), job, workspace)


def fill(size: int, randoms: Pointer, grids: Pointer) -> int:
    for i in range(size):
        fill_grid(at(randoms, 81 * i), at(grids, 81 * i))
    return size


def scan(
    text: Pointer, span: Pointer, pattern: Pointer, table: Pointer, puzzles: Pointer, answers: Pointer, starts: Pointer
) -> int:
    return scan_lines(text, span, pattern, table, puzzles, answers, starts)


def signatures(lanes: int, part: str) -> dict[Any, tuple[Any, ...]]:
    parts: dict[str, dict[Any, tuple[Any, ...]]] = {
        "solve": {search: (INTS, INTS, types.CPointer(LanesType(lanes)))},
        "count": {count: (INTS, INTS), fill: (types.int64, MASKS, BYTES)},
        "scan": {scan: (BYTES, INTS, BYTES, BYTES, BYTES, BYTES, INTS)},
    }
    return parts[part]
