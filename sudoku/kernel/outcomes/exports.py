"""The functions that Python calls. Each takes so many answers, and has no branch on what a cell holds."""

from typing import Any

from numba import int64, types

from sudoku.grid import LINE
from sudoku.kernel.native import BYTES, Pointer, at, opaque

UNROLL_THRESHOLD = 150
R, C, ONE, SPACE, NEWLINE = b"rc1 \n"


def compare(size: int, puzzles: Pointer, answers: Pointer, solutions: Pointer, table: Pointer, found: Pointer) -> int:
    for index in range(size):
        givens, digits, solution = at(puzzles, 81 * index), at(answers, LINE * index), at(solutions, LINE * index)
        for cell in range(opaque(81)):
            facts = 4 * int64(givens[cell] != 0) + 2 * int64(digits[cell] == 0) + int64(digits[cell] == solution[cell])
            found[81 * index + cell] = table[facts]
    return 0


def count(size: int, outcomes: Pointer, is_chosen: Pointer, counts: Pointer) -> int:
    for index in range(size):
        total = 0
        for cell in range(81):
            total += int64(is_chosen[outcomes[81 * index + cell]])
        counts[index] = total
    return 0


def name(size: int, outcomes: Pointer, is_chosen: Pointer, text: Pointer) -> int:
    """Write a line for each answer, and return the length of them all."""
    end = 0
    for index in range(size):
        start = end
        for row in range(opaque(9)):
            for column in range(9):
                # Every cell's name is written, and the next overwrites one that was not chosen.
                word = at(text, end)
                word[0], word[1], word[2], word[3], word[4] = R, ONE + row, C, ONE + column, SPACE
                end += 5 * int64(is_chosen[outcomes[81 * index + 9 * row + column]])
        end = max(end, start + 1)
        text[end - 1] = NEWLINE
    return end


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    return {
        compare: (types.int64, BYTES, BYTES, BYTES, BYTES, BYTES),
        count: (types.int64, BYTES, BYTES, BYTES),
        name: (types.int64, BYTES, BYTES, BYTES),
    }
