"""`solve` and `batch`: the solutions."""

import sys
from collections.abc import Iterator

from sudoku.batch import Batch
from sudoku.engine.count import all_solutions
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import Verdicts, solve_batch
from sudoku.grid import BLOCK_TO_DOTS, LINE
from sudoku.report import Column, Drawing, Report
from sudoku.result import CODES, STATUSES, Status

NO_SOLUTION = {Status.UNSOLVABLE: b"U", Status.CONFLICT: b"C", Status.MALFORMED: b"F"}
# How each line ends before it is spelled out: in a newline, or in a capital letter for its status.
ENDINGS = bytes.maketrans(
    bytes(range(len(STATUSES))),
    b"".join((NO_SOLUTION | {Status.MULTIPLE: b"M"}).get(status, b"\n") for status in STATUSES),
)


class Solutions(Report):
    def lines(self) -> bytearray:
        """No Python object is made for a puzzle."""
        lines, size = self.verdicts.lines, LINE * len(self)
        text = (lines if len(lines) == size else lines[:size]).translate(BLOCK_TO_DOTS)
        text[81::LINE] = endings = self.codes.translate(ENDINGS)
        if b"M" in endings:
            text = text.replace(b"M", b" multiple\n")
        for status, letter in NO_SOLUTION.items():
            if letter in endings:
                text = text.replace(b"." * 81 + letter, f"{status}\n".encode())
        return text

    def own_columns(self) -> list[Column]:
        return [self.solution_column()]

    def json_columns(self) -> list[Column]:
        has_others = CODES[Status.MULTIPLE] in self.codes and len(self.verdicts.lines) > LINE * len(self)
        return [self.solution_column("other_solution", 1)] if has_others else []

    def drawings(self, index: int) -> list[Drawing]:
        result = self.result(index)
        if not result.solution_cells:
            return super().drawings(index)
        drawings = [Drawing(self.batch.givens(index), result.solution_cells, result.marked)]
        if result.other_cells:
            drawings.append(Drawing(self.batch.givens(index), result.other_cells, result.marked, "Another solution:"))
        return drawings


def solve(batch: Batch, jobs: int = 1, *, first: bool = False, keep: int = 1) -> Solutions:
    """The first `keep` solutions of each record, with conflicts named but no repairs sought."""
    return Solutions(batch, solve_batch(batch, first=first, keep=keep, jobs=jobs))


def solve_and_diagnose(batch: Batch, *, first: bool = False) -> Solutions:
    report = solve(batch, first=first, keep=2)
    for index in range(len(report)):
        report.set_result(index, diagnose(report.result(index)))
    return report


class Listing(Solutions):
    """Some solutions of one puzzle, each as a record."""

    def __init__(self, puzzle: Batch, lines: bytes) -> None:
        size = len(lines) // LINE
        verdicts = Verdicts(bytes([CODES[Status.MULTIPLE]]) * size, bytearray(size), bytearray(lines))
        super().__init__(puzzle.pick([0] * size), verdicts)

    def lines(self) -> bytearray:
        return self.verdicts.lines.translate(BLOCK_TO_DOTS)


def list_solutions(puzzle: Batch, limit: int | None, jobs: int) -> Iterator[Listing | None]:
    """Every solution of a batch's one puzzle. If the limit leaves some out, the last item is None."""
    room = LINE * (limit or sys.maxsize)
    for lines in all_solutions(puzzle.puzzle(0), jobs):
        if room:
            yield Listing(puzzle, lines[:room])
        room -= len(lines)
        if room < 0:
            yield None
            return
