"""Copy the puzzles out of a run of regular lines, stopping at the first that is not.

The text has one byte for each character and ends in a newline. `table` gives a
cell's value, and more than 9 for any other character.
"""

import numpy as np
from numba import int64

from sudoku.grid import LINE
from sudoku.kernel.native import Pointer, at, compiled, opaque
from sudoku.kernel.search.job import (
    ANSWER,
    FIELD,
    JSON_VALUE,
    LONGEST_WORD,
    PUZZLE,
    SEPARATORS,
    SHORT_VALUE,
    SPACES,
)

NEWLINE, SPACE, TAB, QUOTE, BACKSLASH, HASH, SLASH, COLON = b'\n \t"\\#/:'
NO_CELLS, OPEN, FULL = range(3)
OTHER, IN_WORD, SEPARATES, OPENS = range(4)
FAILED = -1


def _kind(character: str) -> int:
    if character in "[{(":
        return OPENS
    if character in SEPARATORS + " \t":
        return SEPARATES
    return IN_WORD if character.isalnum() or character in "._*-" else OTHER


KIND = np.array([_kind(chr(code)) if code < 128 else OTHER for code in range(256)], np.uint8)


@compiled
def copy_cells(text: Pointer, room: int, table: Pointer, target: Pointer) -> int:
    """Copy 81 cells as values, and say whether they are FULL, OPEN, or NO_CELLS. An empty grid may be a rule."""
    if room <= 81:
        return NO_CELLS
    seen = 0
    for row in range(opaque(3)):
        for i in range(27):
            value = target[27 * row + i] = table[text[27 * row + i]]
            seen |= 1 << (int64(value) & 63)
    if seen > 0b1111111111 or seen <= 1:
        return NO_CELLS
    return OPEN if seen & 1 else FULL


@compiled
def skip_spaces(text: Pointer, i: int) -> int:
    while text[i] == SPACE:
        i += 1
    return i


@compiled
def skip_value(text: Pointer, i: int, delimiter: int) -> int:
    """The end of a field, or of a JSON value if the delimiter is 0, that has no escapes or line breaks."""
    if text[i] == QUOTE:
        i += 1
        while text[i] != QUOTE:
            if text[i] == NEWLINE or text[i] == BACKSLASH:
                return FAILED
            i += 1
        return i + 1
    start = i
    while text[i] != NEWLINE and text[i] != QUOTE and (text[i] != delimiter if delimiter else KIND[text[i]] == IN_WORD):
        i += 1
    return i if delimiter or i > start else FAILED


@compiled
def match_pattern(text: Pointer, size: int, pattern: Pointer, table: Pointer, puzzle: Pointer, answer: Pointer) -> int:
    """The length of a row of a table or of JSON Lines that fits the pattern."""
    i = step = 0
    while True:
        want = pattern[step]
        step += 1
        if want < PUZZLE:
            if want != text[i]:
                return FAILED
            i += 1
            if want == NEWLINE:
                return i
            continue
        start = i = skip_spaces(text, i)
        if want == PUZZLE or want == ANSWER:
            quotes = int64(text[i] == QUOTE)
            i += quotes
            if copy_cells(at(text, i), size - i, table, puzzle if want == PUZZLE else answer) == NO_CELLS:
                return FAILED
            if quotes and text[i + 81] != QUOTE:
                return FAILED
            i += 81 + quotes
        elif want != SPACES:
            is_json = want == JSON_VALUE or want == SHORT_VALUE
            i = skip_value(text, i, 0 if is_json else int64(pattern[1]) if pattern[1] != NEWLINE else TAB)
            if i == FAILED or (want != FIELD and want != JSON_VALUE and i - start > 80):
                return FAILED


@compiled
def is_comment_sign(character: int) -> bool:
    return character == HASH or character == SLASH


@compiled
def opens_comment(text: Pointer) -> bool:
    return (text[0] == SPACE or text[0] == TAB) and is_comment_sign(text[1])


@compiled
def match_words(text: Pointer, size: int, table: Pointer, puzzle: Pointer, answer: Pointer) -> int:
    """The length of a line of short words with a grid among them, and perhaps its solution after it."""
    i = grids = 0
    is_full = False
    while text[i] != NEWLINE:
        kind = KIND[text[i]]
        if grids and opens_comment(at(text, i)):
            if text[i + 1] == SLASH and text[i + 2] != SLASH:
                return FAILED
            while text[i] != NEWLINE:
                i += 1
        elif kind == IN_WORD:
            cells = copy_cells(at(text, i), size - i, table, answer if grids else puzzle) if grids < 2 else NO_CELLS
            start = i
            if cells != NO_CELLS and KIND[text[i + 81]] != IN_WORD:
                if grids and (is_full or cells != FULL):
                    return FAILED
                is_full = not grids and cells == FULL
                grids += 1
                i += 81
                continue
            while KIND[text[i]] == IN_WORD:
                i += 1
            if i - start > LONGEST_WORD:
                return FAILED
        elif kind == OTHER or (not grids and (kind == OPENS or is_comment_sign(text[i]))):
            return FAILED
        else:
            i += 1
    if not grids or (is_full and i != 81) or i > 4096:
        return FAILED
    if grids == 1:
        for cell in range(81):
            answer[cell] = 255
    return i + 1


@compiled
def scan_lines(
    text: Pointer, span: Pointer, pattern: Pointer, table: Pointer, puzzles: Pointer, answers: Pointer
) -> int:
    """Match lines from `span[0]` towards `span[1]`, moving `span[0]` past them. Return their number."""
    lines = 0
    while span[0] < span[1]:
        line, size = at(text, span[0]), span[1] - span[0]
        puzzle, answer = at(puzzles, 81 * lines), at(answers, LINE * lines)
        first = line[skip_spaces(line, 0)]
        if is_comment_sign(first) or first == COLON:
            break  # perhaps a comment, or another program's notation
        if pattern[0]:
            length = match_pattern(line, size, pattern, table, puzzle, answer)
        else:
            length = match_words(line, size, table, puzzle, answer)
        if length == FAILED:
            break
        answer[81] = NEWLINE
        span[0] += length
        lines += 1
    return lines
