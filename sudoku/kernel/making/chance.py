"""Random numbers that are the same on every CPU."""

from sudoku.kernel.making.layout import Board
from sudoku.kernel.making.tables import SIZE
from sudoku.kernel.memory import routine

LOW_57_BITS = (1 << 57) - 1  # what a shift by 7 leaves, without the copies of the sign
LOW_32_BITS = (1 << 32) - 1


@routine
def below(board: Board, limit: int) -> int:
    """A number from 0 to `limit - 1`, by Marsaglia's xorshift."""
    state = board.chance
    state ^= state << 13
    state ^= state >> 7 & LOW_57_BITS
    state ^= state << 17
    board.chance = state
    return (state >> 32 & LOW_32_BITS) * limit >> 32


@routine
def one_of(board: Board, mask: int) -> int:
    """One bit of a 9-bit mask that is not empty."""
    for _ in range(below(board, SIZE[mask])):
        mask &= mask - 1
    return mask & -mask
