"""Interactive Sudoku Solver's strings, such as `.Cage~15~R1C1~R1C2.~R5C5_7`.

Each item starts with a full stop and a name, and `~` separates its arguments. An item with no name holds givens.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import combinations, groupby
from typing import TypeAlias

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.pieces import (
    CELL_NUMBERS,
    ROWS_AND_COLUMNS,
    cells_named,
    groups_by_label,
    is_number,
    marks_rules,
    number_in,
    quoted,
    regions_unless_boxes,
    wrong_size,
)
from sudoku.variants.groupings import ray, side_by_side, square
from sudoku.variants.kinds import TABLE, combined, make_rule
from sudoku.variants.rule import ForeignPuzzle, Rule

Reader: TypeAlias = Callable[[list[str]], list[Rule]]

BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
LONGEST_TABLE = 14  # characters, for 81 bits
DIGITS = {str(digit): digit for digit in range(1, 10)}
USUAL_TOTALS = {str(total): (total,) for total in range(1, 46)}
NINE_BY_NINE = (["9x9"], ["9x9", "9"], ["9x9", "1-9"])
ONE_AT_A_PLACE = ("Quad", "Sandwich", "XSum", "Skyscraper", "LittleKiller")  # ISS keeps only the last at each place


def read_iss(text: str) -> ForeignPuzzle:
    if "#" in text:
        text = "".join(line for line in text.splitlines() if not line.lstrip().startswith("#"))
    text = "".join(text.split())
    before, *items = text.split(".")
    if before:
        raise PuzzleError(f"an ISS string starts with a full stop, and this one with {quoted(before)}")
    if "Shape" in text:  # first, since the cells of another size would be refused with a worse reason
        check_shape(items)
    rules: list[Rule] = []
    placed: dict[tuple[str, CellList], Rule] = {}
    givens: list[str] = []
    layouts: list[str] = []
    for item in items:
        arguments = item.split("~")
        name = arguments.pop(0)
        if name in READERS:
            try:
                more = READERS[name](arguments)
            except PuzzleError as error:
                raise PuzzleError(f"cannot read the ISS item {quoted(item)}: {error}") from None
            for rule in more if name in ONE_AT_A_PLACE else ():
                if (name, rule.cells) in placed:
                    rules.remove(placed[name, rule.cells])
                placed[name, rule.cells] = rule
            rules += more
        elif not name:
            givens += arguments
        elif name == "Jigsaw":
            layouts.append(item.rpartition("~")[2])  # an old string has the size before it
        elif name not in ("Shape", "SearchPriority"):  # a priority only guides ISS's own search
            raise PuzzleError(f"the ISS rule {quoted(name)} is not supported: solve this puzzle in ISS itself")
    digits, marks = read_givens(givens)
    if layouts:
        rules = with_jigsaws(rules, layouts)
    return ForeignPuzzle(digits, combined(rules + marks))


def check_shape(items: list[str]) -> None:
    for item in items:
        name, *arguments = item.split("~")
        if name == "Shape" and arguments not in NINE_BY_NINE:
            raise wrong_size("~".join(arguments))


def read_givens(givens: list[str]) -> tuple[bytes, list[Rule]]:
    """The cells that have one digit, and rules for those that have several. `R1C1_1_3` is 1 or 3."""
    digits = bytearray(81)
    marks = []
    for given in givens:
        name, _, value = given.partition("_")
        cell = CELL_NUMBERS.get(name)
        digit = DIGITS.get(value)
        # A second digit for a cell becomes a rule below, which the cell's first digit then breaks.
        if cell is not None and digit and digits[cell] in (0, digit):
            digits[cell] = digit
            continue
        values = value.split("_")
        if cell is None or not all(value in DIGITS for value in values):
            raise PuzzleError(f"the ISS given {quoted(given)} is not a cell and its digits, such as R1C1_5")
        marks.append((cell, [DIGITS[value] for value in values]))
    return bytes(digits), marks_rules(marks)


def with_jigsaws(rules: list[Rule], layouts: list[str]) -> list[Rule]:
    """Add the jigsaw layouts to the rules.

    One complete layout with `NoBoxes` becomes our `@regions`. Otherwise each piece becomes an extra region.
    """
    pieces: list[CellList] = []
    for layout in dict.fromkeys(layouts):
        if len(layout) != 81:
            raise PuzzleError(f"an ISS Jigsaw needs 81 characters, and this one has {len(layout)}")
        groups = groups_by_label(layout).values()
        whole = [group for group in groups if len(group) == 9]
        # The cells that are in no piece share one more character.
        if len(groups) - len(whole) > 1:
            raise PuzzleError("an ISS Jigsaw needs nine cells in each region")
        pieces += whole
    no_boxes = Rule("no-boxes")
    if no_boxes in rules and len(pieces) == 9 and len(set(layouts)) == 1:
        return regions_unless_boxes(layouts[0]) + [rule for rule in rules if rule != no_boxes]
    return rules + [make_rule("extra-region", (), piece) for piece in pieces]


def exactly(count: int, arguments: list[str]) -> list[str]:
    if len(arguments) != count:
        raise PuzzleError(f"it has {len(arguments)} arguments, not {count}")
    return arguments


def first_and_rest(arguments: list[str]) -> tuple[str, list[str]]:
    if not arguments:
        raise PuzzleError("it has no arguments")
    return arguments[0], arguments[1:]


def usual(name: str, arguments: list[str]) -> list[Rule]:
    """Read the usual arguments of a rule: perhaps a number, and then any cells."""
    if arguments and is_number(arguments[0]):
        return [make_rule(name, (int(arguments[0]),), cells_named(arguments[1:]))]
    return [make_rule(name, (), cells_named(arguments))]


def cage(arguments: list[str]) -> list[Rule]:
    first, names = first_and_rest(arguments)
    cells = cells_named(names)
    # Reading a killer takes about as long as solving it, so an ordinary cage skips the general checks.
    if first in USUAL_TOTALS and 0 < len(cells) == len(set(cells)) <= 9:
        return [Rule("cage", USUAL_TOTALS[first], cells)]
    total, distinct = number_in(first), tuple(dict.fromkeys(cells))
    if total == 0:
        return [make_rule("cage", (), distinct)]
    if len(distinct) < len(cells):  # a cell that is listed twice counts twice
        return [make_rule("sum", (total,), cells), make_rule("cage", (), distinct)]
    return [make_rule("cage", (total,), cells)]


def sum_of_cells(arguments: list[str]) -> list[Rule]:
    """`15`, or with weights `15_=_1_2`, and then the cells."""
    first, names = first_and_rest(arguments)
    total, weighted, weights = first.partition("_=_")
    if weighted:
        return [make_rule("weighted-sum", tuple(map(number_in, [total, *weights.split("_")])), cells_named(names))]
    return [make_rule("sum", (number_in(total),), cells_named(names))]


def equal_sums(arguments: list[str]) -> list[Rule]:
    groups = [cells_named(list(names)) for is_gap, names in groupby(arguments, "-".__eq__) if not is_gap]
    return [make_rule("equal-sums", tuple(map(len, groups)), tuple(cell for group in groups for cell in group))]


def diagonal(arguments: list[str]) -> list[Rule]:
    if arguments not in (["1"], ["-1"]):
        raise PuzzleError("its direction is 1 or -1")
    return [make_rule("diagonal up" if arguments == ["1"] else "diagonal down")]


def neighbours(name: str, arguments: list[str]) -> list[Rule]:
    """A rule for every two of the cells that are side by side, the earlier cell first."""
    cells = cells_named(arguments)
    if len(cells) > 81:
        raise PuzzleError("it lists more cells than the grid has")
    rules = [make_rule(name, (), pair) for pair in combinations(cells, 2) if side_by_side(*pair)]
    if not rules:
        raise PuzzleError("no two of its cells are side by side")
    return rules


def pill_arrow(arguments: list[str]) -> list[Rule]:
    """The bulb is read in reading order, however it is listed."""
    first, names = first_and_rest(arguments)
    length, cells = number_in(first), cells_named(names)
    return [make_rule("arrow", (length,), (*sorted(cells[:length]), *cells[length:]))]


def quadruple(arguments: list[str]) -> list[Rule]:
    name, digits = first_and_rest(arguments)
    (corner,) = cells_named([name])
    if corner // 9 == 8 or corner % 9 == 8:
        raise PuzzleError(f"no square of four cells starts at {CELL_NAMES[corner]}")
    return [make_rule("quadruple", tuple(map(number_in, digits)), square(corner, 2))]


def contain_at_least(arguments: list[str]) -> list[Rule]:
    digits, names = first_and_rest(arguments)
    return [make_rule("quadruple", tuple(map(number_in, digits.split("_"))), cells_named(names))]


def line_named(name: str) -> CellList:
    if name.upper() not in ROWS_AND_COLUMNS:
        raise PuzzleError(f"{quoted(name)} is not a row or a column, such as R3 or C3")
    return ROWS_AND_COLUMNS[name.upper()]


def sandwich(arguments: list[str]) -> list[Rule]:
    total, name = exactly(2, arguments)
    return [make_rule("sandwich", (number_in(total),), line_named(name))]


def from_both_ends(name: str, arguments: list[str]) -> list[Rule]:
    """A row or a column, the clue at its start, and the clue at its end. Either may be empty."""
    first, clues = first_and_rest(arguments)
    if len(clues) > 2:
        raise PuzzleError("it has more than two clues")
    line = line_named(first)
    views = zip(clues, (line, line[::-1]), strict=False)
    return [make_rule(name, (number_in(clue),), cells) for clue, cells in views if clue]


def little_killer(arguments: list[str]) -> list[Rule]:
    """Only the first cell is named, and the side that it lies on settles the direction."""
    total, name = exactly(2, arguments)
    row, column = divmod(cells_named([name])[0], 9)
    if column == 0 and row < 8:
        cells = ray(row, column, 1, 1)
    elif row == 0:
        cells = ray(row, column, 1, -1)
    elif column == 8:
        cells = ray(row, column, -1, -1)
    elif row == 8:
        cells = ray(row, column, -1, 1)
    else:
        raise PuzzleError("its cell is not at the edge of the grid")
    return [make_rule("little-killer", (number_in(total),), cells)]


def indexing(arguments: list[str]) -> list[Rule]:
    direction, names = first_and_rest(arguments)
    if direction not in ("R", "C"):
        raise PuzzleError("its direction is R or C")
    return [make_rule("row-index" if direction == "R" else "column-index", (), cells_named(names))]


@lru_cache(maxsize=64)  # a puzzle may give one table hundreds of times
def allowed_pairs(table: str, alphabet: str) -> tuple[int, ...]:
    """Bit 9(a - 1) + (b - 1) allows a and then b. Six bits go in each character, the lowest first."""
    if len(table) > LONGEST_TABLE or not set(table) <= set(alphabet):
        raise PuzzleError("its table is not one for nine digits")
    bits = sum(alphabet.index(character) << 6 * place for place, character in enumerate(table))
    return tuple(10 * (bit // 9 + 1) + bit % 9 + 1 for bit in range(81) if bits >> bit & 1)


def pair_table(name: str, arguments: list[str], alphabet: str = BASE64) -> list[Rule]:
    """A table, and then paths. A path ends at an empty argument, or at a `_name` for the paths that follow."""
    table, rest = first_and_rest(arguments)
    allowed = allowed_pairs(table, alphabet)
    runs = groupby(rest, lambda argument: argument == "" or argument.startswith("_"))
    return [make_rule(name, allowed, cells_named(list(path))) for is_gap, path in runs if not is_gap]


# `Binary` is the old name of `Pair`, and its table has the last two characters the other way round.
OLD_BASE64 = BASE64[:-2] + "_-"

READERS: dict[str, Reader] = {kind.iss: partial(usual, kind.name) for kind in TABLE if kind.iss}
READERS |= {
    "Cage": cage,
    "Sum": sum_of_cells,
    "EqualSum": equal_sums,
    "Diagonal": diagonal,
    "NoBoxes": partial(usual, "no-boxes"),
    "WhiteDot": partial(neighbours, "difference"),
    "BlackDot": partial(neighbours, "ratio"),
    "X": partial(neighbours, "x"),
    "V": partial(neighbours, "v"),
    "GreaterThan": partial(neighbours, "greater"),
    "PillArrow": pill_arrow,
    "Quad": quadruple,
    "ContainAtLeast": contain_at_least,
    "Sandwich": sandwich,
    "XSum": partial(from_both_ends, "x-sum"),
    "Skyscraper": partial(from_both_ends, "skyscraper"),
    "LittleKiller": little_killer,
    "Indexing": indexing,
    "Pair": partial(pair_table, "pairs"),
    "PairX": partial(pair_table, "all-pairs"),
    "Binary": partial(pair_table, "pairs", alphabet=OLD_BASE64),
    "BinaryX": partial(pair_table, "all-pairs", alphabet=OLD_BASE64),
}
