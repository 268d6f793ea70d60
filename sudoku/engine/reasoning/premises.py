"""What a deduction rests on, so that the steps which it does not need can be left out."""

from collections.abc import Iterator

from sudoku import terms
from sudoku.engine.reasoning.position import Deduction
from sudoku.geometry import Geometry
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.techniques import Family, Option, Shape


def premises(deduction: Deduction, geometry: Geometry) -> Iterator[tuple[int, int]]:
    """Cells, each with the candidates whose absence the deduction may rely on."""
    technique = deduction.technique
    if technique.shape is Shape.GRAVE or technique.options & Option.PATTERNS:
        yield from ((cell, ALL_DIGITS) for cell in range(81))
    yield from ((cell, ALL_DIGITS) for cell in deduction.having(*terms.HELD_ROLES))
    yield from (
        (cell, deduction.digits | deduction.subset) for unit in deduction.units for cell in geometry.units[unit]
    )
    yield from ((cell, ALL_DIGITS) for clue in deduction.clues for cell in clue.cells)
    for link in deduction.links:
        if link.is_true and link.reason in (terms.IN_CELL, terms.IN_SET):
            yield from ((cell, ALL_DIGITS) for cell in link.members or link.cells)
        elif link.is_true and link.reason < terms.MOST_UNITS:
            yield from ((cell, BIT[link.digit]) for cell in geometry.units[link.reason])
    if technique.family is Family.NET and deduction.subtype == terms.BY_CELL:
        yield deduction.choice, ALL_DIGITS
    elif technique.family is Family.NET and deduction.subtype == terms.BY_UNIT:
        unit, digit = terms.unit_and_digit(deduction.choice)
        yield from ((cell, BIT[digit]) for cell in geometry.units[unit])
