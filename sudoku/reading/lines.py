"""Whole puzzles on one line, whatever stands around them.

A line is cut into *words* at separators. A grid is one word of 81 cells, or
equal words that add up to 81. A word that is nearly one is a fault, so that a
damaged puzzle is reported and never mended with digits that stand beside it.
"""

import re
from itertools import groupby

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.kernel.job import LONGEST_WORD
from sudoku.reading.records import Fault, Reading, Record

BLANKS = ".0_*-xX·"
TO_DOT_NOTATION = str.maketrans(dict.fromkeys(BLANKS, "."))
DROP_CELLS = str.maketrans("", "", BLANKS + "123456789")
# Separators are spaces, box drawing, quotes and most punctuation; so is a written `\n`.
SEPARATOR = re.compile(r"""(?:\\[nrt]|[\s,;:|/\\"'`()\[\]{}<>=&#+!~\u2500-\u257f\u2018-\u201e«»])+""")
COMMENT = re.compile(r"\s(?:#|//)")
SCIENTIFIC = re.compile(r"\b\d(?:[.,]\d{1,20})?[eE]\+[4-8]\d\b")
FLOAT = re.compile(r"(?<![\w.])(\d)\.0+(?:e\+00)?(?![\w.])")  # a digit as pandas and NumPy write it
EMPHASIS = re.compile(r"([*_]{1,3})(.{81})\1")
ROWS_JOINED = re.compile(r".{9}([-_.*]).{9}(?:\1.{9}){7}")
NOTHING = ("", " ", "null", "none", "nan", "na")  # what programs write for an empty cell
OTHER_SIZES = {side * side: side for side in (4, 6, 12, 16, 25)}
PENCIL_MARKS = Fault("pencil marks are not supported: give one digit or a blank for each cell")


def other_size(side: int) -> Fault:
    return Fault(f"a {side}x{side} grid? Only 9x9 is supported")


def odd_value(value: str) -> Fault:
    return Fault(f"{value[:20]!r} is not a digit or a blank")


def words_of(text: str) -> list[str]:
    if "://" in text:
        text = re.sub(r"\?|\.[a-z]{3,4}\b", " ", text)
    return [word for word in SEPARATOR.split(text) if word]


def is_cells(word: str) -> bool:
    return not word.translate(DROP_CELLS)


def read_cells(text: str) -> Reading:
    """Read text that should be 81 cells and nothing else."""
    try:
        return cells_from_string(text.translate(TO_DOT_NOTATION))
    except PuzzleError as error:
        size = len(text)
        if size in OTHER_SIZES:
            return Fault(f"{error}: {other_size(OTHER_SIZES[size])}")
        if size == 729:
            return PENCIL_MARKS
        if 40 < size < 81 and text.isdigit() and "0" in text and text[0] != "0":
            return Fault(f"{error}: a spreadsheet may have dropped leading zeros; store the column as text")
        return Fault(error)


def split_fields(text: str, least: int) -> str | None:
    """The cells of a line of at least `least` delimited cells, with a space for an empty one."""
    for delimiter in "\t,;|":
        if text.count(delimiter) >= least - 1:
            inside = text.strip(" ")
            if delimiter == "|" and inside[0] == inside[-1] == "|" and inside.count("|") > least:
                inside = inside[1:-1]
            fields = [field.strip(" \t\"'[](){}") for field in inside.split(delimiter)]
            fields = [" " if field.lower() in NOTHING else field for field in fields]
            odd = [field for field in fields if len(field) > 1]
            if not odd:
                return "".join(fields)
            # One odd value in a row; at its start, among few digits, it is a title or a label.
            if len(odd) == 1 and len(fields) == 9 and (odd[0] != fields[0] or sum(map(str.isdigit, fields)) > 1):
                return odd_value(odd[0])
    return None


def _resembles_grid(word: str) -> bool:
    size = len(word)
    if size < 16 or (size != 81 and not word.strip("-_*xX")):
        return False
    strays = [character for character in word.translate(DROP_CELLS) if not character.isdigit()]
    if size <= LONGEST_WORD:
        return len(strays) <= 1 or (size == 16 and ".." in word and word.isupper())
    return size in (81, 256) or len(set(strays)) <= 3 or (size > 71 and 2 * len(strays) < size)


def _read_word(word: str) -> Reading:
    if len(word) != 81:
        if (marked := EMPHASIS.fullmatch(word)) and marked[1][0] not in marked[2]:
            word = marked[2]
        elif ROWS_JOINED.fullmatch(word):
            word = "".join(word[start : start + 9] for start in range(0, 89, 10))
    return read_cells(word)


def _separated_grids(words: list[str]) -> list[Reading]:
    """Grids written as 81 cells, 27 triads, 9 rows or 3 bands."""
    grids: list[Reading] = []
    for size, group in groupby(words, len):
        for cells, run in groupby(group, is_cells):
            if cells and size in (1, 3, 9, 27) and len(text := "".join(run)) in (81, 162):
                grids += [read_cells(text[start : start + 81]) for start in range(0, len(text), 81)]
    return grids


def _scattered_fault(text: str, words: list[str]) -> Reading | None:
    """The fault of a line that has no grid but too many cells to be a title."""
    cells = "".join(word for word in words if is_cells(word))
    if len(text) == 81 and len(cells) > 71:
        return read_cells(text)
    if len(cells.strip("-_*")) <= LONGEST_WORD or 2 * len(cells) < sum(map(len, words)):
        return None
    if len(words) == 81 and all(len(word) == 1 for word in words):
        return read_cells("".join(words))
    if len(words) == 81 and len(cells) > 90:
        return PENCIL_MARKS
    if len(cells) == 81:
        return Fault("the cells are grouped unevenly, so a number beside the grid could pass for cells")
    return read_cells(cells)


def grids_in(text: str) -> list[Reading]:
    """Every grid in some text, sound or damaged. The plainest reading that gives one wins."""
    words = words_of(text)
    likely = [word for word in words if _resembles_grid(word)]
    whole = [
        Fault(f"a spreadsheet has turned the grid into the number {number}; store the column as text")
        for number in SCIENTIFIC.findall(text)
    ] + [_read_word(word) for word in likely if len(word) > LONGEST_WORD]
    if any(isinstance(grid, bytes) for grid in whole):
        return whole
    if (
        (fields := split_fields(text, LONGEST_WORD))
        and fields.strip()
        and len(cells := fields[:81] + fields[81:].rstrip()) == 81
    ):
        return [read_cells(cells.replace(" ", "."))]
    if separated := _separated_grids(words):
        return separated
    if whole and len(text.strip()) != 81:
        return whole
    if scattered := _scattered_fault(text.strip(), words):
        return [scattered]
    return whole or [read_cells(word) for word in likely[:1]]


def is_filled(grid: Reading) -> bool:
    return isinstance(grid, bytes) and 0 not in grid


def pair_up(line: int, grids: list[Reading]) -> list[Record]:
    """Make records of grids that came with no names: a filled grid answers the one beside it."""
    if len(grids) == 2:
        first, second = grids
        if is_filled(first) and not is_filled(second):
            return [Record(line, second, first)]
        if is_filled(second) or (isinstance(second, Fault) and isinstance(first, Fault)):
            return [Record(line, first, second)]
    return [Record(line, grid) for grid in grids]
