import random

import numpy as np
import pytest

from sudoku import PuzzleError, from_string, to_string
from sudoku.grid import UNITS, UNITS_OF, cells_from_string
from sudoku.masks import candidate_masks, find_conflicts
from tests import reference
from tests.samples import EMPTY, PUZZLE, changed, random_grid


def test_geometry():
    assert [list(unit) for unit in UNITS] == reference.UNITS
    assert all([u for u, unit in enumerate(UNITS) if cell in unit] == list(UNITS_OF[cell]) for cell in range(81))


def test_a_string_becomes_an_integer_grid():
    grid = from_string(PUZZLE)
    assert grid.shape == (9, 9)
    assert grid[0].tolist() == [1, 0, 4, 0, 5, 0, 0, 0, 8]
    assert (from_string(PUZZLE.replace(".", "0") + "\n") == grid).all()


def test_to_string_reverses_from_string():
    rng = random.Random(1)
    for _ in range(500):
        text = "".join(rng.choices("....123456789", k=81))
        assert to_string(from_string(text)) == text


@pytest.mark.parametrize("length", [0, 80, 82])
def test_a_wrong_length_is_counted(length):
    with pytest.raises(PuzzleError, match=f"found {length}$"):
        from_string("." * length)


def test_no_other_character_passes_the_table():
    for code in [*range(0x700), 0xFF15, 0x1D7D3, 0xD800]:
        if (character := chr(code)) not in ".0123456789":
            with pytest.raises(PuzzleError) as caught:
                from_string(changed(PUZZLE, r2c3=character))
            assert str(caught.value).startswith(f"{character!r} at r2c3")


@pytest.mark.parametrize("value", [10, 65, 257, -1, 1.5, float("nan"), 2**70, "12", "٣", {}, b"1"])
def test_a_bad_value_is_named_with_its_cell(value):
    rows = from_string(PUZZLE).tolist()
    rows[3][4] = value
    with pytest.raises(PuzzleError, match=r"at r4c5|whole numbers"):
        to_string(rows)


@pytest.mark.parametrize("grid", [None, 5, [], [[0] * 9] * 8, [[0] * 9] * 8 + [[0]], np.zeros((9, 9), bool)])
def test_a_wrong_shape_or_type_is_refused(grid):
    with pytest.raises(PuzzleError, match="expected"):
        to_string(grid)


def test_a_conflict_names_digit_unit_and_cells():
    conflicts = find_conflicts(cells_from_string(changed(EMPTY, r1c1=4, r1c2=4, r1c9=4, r5c5=7, r9c5=7)))
    assert conflicts == [
        (4, "row 1", ("r1c1", "r1c2", "r1c9")),
        (7, "column 5", ("r5c5", "r9c5")),
        (4, "box 1", ("r1c1", "r1c2")),
    ]


def test_candidates_are_the_digits_that_cause_no_conflict():
    rng = random.Random(2)
    for grid in (random_grid(rng) for _ in range(5)):
        if not reference.has_conflict(grid):
            for cell, mask in enumerate(candidate_masks(cells_from_string(grid))):
                fits = [d for d in range(1, 10) if not reference.has_conflict(f"{grid[:cell]}{d}{grid[cell + 1 :]}")]
                assert mask == sum(1 << d - 1 for d in (fits if grid[cell] == "." else [int(grid[cell])]))
