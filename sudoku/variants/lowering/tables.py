"""Relations between two digits, and combinations of several, as masks."""

from collections.abc import Callable
from functools import lru_cache

from sudoku.masks import BIT, digits_of
from sudoku.variants.lowering.primitives import Relation

DIGITS = range(1, 10)
TABLES_KEPT = 1024
DIGITS_OF = [digits_of(mask) for mask in range(512)]
_MASKS_OF_SIZE = {size: [mask for mask in range(512) if mask.bit_count() == size] for size in range(10)}


def mask_where(test: Callable[[int], bool]) -> int:
    return sum(BIT[digit] for digit in DIGITS if test(digit))


@lru_cache(TABLES_KEPT)
def relation(test: Callable[..., bool], *numbers: int) -> Relation:
    """The relation that holds between digits a and b where `test(a, b, *numbers)` does."""
    return tuple(sum(BIT[b] for b in DIGITS if test(a, b, *numbers)) for a in DIGITS)


@lru_cache(TABLES_KEPT)
def combinations(size: int, test: Callable[..., bool], *numbers: int) -> tuple[int, ...]:
    """The sets of so many different digits for which `test(digits, *numbers)` holds. The digits come in order."""
    return tuple(mask for mask in _MASKS_OF_SIZE.get(size, ()) if test(DIGITS_OF[mask], *numbers))


def have_total(digits: list[int], total: int) -> bool:
    return sum(digits) == total
