"""Calling the compiled comparison. An answer has 81 outcomes, and `is_chosen` has a 0 or a 1 for each of 256."""

from sudoku.grid import LINE
from sudoku.kernel.load import address, kernel

LONGEST_LINE = 81 * len("r1c1 ")


def compare(
    puzzles: bytes | bytearray, answers: bytes | bytearray, solutions: bytes | bytearray, table: bytes
) -> bytes:
    """The outcomes of each LINE of answer. `table` has eight, by whether a cell is a given, is empty, and agrees."""
    size = min(len(puzzles) // 81, len(answers) // LINE, len(solutions) // LINE)
    outcomes = bytearray(81 * size)
    kernel("outcomes").function("compare", 6)(size, *map(address, (puzzles, answers, solutions, table, outcomes)))
    return bytes(outcomes)


def count_cells(outcomes: bytes, is_chosen: bytes) -> bytearray:
    """For each answer, how many of its cells have a chosen outcome."""
    counts = bytearray(len(outcomes) // 81)
    if counts:
        kernel("outcomes").function("count", 4)(len(counts), outcomes, is_chosen, address(counts))
    return counts


def name_cells(outcomes: bytes, is_chosen: bytes) -> list[str]:
    """For each answer, the names of those cells, with a space between them."""
    size = len(outcomes) // 81
    text = bytearray(LONGEST_LINE * size)
    length = kernel("outcomes").function("name", 4)(size, outcomes, is_chosen, address(text)) if size else 0
    return str(memoryview(text)[:length], "ascii").split("\n")[:-1]
