"""The arguments that a kind of rule may take, and the words for what is wrong with them.

Each message continues a sentence that starts with the rule's name. An *objection* returns one, or None.
"""

from typing import NamedTuple

from sudoku.grid import CELL_NAMES
from sudoku.variants.groupings import SIGHT_LINES, diagonal_step
from sudoku.variants.rule import Rule
from sudoku.words import counted

MOST_CELLS = 162  # in one rule: every cell twice
ANY = range(1, MOST_CELLS + 2)


class Numbers(NamedTuple):
    """The numbers that a kind of rule takes."""

    meaning: str
    values: range
    how_many: range = range(1, 2)
    default: int | None = None


NO_NUMBERS = Numbers("no number", values=range(0), how_many=range(0, 1))
TOTAL = Numbers("a total", values=range(0, 1000))
DIGITS = Numbers("one or more digits", values=range(1, 10), how_many=ANY)
DIGIT_PAIRS = Numbers("the pairs of digits that it allows", values=range(11, 100), how_many=ANY)


def wrong_count_of_numbers(wanted: Numbers, numbers: tuple[int, ...]) -> str:
    return f"takes {wanted.meaning}, but has {counted(len(numbers), 'number')}"


def wrong_number(wanted: Numbers, number: int) -> str:
    return f"takes {wanted.meaning}, and {number} is not between {wanted.values[0]} and {wanted.values[-1]}"


def wrong_count_of_cells(wanted: range, cells: tuple[int, ...]) -> str:
    if len(wanted) == 1:
        limit = counted(wanted[0], "cell") if wanted[0] else "no cells"
    elif len(cells) < wanted[0]:
        limit = f"at least {counted(wanted[0], 'cell')}"
    else:
        limit = f"at most {wanted[-1]} cells"
    return f"takes {limit}, but has {len(cells)}"


def cell_listed_twice(cells: tuple[int, ...]) -> str:
    return f"lists {CELL_NAMES[max(cells, key=cells.count)]} twice"


def nine_cells_to_a_region(rule: Rule) -> str | None:
    for region in range(9):
        size = rule.numbers.count(region)
        if size not in (0, 9):  # if a region is missing, another is too large
            first = CELL_NAMES[rule.numbers.index(region)]
            return f"needs nine cells in each region, but the region of {first} has {size}"
    return None


def a_weight_for_each_cell(rule: Rule) -> str | None:
    weights = len(rule.numbers) - 1
    if weights != len(rule.cells):
        return f"has {counted(weights, 'weight')} after its total, for {counted(len(rule.cells), 'cell')}"
    return None


def sizes_cover_the_cells(rule: Rule) -> str | None:
    if sum(rule.numbers) != len(rule.cells):
        return f"has groups of {sum(rule.numbers)} cells in all, but lists {len(rule.cells)}"
    return None


def groups_of_one_size(rule: Rule) -> str | None:
    if len(rule.cells) % rule.numbers[0]:
        return f"cannot divide {len(rule.cells)} cells into {rule.numbers[0]} groups of one size"
    return None


def two_halves(rule: Rule) -> str | None:
    if len(rule.cells) % 2:
        return f"takes some cells and then as many copies, but has {len(rule.cells)} cells"
    return None


def a_whole_diagonal(rule: Rule) -> str | None:
    if diagonal_step(rule.cells):
        return None
    return "takes a diagonal from edge to edge, such as r1c3-r3c1"


def a_row_or_column(rule: Rule) -> str | None:
    if rule.cells not in SIGHT_LINES:
        return "takes a whole row or column from the clue's end, such as r3c1-r3c9"
    return None


def a_shaft_after_the_bulb(rule: Rule) -> str | None:
    if len(rule.cells) <= rule.numbers[0]:
        return f"has no cells after its bulb of {rule.numbers[0]}"
    return None


def no_zero_in_a_pair(rule: Rule) -> str | None:
    for number in rule.numbers:
        if number % 10 == 0:
            return f"takes pairs of the digits 1 to 9, and {number} is not one"
    return None
