"""What a puzzle's rules allow on the board, with no search: candidates, conflicts, and a cage's combinations."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from sudoku.geometry import Clue, Geometry
from sudoku.grid import CELL_NAMES, Cells
from sudoku.masks import BIT, clashing_cells
from sudoku.puzzle import Puzzle
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.variants.rule import Rule

POSITIONS_KEPT = 8


def bare(state: Puzzle) -> Puzzle:
    """The givens and the rules, without any of the player's work."""
    return Puzzle(state.givens, rules=state.rules, blurb=state.blurb)


def left_by_digits(state: Puzzle) -> list[int]:
    """For each blank, the digits that no digit on the board rules out at once."""
    return Puzzle(state.cells, rules=state.rules).candidates


def possible(state: Puzzle) -> list[int]:
    """What the digits leave, less what any one cage, line or other clue then rules out."""
    return list(_possible(state.cells, state.rules))


def first_candidates(state: Puzzle) -> list[int]:
    """What is possible before any entry."""
    return possible(bare(state))


@lru_cache(POSITIONS_KEPT)
def _possible(cells: Cells, rules: tuple[Rule, ...]) -> list[int]:
    puzzle = Puzzle(cells, rules=rules)
    masks = puzzle.candidates
    start = [BIT[digit] or mask for digit, mask in zip(cells, masks, strict=True)]
    with suppress(TooManyRules):  # the coach says so
        for clue in puzzle.geometry.clues if rules else ():
            if clue.rule and clue.rule.cells and not clue.leftovers:
                for cell, mask in _left_by(clue, puzzle.geometry, start).items():
                    masks[cell] &= mask
    return masks


def _left_by(clue: Clue, geometry: Geometry, masks: Sequence[int]) -> dict[int, int]:
    """Nothing, if the clue cannot be met."""
    from sudoku.explaining.variants.kind_demands import demands_of  # here, so that a classic puzzle loads none of it

    demands, sheet = demands_of(clue, geometry), {cell: masks[cell] for cell in clue.cells}
    while lost := next(filter(None, (demand.lost(sheet) for demand in demands)), None):
        sheet = {cell: mask & ~lost.get(cell, 0) for cell, mask in sheet.items()}
        if not all(sheet.values()):
            return {}
    return sheet


def conflicts(state: Puzzle) -> dict[str, set[int]]:
    """Each rule of a variant that the digits surely break, in words, with its cells."""
    return _conflicts(state.cells, state.rules) if state.rules else {}


@lru_cache(POSITIONS_KEPT)
def _conflicts(cells: Cells, rules: tuple[Rule, ...]) -> dict[str, set[int]]:
    from sudoku.variants.judge import broken_rules  # here, so that a classic puzzle loads none of it

    return {str(broken): set(map(CELL_NAMES.index, broken.cells)) for broken in broken_rules(cells, rules)}


def cells_in_conflict(state: Puzzle) -> set[int]:
    """Only those that have a digit, unless a rule is broken that has none."""
    if not state.rules:
        return clashing_cells(state.cells)
    digits, found = state.cells, set[int]()
    for cells in conflicts(state).values():
        found |= {cell for cell in cells if digits[cell]} or cells
    return found


def combinations_that_fit(total: int, masks: Sequence[int]) -> list[int]:
    """The sets of different digits with this total that cells with these candidates can share out."""
    from sudoku.explaining.variants.arithmetic import fitting
    from sudoku.variants.lowering.tables import combinations, have_total

    return fitting(masks, combinations(len(masks), have_total, total))
