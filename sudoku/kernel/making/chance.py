"""Random numbers that are the same on every CPU."""

from sudoku.kernel.making.layout import Workshop
from sudoku.kernel.memory import routine
from sudoku.kernel.tables import SIZE

LOW_57_BITS = (1 << 57) - 1  # what a shift by 7 leaves, without the copies of the sign
LOW_32_BITS = (1 << 32) - 1


@routine
def below(shop: Workshop, limit: int) -> int:
    """A number from 0 to `limit - 1`, by Marsaglia's xorshift."""
    state = shop.chance
    state ^= state << 13
    state ^= state >> 7 & LOW_57_BITS
    state ^= state << 17
    shop.chance = state
    return (state >> 32 & LOW_32_BITS) * limit >> 32


@routine
def one_of(shop: Workshop, mask: int) -> int:
    """One bit of a 9-bit mask that is not empty."""
    for _ in range(below(shop, SIZE[mask])):
        mask &= mask - 1
    return mask & -mask
