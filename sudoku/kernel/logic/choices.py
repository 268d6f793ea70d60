"""A *choice* is a cell's candidates, or a digit's places in a unit. Exactly one of its *cases* is true.

`sudoku/terms.py` says how choices are numbered. A case is a digit of the cell, or a position in the unit.
"""

from sudoku.kernel.logic.layout import Candidates, Geometry
from sudoku.kernel.memory import routine
from sudoku.terms import FIRST_UNIT_CHOICE


@routine
def cases_of(now: Candidates, choice: int) -> int:
    if choice < FIRST_UNIT_CHOICE:
        return now.masks[choice]
    unit, digit = divmod(choice - FIRST_UNIT_CHOICE, 9)
    return now.places[unit][digit]


@routine
def candidate_of(geometry: Geometry, choice: int, case: int) -> int:
    if choice < FIRST_UNIT_CHOICE:
        return 9 * choice + case
    unit, digit = divmod(choice - FIRST_UNIT_CHOICE, 9)
    return 9 * geometry.units[unit][case] + digit
