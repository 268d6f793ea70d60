"""Relations between two digits, and combinations of several, as masks."""

from collections.abc import Callable
from functools import cache, lru_cache

from sudoku.kernel.variant.primitives import Relation
from sudoku.rules import BIT, digits_of

DIGITS = range(1, 10)
TABLES_KEPT = 1024


def mask_where(test: Callable[[int], bool]) -> int:
    return sum(BIT[digit] for digit in DIGITS if test(digit))


@lru_cache(TABLES_KEPT)
def relation(test: Callable[..., bool], *numbers: int) -> Relation:
    """The relation that holds between digits a and b where `test(a, b, *numbers)` does."""
    return tuple(sum(BIT[b] for b in DIGITS if test(a, b, *numbers)) for a in DIGITS)


@cache
def _sets_of_size() -> list[list[tuple[int, list[int]]]]:
    sets: list[list[tuple[int, list[int]]]] = [[] for _ in range(10)]
    for mask in range(512):
        sets[mask.bit_count()].append((mask, digits_of(mask)))
    return sets


@lru_cache(TABLES_KEPT)
def combinations(size: int, test: Callable[..., bool], *numbers: int) -> tuple[int, ...]:
    """The sets of so many different digits for which `test(digits, *numbers)` holds. The digits come in order."""
    if size > 9:
        return ()
    return tuple(mask for mask, digits in _sets_of_size()[size] if test(digits, *numbers))


def have_total(digits: list[int], total: int) -> bool:
    return sum(digits) == total
