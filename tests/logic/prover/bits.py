"""Sets of candidates."""

import re

from tests.samples import cell_index


def candidate(cell, digit):
    return 1 << 9 * cell + digit - 1


def in_cell(cell):
    return 0b111111111 << 9 * cell


def in_cells(cells):
    return sum(map(in_cell, set(cells)))


def places(cells, digit):
    return sum(candidate(cell, digit) for cell in set(cells))


def each(some):
    while some:
        lowest = some & -some
        yield lowest
        some ^= lowest


def cell_of(one):
    return (one.bit_length() - 1) // 9


def digit_of(one):
    return (one.bit_length() - 1) % 9 + 1


DIGITS = [[digit for digit in range(1, 10) if mask >> digit - 1 & 1] for mask in range(512)]


def digits_in(some, cell):
    return DIGITS[some >> 9 * cell & 0b111111111]


def name_of(cell):
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def cells_named(text):
    return [cell_index(name) for name in re.findall(r"r\dc\d", text)]


def spelled(some):
    return ", ".join(f"{digit_of(one)} in {name_of(cell_of(one))}" for one in each(some))
