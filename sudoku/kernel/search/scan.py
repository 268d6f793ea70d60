"""Copy the puzzles out of a run of records that fit a pattern, stopping at the first that does not.

The text has one byte for each character and ends in a newline. `table` gives a
cell's value, and more than 9 for any other character.
"""

import numpy as np
from numba import int64

from sudoku.grid import LINE
from sudoku.kernel.native import Pointer, at, compiled, opaque
from sudoku.kernel.search.job import (
    CELL,
    END,
    FIELD,
    GRID,
    JSON_VALUE,
    LONGEST_WORD,
    ONE_OF,
    QUOTED_GRID,
    SEPARATORS,
    SHORTEST_LEFTOVER,
    WORDED_CELL,
)
from sudoku.kernel.search.skip import (
    FAILED,
    NEWLINE,
    QUOTE,
    RETURN,
    SPACE,
    ZERO,
    skip_digits,
    skip_field,
    skip_json,
    skip_spaces,
)
from sudoku.masks import FEWEST_GIVENS

TAB, HASH, SLASH, COLON, POINT, TILDE = b"\t#/:.~"
LONGEST_LINE = 4096  # characters
HODOKU_CODE = 4  # digits after a colon
NO_CELLS, OPEN, FULL = range(3)
OTHER, IN_WORD, SEPARATES, OPENS = range(4)


def _kind(character: str) -> int:
    if character in "[{(":
        return OPENS
    if character in SEPARATORS + " \t\r":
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
def match_pattern(text: Pointer, size: int, pattern: Pointer, table: Pointer, puzzle: Pointer, answer: Pointer) -> int:
    """The length of a record that fits the pattern. No hole takes in the text's last line end, or goes past it."""
    i = 0
    wanted = digits = 0  # which grids have holes for cells, and which have met a digit: 1 the puzzle, 2 the answer
    while pattern[0] != END:
        kind, cell = int64(pattern[0]), int64(pattern[1])
        target = at(answer, cell - 81) if cell >= 81 else at(puzzle, cell)
        if kind < CELL:
            i += int64(kind == NEWLINE and text[i] == RETURN)
            if text[i] != kind or (kind == NEWLINE and i + 1 == size and cell != END):
                return FAILED
            i, pattern = i + 1, at(pattern, 1)
        elif kind == CELL or kind == WORDED_CELL:
            digit = int64(text[i]) - ZERO
            is_digit = (digit >= 1) & (digit <= 9)
            target[0] = digit * int64(is_digit)
            wanted |= 1 + int64(cell >= 81)
            digits |= int64(is_digit) << int64(cell >= 81)
            if kind == CELL:
                if not is_digit | (text[i] == pattern[2]):
                    return FAILED
                i, pattern = i + 1, at(pattern, 3)
                continue
            length = int64(pattern[2])
            if is_digit:
                i += 3 if text[i + 1] == POINT and text[i + 2] == ZERO else 1
            for letter in range(opaque(0 if is_digit else length)):
                if text[i] != pattern[3 + letter]:
                    return FAILED
                i += 1
            pattern = at(pattern, 3 + length)
        elif kind == ONE_OF:
            i, hole_size = match_choice(text, i, at(pattern, 1))
            if i == FAILED:
                return FAILED
            pattern = at(pattern, 1 + hole_size)
        else:
            i = match_hole(text, i, size, pattern, table, target)
            if i == FAILED:
                return FAILED
            pattern = at(pattern, 4 if kind == FIELD else 3 if kind == JSON_VALUE else 2 if kind < FIELD else 1)
    return i if digits == wanted else FAILED  # a grid with no digit may be a missing one


@compiled
def match_choice(text: Pointer, start: int, choices: Pointer) -> tuple[int, int]:
    """The end of the first of the choices that stands in the text, and how many bytes they all take."""
    end, place = FAILED, 0
    while True:
        length = (int64(choices[place]) | int64(choices[place + 1]) << 8) - 1
        place += 2
        if length < 0:
            return end, place
        same = 0
        while end == FAILED and same < length and text[start + same] == choices[place + same]:
            same += 1
        if end == FAILED and same == length:
            end = start + length
        place += length


