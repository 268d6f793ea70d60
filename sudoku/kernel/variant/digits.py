"""Facts about each of the 512 masks, as tables."""

from ctypes import c_uint16

from sudoku.kernel.memory import Constants
from sudoku.kernel.variant.layout import LANES, SHEET_SIZE
from sudoku.masks import ALL_DIGITS, BIT, digits_of

_DIGITS = [digits_of(mask) for mask in range(512)]

MIRRORED = Constants([sum(BIT[10 - digit] for digit in digits) for digits in _DIGITS], c_uint16)  # 9 for 1, and so on
SOLVED = Constants([mask if mask.bit_count() == 1 else 0 for mask in range(512)], c_uint16)  # a lone digit, or none
DIGIT_LANES = Constants([BIT[1:] + [0] * (LANES - 9)], c_uint16)  # one block, with each digit's bit in its own lane
REAL_CELLS = Constants([[ALL_DIGITS] * 81 + [0] * (SHEET_SIZE - 81)], c_uint16)  # one sheet, without its spare masks
