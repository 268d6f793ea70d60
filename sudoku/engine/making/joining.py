"""Making a killer harder by joining its cages. A cage *map* gives the number of each cell's cage."""

from random import Random

from sudoku.engine.making.variant_givens import is_surely_proper
from sudoku.engine.reasoning.rate import grade_of
from sudoku.grid import Cells
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.result import Grade
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.rule import Rule

LARGEST_CAGE = 7


def as_cages(cage_map: bytes, solution: Cells) -> tuple[Rule, ...]:
    cages: dict[int, list[int]] = {}
    for cell, number in enumerate(cage_map):
        cages.setdefault(number, []).append(cell)
    return tuple([Rule("cage", (sum([solution[cell] for cell in cells]),), tuple(cells)) for cells in cages.values()])


def joined_cages(cage_map: bytes, solution: Cells, rules: tuple[Rule, ...], grade: Grade, rng: Random) -> Puzzle | None:
    """Join neighbouring cages in random order until the killer has the grade, or else return None.

    A join is refused if it makes the killer harder than that grade, or no longer proper.
    """
    refused = set()
    for first, second in sorted(SIDE_PAIRS, key=lambda _: rng.random()):
        kept, lost = pair = tuple(sorted((cage_map[first], cage_map[second])))
        joined = cage_map.replace(bytes([lost]), bytes([kept]))
        digits = [digit for digit, number in zip(solution, joined, strict=True) if number == kept]
        if kept == lost or pair in refused or len(digits) > LARGEST_CAGE or len(set(digits)) < len(digits):
            continue
        puzzle = Puzzle(NO_DIGITS, rules=rules + as_cages(joined, solution))
        # The search is quicker than making a geometry, so it goes first.
        found = grade_of(puzzle, grade) if is_surely_proper(puzzle) else None
        if found is grade:
            return puzzle
        if found and found.rank < grade.rank:
            cage_map = joined
        else:
            refused.add(pair)
    return None
