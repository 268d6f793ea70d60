"""Facts about each of the 512 masks, as tables."""

from ctypes import c_uint16

from sudoku.kernel.memory import Constants
from sudoku.rules import BIT, digits_of

_DIGITS = [digits_of(mask) for mask in range(512)]
_MIRRORED = [sum(BIT[10 - digit] for digit in digits) for digits in _DIGITS]

SIZE = Constants([len(digits) for digits in _DIGITS])
TOTAL = Constants([sum(digits) for digits in _DIGITS])
MIRRORED = Constants(_MIRRORED, c_uint16)  # 9 for 1, 8 for 2, and so on
