"""The combinations and totals that some cells' candidates allow, worked out so that a step can show them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sudoku.masks import BIT
from sudoku.variants.lowering.tables import DIGITS_OF

TOTALS_KEPT = 4096


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length()


def from_to(least: int, most: int) -> int:
    """The mask of the digits from one number to another."""
    return sum(BIT[max(least, 1) : max(most + 1, 0)])


def can_take(masks: Sequence[int], combination: int) -> bool:
    """Whether cells with these candidates can each take a different digit of the combination."""
    if not masks:
        return True
    options = masks[0] & combination
    while options:
        bit = options & -options
        if can_take(masks[1:], combination ^ bit):
            return True
        options ^= bit
    return False


def fitting(masks: Sequence[int], combinations: Iterable[int]) -> list[int]:
    held, fewest_first = union(masks), sorted(masks, key=int.bit_count)
    return [own for own in combinations if not own & ~held and can_take(fewest_first, own)]


def kept_by(masks: Sequence[int], combinations: Sequence[int]) -> list[int]:
    """For each cell, the candidates that it has in some way of sharing out one of the combinations."""
    kept = []
    for place, mask in enumerate(masks):
        others, found = sorted([*masks[:place], *masks[place + 1 :]], key=int.bit_count), 0
        for combination in combinations:
            for digit in DIGITS_OF[mask & combination & ~found]:
                if can_take(others, combination ^ BIT[digit]):
                    found |= BIT[digit]
        kept.append(found)
    return kept


@lru_cache(TOTALS_KEPT)
def totals_of_peers(masks: tuple[int, ...]) -> frozenset[int]:
    """The totals that cells with these candidates can have, with no digit used twice."""
    combinations = {0}
    for mask in masks:
        combinations = {used | BIT[digit] for used in combinations for digit in DIGITS_OF[mask & ~used]}
    return frozenset(sum(DIGITS_OF[used]) for used in combinations)
