"""Taking a variant's givens away for as long as the techniques of a grade can do without them."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import compress
from operator import or_

from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.rate import judge_of
from sudoku.engine.solving.variant import count_solutions
from sudoku.geometry import CellList, Geometry
from sudoku.grid import Cells
from sudoku.kernel.logic.run import MASKS, NO_MARKS
from sudoku.puzzle import Puzzle
from sudoku.result import Grade
from sudoku.variants.rule import Rule

MOST_GUESSES = 300  # A puzzle whose proof takes more is taken as improper, since no person would get through it.
ALL_MASKS, MASK_BITS = int.from_bytes(NO_MARKS, "little"), 16


def is_surely_proper(puzzle: Puzzle) -> bool:
    outcome = count_solutions(puzzle.starting_masks, puzzle.rules, 2, Budget(MOST_GUESSES))
    return outcome.found == 1 and not outcome.undecided


def thinned_givens(solution: Cells, rules: tuple[Rule, ...], orbits: Sequence[CellList], grade: Grade) -> Cells:
    """Start from the solution, and try to empty each orbit of the symmetry. An expert puzzle then loses one more."""
    geometry, givens = Puzzle(solution, rules=rules).geometry, bytearray(solution)
    masks_for = _masks_under(geometry, solution) if Rule("anti-knight") in rules else lambda cells: None
    with judge_of(geometry, grade) as is_finished:

        def try_emptying(cells: Sequence[int]) -> bool:
            for cell in cells:
                givens[cell] = 0
            left = bytes(givens)
            if is_finished(left, masks_for(left)):
                return True
            for cell in cells:
                givens[cell] = solution[cell]
            return False

        # The first half of the orbits can nearly always be emptied together, which takes only one run of the judge.
        half = len(orbits) // 2
        is_half_gone = try_emptying([cell for orbit in orbits[:half] for cell in orbit])
        for orbit in orbits[half:] if is_half_gone else orbits:
            try_emptying(orbit)
    return _one_orbit_less(bytes(givens), rules, orbits) if grade is Grade.EXPERT else bytes(givens)


def _one_orbit_less(givens: Cells, rules: tuple[Rule, ...], orbits: Sequence[CellList]) -> Cells:
    """Empty one more orbit, if any leaves the puzzle proper.

    Only one is emptied, because with every spare given gone most variants would need forcing chains throughout.
    """
    for orbit in (orbit for orbit in orbits if givens[orbit[0]]):
        fewer = bytes(0 if cell in orbit else digit for cell, digit in enumerate(givens))
        if is_surely_proper(Puzzle(fewer, rules=rules)):
            return fewer
    return givens


def _masks_under(geometry: Geometry, solution: Cells) -> Callable[[Cells], Sequence[int] | None]:
    """Make a function that takes some of the solution's digits, and returns the masks that their bars leave.

    `Geometry.candidates` would take several times as long as the techniques do. So here everything that one digit bars
    is packed into a single int, which has a mask for each cell.
    """
    barred = [
        sum([masks[digit - 1] << MASK_BITS * other for other, masks in bars.items()])
        for digit, bars in zip(solution, geometry.bars, strict=True)
    ]

    def masks_for(cells: Cells) -> Sequence[int]:
        left = ALL_MASKS & ~reduce(or_, compress(barred, cells), 0)
        return MASKS.unpack(left.to_bytes(MASKS.size, "little"))

    return masks_for
