"""Facts about each of the 512 masks, for any kernel."""

from sudoku.kernel.memory import Constants
from sudoku.masks import digits_of

SIZE = Constants([mask.bit_count() for mask in range(512)])
TOTAL = Constants([sum(digits_of(mask)) for mask in range(512)])
LOWEST = Constants([max((mask & -mask).bit_length() - 1, 0) for mask in range(512)])  # the index of its lowest bit
