"""Each technique on a board of pencil marks that holds its pattern and nothing else."""

import pytest
from sudoku.logic.board import Board
from sudoku.logic.techniques import TECHNIQUES

from sudoku.grid import CELL_NAMES
from tests.samples import cell_index


def cells(rows, columns):
    return [f"r{row}c{column}" for row in rows for column in columns]


def lacking(digits, names):
    return dict.fromkeys(names, "".join(d for d in "123456789" if d not in digits))


def losing(digits, names):
    return {(name, int(digit)) for name in names for digit in digits}


# The cells with fewer than nine candidates, and the digit placed or the candidates removed.
CASES = {
    "naked single": ({"r5c5": "7"}, ("r5c5", 7)),
    "hidden single": (lacking("3", cells("2", "12346789")), ("r2c5", 3)),
    "pointing": (lacking("4", cells("23", "123")), losing("4", cells("1", "456789"))),
    "box/line reduction": (lacking("4", cells("456789", "1")), losing("4", cells("123", "23"))),
    "naked pair": ({"r1c1": "12", "r1c5": "12"}, losing("12", cells("1", "2346789"))),
    "hidden pair": (lacking("12", cells("1", "2346789")), losing("3456789", cells("1", "15"))),
    "naked triple": ({"r1c1": "12", "r4c1": "23", "r7c1": "13"}, losing("123", cells("235689", "1"))),
    "hidden triple": (lacking("123", cells("235689", "1")), losing("456789", cells("147", "1"))),
    "naked quad": (
        {"r1c1": "12", "r1c2": "23", "r2c1": "34", "r3c3": "14"},
        losing("1234", ["r1c3", "r2c2", "r2c3", "r3c1", "r3c2"]),
    ),
    "hidden quad": (lacking("1234", cells("9", "24689")), losing("56789", cells("9", "1357"))),
    "X-wing": (lacking("5", cells("15", "1345689")), losing("5", cells("2346789", "27"))),
    "swordfish": (lacking("5", cells("235689", "147") + cells("1", "1")), losing("5", cells("147", "235689"))),
    "jellyfish": (lacking("5", cells("1357", "13579")), losing("5", cells("24689", "2468"))),
    "XY-wing": ({"r1c1": "12", "r1c5": "13", "r5c1": "23"}, losing("3", ["r5c5"])),
    "XYZ-wing": ({"r1c1": "123", "r1c5": "13", "r2c2": "23"}, losing("3", ["r1c2", "r1c3"])),
}


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_a_technique_finds_its_pattern_and_nothing_without_it(technique):
    assert list(technique.find(Board(bytes(81)))) == []
    marks, expected = CASES[technique.name]
    board = Board(bytes(81))
    for name, digits in marks.items():
        board.masks[cell_index(name)] = sum(1 << int(digit) - 1 for digit in digits)
    (found,) = technique.find(board)
    removed = {(CELL_NAMES[cell], d) for cell, mask in found.removals for d in range(1, 10) if mask >> d - 1 & 1}
    assert (removed or (CELL_NAMES[found.cells[0]], found.digit)) == expected
