"""Copy the puzzles out of a run of lines that all have one shape.

The text is already translated: cells are the bytes 0 to 9, and no byte is over
127. This only matches; `reading.bulk` decides what a line's shape means.
"""

import numpy as np
from numba import int64

from sudoku.kernel.job import ANSWER, LONGEST_WORD, PUZZLE, REST, SPACES, WORD
from sudoku.kernel.native import Pointer, at, compiled, recast

IN_WORD = np.array([code < 10 or chr(code).isalpha() for code in range(128)], np.uint8)
BYTES = 0x0101010101010101
NEWLINE, SPACE = b"\n "


@compiled
def copy_cells(source: Pointer, target: Pointer) -> tuple[bool, bool]:
    """Copy 81 bytes. Return whether all are cells, and whether all are digits."""
    over_nine, over_zero = 0, -1
    for step in range(11):
        offset = min(8 * step, 73)
        eight = recast(at(target, offset), int64)[0] = recast(at(source, offset), int64)[0]
        # Each sum carries into a byte's top bit when the byte is large enough.
        over_nine |= eight + (128 - 10) * BYTES
        over_zero &= eight + (128 - 1) * BYTES
    return over_nine >> 7 & BYTES == 0, over_zero >> 7 & BYTES == BYTES


@compiled
def match_line(text: Pointer, size: int, pattern: Pointer, puzzle: Pointer, answer: Pointer) -> int:
    """The length of the first line if it fits `pattern`, or else 0. Both end in a newline."""
    i = step = 0
    answered = complete = False
    while True:
        want, first = pattern[step], i
        step += 1
        if want == PUZZLE or want == ANSWER:  # noqa: SIM109
            if size - i <= 81:
                return 0
            cells, digits = copy_cells(at(text, i), puzzle if want == PUZZLE else answer)
            if not cells or (want == ANSWER and not digits):
                return 0
            answered |= want == ANSWER
            complete |= want == PUZZLE and digits
            i += 81
        elif want == WORD:
            while IN_WORD[text[i]] and i - first < LONGEST_WORD:
                i += 1
        elif want == SPACES:
            while text[i] == SPACE and i - first < LONGEST_WORD:
                i += 1
        elif want == REST:
            while text[i] != NEWLINE:
                i += 1
            continue
        elif want == text[i]:
            i += 1
            if want == NEWLINE:
                return 0 if answered and complete else i
        if i == first:
            return 0


@compiled
def scan_lines(text: Pointer, span: Pointer, pattern: Pointer, puzzles: Pointer, answers: Pointer) -> int:
    """Match lines from `span[0]` towards `span[1]`, moving `span[0]` past them. Return their number."""
    lines = 0
    while span[0] < span[1]:
        offset = 81 * lines
        length = match_line(at(text, span[0]), span[1] - span[0], pattern, at(puzzles, offset), at(answers, offset))
        if not length:
            break
        span[0] += length
        lines += 1
    return lines
