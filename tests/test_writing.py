"""Whatever we print, we read back; and so with what earlier releases printed."""

import io
import itertools
import random

import pytest

from sudoku.batch import Record, batch_of
from sudoku.grid import cells_from_string
from sudoku.puzzle import Puzzle
from sudoku.questions.count import Counts
from sudoku.questions.rate import rate
from sudoku.questions.solve import solve_and_diagnose
from sudoku.questions.validate import validate
from sudoku.report import Column, Kind
from sudoku.writing import Format, Style, writer_for
from tests.reading.helpers import puzzles, records
from tests.samples import CASES, EMPTY, random_grid, table

QUESTIONS = {
    "solve": lambda batch: [solve_and_diagnose(batch)],
    "validate": lambda batch: [validate(batch)],
    "count": lambda batch: [Counts(batch, 1, limit=50)],
    "rate": lambda batch: rate(batch, 1),
}


def printed_grids(command, format, result):
    if format in (Format.CSV, Format.JSON):
        return [result.puzzle.givens]
    solutions = [grid for grid in (result.solution_cells, result.other_cells) if grid and command == "solve"]
    return solutions[:1] if format is Format.LINE else solutions or [result.puzzle.givens]


@pytest.mark.parametrize("command", QUESTIONS)
@pytest.mark.parametrize("format", ["line", "grid", "colour", "csv", "json"])
def test_results_read_back(command, format):
    rng, file, expected = random.Random(command), io.BytesIO(), []
    grids = [EMPTY, "1" * 81, *(random_grid(rng) for _ in range(120))]
    batch = batch_of(*(Record(1, Puzzle(cells_from_string(grid))) for grid in grids), file="a, b.txt")
    style, format = Style(colour=format == "colour"), Format(format.replace("colour", "grid"))
    writer = writer_for(format, file, style)
    for report in QUESTIONS[command](batch):
        writer.write(report)
        expected += [grid for i in range(len(report)) for grid in printed_grids(command, format, report.result(i))]
    assert [record.puzzle.givens for record in records(file.getvalue())] == expected


@pytest.mark.parametrize("case", table("stored.tsv"), ids=lambda case: case["file"])
def test_the_output_of_release_0_1_reads_as_it_did(case):
    assert puzzles((CASES / "stored" / case["file"]).read_bytes()) == case["expected"].split()


@pytest.mark.parametrize("format", [Format.CSV, Format.TSV])
@pytest.mark.parametrize("kind", [Kind.TEXT, Kind.CARGO])
def test_a_field_is_written_alike_whatever_else_is_in_its_column(format, kind):
    def written(texts):
        file = io.BytesIO()
        writer_for(format, file, Style()).write_columns([Column("text", kind, texts)])
        return file.getvalue().decode().removeprefix("text\n")

    texts = ["plain", "", "a, b", "a-b=c", "=1+1", "  @sum", "-5", "-r1c1", "a\tb", "a\nb", 'a "b"', "é, è", "\x1b[2J"]
    for text in texts:
        assert written([text, '"']) == written([text]) + '""""\n'
    for one, other in itertools.product(texts, repeat=2):
        assert written([one, other, other, other]) == written([one]) + 3 * written([other])
    assert written(["a-b=c", "=1+1", "  @sum"]) == "a-b=c\n'=1+1\n'  @sum\n"
