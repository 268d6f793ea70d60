"""Game IDs of Simon Tatham's Solo, such as `3x3x:2b5c3a1...`.

The parameters stand before the colon. After it, between commas, come the givens, the walls of a jigsaw's regions,
and the walls and totals of a killer's cages.
"""

import re

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.pieces import connected_groups, number_in, quoted, regions_rule, wrong_size
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import ForeignPuzzle, Rule

# Jigsaw, X and killer change the rules. The symmetry and the difficulty that may follow do not.
PARAMETERS = re.compile(r"(?P<size>\d+(?:x\d+)?)(?P<letters>[jxk]*)(?:md?\d+|[ra]\d*|d[tbiaeu])*")
# The places where a wall may stand: between columns row by row, and then between rows column by column.
EDGES = [(9 * row + column, 9 * row + column + 1) for row in range(9) for column in range(8)]
EDGES += [(9 * row + column, 9 * row + column + 9) for column in range(9) for row in range(8)]
LONGEST_RUN = 25  # the most open edges that one letter stands for


def read_solo(text: str) -> ForeignPuzzle:
    parameters, colon, description = "".join(text.split()).partition(":")
    if "#" in parameters:
        raise PuzzleError("a random seed of Tatham's Solo; copy the game ID (Game, Specific) instead")
    found = PARAMETERS.fullmatch(parameters)
    if not found or not colon:
        raise PuzzleError(f"{quoted(parameters)} is not the start of a game ID of Tatham's Solo")
    is_jigsaw, is_killer = "j" in found["letters"], "k" in found["letters"]
    if found["size"] != "3x3" and not (is_jigsaw and found["size"] == "9"):
        raise wrong_size(parameters)
    parts = description.split(",")
    wanted = 1 + (1 if is_jigsaw else 0) + (2 if is_killer else 0)
    if len(parts) != wanted:
        raise damaged(f"it has {len(parts)} parts between commas, not {wanted}")
    givens = numbers_in_cells(parts[0])
    if max(givens) > 9:
        raise damaged(f"it has the given {max(givens)}")
    rules = []
    if is_jigsaw:
        region_of = {cell: region for region in walled_groups(parts[1]) for cell in region}
        rules.append(regions_rule([region_of[cell] for cell in range(81)]))
    if is_killer:
        totals = numbers_in_cells(parts[-1])
        rules += [cage(cells, totals) for cells in walled_groups(parts[-2])]
    if "x" in found["letters"]:
        rules.append(make_rule("diagonal"))
    return ForeignPuzzle(bytes(givens), tuple(rules))


def damaged(reason: str) -> PuzzleError:
    return PuzzleError(f"this game ID of Tatham's Solo is damaged, since {reason}: copy it again")


def numbers_in_cells(part: str) -> list[int]:
    """The number in each cell. `a` to `z` stand for 1 to 26 blanks, and `_` separates two numbers."""
    numbers: list[int] = []
    for token in re.findall(r"[0-9]+|[^_]", part):
        if "a" <= token <= "z":
            numbers += [0] * (ord(token) - ord("a") + 1)
        elif "0" <= token[0] <= "9":
            numbers.append(number_in(token))
        else:
            raise damaged(f"it has {quoted(token)} among its cells")
    if len(numbers) != 81:
        raise damaged(f"it has {len(numbers)} cells, not 81")
    return numbers


def walled_groups(part: str) -> list[CellList]:
    """The groups of cells that walls enclose.

    `_` is a wall, `a` to `y` are 1 to 25 open edges and then a wall, and `z` is 25 open edges with no wall.
    """
    is_open: list[bool] = []
    for letter in part:
        if letter == "_":
            is_open.append(False)
        elif letter == "z":
            is_open += [True] * LONGEST_RUN
        elif "a" <= letter <= "y":
            is_open += [True] * (ord(letter) - ord("a") + 1) + [False]
        else:
            raise damaged(f"it has {quoted(letter)} among its walls")
    if len(is_open) != len(EDGES) + 1:  # one more wall closes the list
        raise damaged("its walls do not fit the grid")
    return connected_groups(edge for place, edge in enumerate(EDGES) if is_open[place])


def cage(cells: CellList, totals: list[int]) -> Rule:
    inside = tuple(totals[cell] for cell in cells if totals[cell])
    if len(inside) != 1:
        raise damaged(f"the cage of {CELL_NAMES[cells[0]]} has {len(inside)} totals")
    return make_rule("cage", inside, cells)