@compiled
def match_hole(text: Pointer, start: int, size: int, hole: Pointer, table: Pointer, target: Pointer) -> int:
    """The end of a whole grid, a field, a JSON value or a number."""
    if hole[0] == GRID or hole[0] == QUOTED_GRID:
        i = skip_spaces(text, start)
        quotes = int64(text[i] == QUOTE)
        if copy_cells(at(text, i + quotes), size - i - quotes, table, target) == NO_CELLS:
            return FAILED
        if quotes:
            return i + 83 if text[i + 82] == QUOTE else FAILED
        if hole[0] == QUOTED_GRID:
            return FAILED
        return skip_spaces(text, i + 81)
    if hole[0] == FIELD:
        end, limit = skip_field(text, start, size, int64(hole[1]), int64(hole[3])), int64(hole[2])
    elif hole[0] == JSON_VALUE:
        end, limit = skip_json(text, start, int64(hole[2])), int64(hole[1])
    else:
        end, limit = skip_digits(text, start), 7
    return FAILED if limit and end - start >= limit else end


@compiled
def is_comment_sign(character: int) -> bool:
    return character == HASH or character == SLASH


@compiled
def opens_comment(text: Pointer) -> bool:
    return (text[0] == SPACE or text[0] == TAB) and is_comment_sign(text[1])


@compiled
def is_for_parser(text: Pointer, grids: int) -> bool:
    """Whether a character between words may start another program's notation or, before any grid, a list or comment."""
    if KIND[text[0]] == OTHER or text[0] == TILDE:
        return True
    if text[0] == COLON and skip_digits(text, 1) == 1 + HODOKU_CODE:
        return True
    return grids == 0 and (KIND[text[0]] == OPENS or is_comment_sign(text[0]))


@compiled
def match_words(text: Pointer, size: int, table: Pointer, puzzle: Pointer, answer: Pointer) -> int:
    """The length of a line of short words with a grid among them, and perhaps its solution after it."""
    i = grids = length = 0  # the length is without any comment
    digits = 0  # outside the grids
    is_full = False
    while text[i] != NEWLINE:
        kind = KIND[text[i]]
        if grids and opens_comment(at(text, i)):
            if ZERO <= text[i + 2] <= ZERO + 9 or (text[i + 1] == SLASH and text[i + 2] != SLASH):
                return FAILED  # it may be the number of another grid, or a lone slash
            while text[i] != NEWLINE:
                i += 1
            break
        elif kind == IN_WORD:
            cells = copy_cells(at(text, i), size - i, table, answer if grids else puzzle) if grids < 2 else NO_CELLS
            start = i
            if cells != NO_CELLS and KIND[text[i + 81]] != IN_WORD:
                if grids and (is_full or cells != FULL):
                    return FAILED
                is_full = not grids and cells == FULL
                grids += 1
                length = i = i + 81
                continue
            while KIND[text[i]] == IN_WORD:
                digits += int64(ZERO < text[i] <= ZERO + 9)
                i += 1
            if i - start > LONGEST_WORD:
                return FAILED
        elif is_for_parser(at(text, i), grids):
            return FAILED
        else:
            i += 1
        length = i
    if not grids or i > LONGEST_LINE:
        return FAILED
    if is_full and i != 81 + int64(text[i - 1] == RETURN):
        return FAILED  # the words beside a full grid may label it as an answer
    if digits >= FEWEST_GIVENS and length - 81 * grids >= SHORTEST_LEFTOVER:
        return FAILED  # the other words could be a grid too
    if grids == 1:
        for cell in range(81):
            answer[cell] = 255
    return i + 1


@compiled
def scan_lines(
    text: Pointer, span: Pointer, pattern: Pointer, table: Pointer, puzzles: Pointer, answers: Pointer, starts: Pointer
) -> int:
    """Match records from `span[0]` towards `span[1]`, moving `span[0]` past them. Return their number.

    `starts` gets the place in the text at which each starts.
    """
    lines = 0
    while span[0] < span[1]:
        line, size = at(text, span[0]), span[1] - span[0]
        puzzle, answer = at(puzzles, 81 * lines), at(answers, LINE * lines)
        first = line[skip_spaces(line, 0)]
        if (is_comment_sign(first) or first == COLON) and first != pattern[0]:
            break  # perhaps a comment, or another program's notation
        if pattern[0]:
            length = match_pattern(line, size, pattern, table, puzzle, answer)
        else:
            length = match_words(line, size, table, puzzle, answer)
        if length == FAILED:
            break
        answer[81] = NEWLINE
        starts[lines] = span[0]
        span[0] += length
        lines += 1
    return lines
