"""Whatever we print, we read back."""

import random

import pytest

from sudoku import solve
from sudoku.grid import cells_from_string
from sudoku.judge import count_block, rate_block, solve_record, validate_block
from sudoku.logic import explain_cells
from sudoku.reading import Block, Record, records_of, text_blocks
from sudoku.writing import Format, Writer
from sudoku.writing.steps import render_steps
from tests.samples import EMPTY, ROOT, listed, random_grid

QUESTIONS = {
    "solve": lambda block: map(solve_record, records_of([block])),
    "validate": validate_block,
    "count": lambda block: count_block(block, 1, limit=50),
    "rate": rate_block,
    "generate": rate_block,
}


def read(text):
    return [record.puzzle for record in records_of(text_blocks(text))]


def printed_grids(command, format, puzzle, result):
    if format in (Format.CSV, Format.JSON) or command == "generate":
        return [puzzle]
    solutions = [grid for grid in (result.solution_cells, result.other_cells) if grid and command == "solve"]
    return solutions[:1] if format is Format.LINE else solutions or [puzzle]


@pytest.mark.parametrize("command", QUESTIONS)
@pytest.mark.parametrize(("format", "colour"), [*((format, False) for format in Format), (Format.GRID, True)])
def test_results_read_back(command, format, colour):
    rng, block = random.Random(command), Block()
    for grid in [EMPTY, "1" * 81, *(random_grid(rng) for _ in range(120))]:
        block.add(Record(1, cells_from_string(grid)))
    writer = Writer(command, format, colour, single=False)
    text, expected = writer.header, []
    for record, result in zip(records_of([block]), QUESTIONS[command](block), strict=True):
        text += writer.render(record, result, "a, b.txt")
        expected += printed_grids(command, format, record.puzzle, result)
    assert read(text) == expected


def test_hints_read_back():
    for puzzle in listed(ROOT / "puzzles" / "hard.txt")[:10]:
        cells, solution = cells_from_string(puzzle), solve(puzzle).solution_cells
        steps = list(explain_cells(cells, solution))
        assert read("".join(render_steps(cells, steps, Format.GRID, False, hint=True))) == [cells]
        assert read("".join(render_steps(cells, steps, Format.GRID, True, hint=False))) == [solution]
