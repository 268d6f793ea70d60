"""`solve` and `batch`: the solutions."""

import sys
from collections.abc import Iterator
from itertools import starmap

from sudoku.batch import Batch
from sudoku.engine.checking.diagnose import diagnose, with_faults_diagnosed
from sudoku.engine.solving.count import all_solutions
from sudoku.engine.solving.solve import Verdicts, solve_batch, solve_batch_in_parts
from sudoku.grid import BLOCK_TO_DOTS, LINE
from sudoku.report import Column, Drawing, Report
from sudoku.result import CODES, STATUSES, Status

# Lines are first made all of one length, with a letter for the status in place of the newline, and then spelled out.
# So 81 digits and `M` become those digits and ` multiple`, and 81 dots and `C` become `conflict`.
PLACEHOLDERS = {
    Status.MULTIPLE: b"M",
    Status.UNSOLVABLE: b"U",
    Status.CONFLICT: b"C",
    Status.UNDECIDED: b"D",
    Status.MALFORMED: b"F",
}
ENDINGS = bytes.maketrans(bytes(range(len(STATUSES))), b"".join(PLACEHOLDERS.get(status, b"\n") for status in STATUSES))


class Solutions(Report):
    def lines(self) -> bytearray:
        """No Python object is made for a puzzle."""
        lines, size = self.verdicts.lines, LINE * len(self)
        text = (lines if len(lines) == size else lines[:size]).translate(BLOCK_TO_DOTS)
        text[81::LINE] = endings = self.codes.translate(ENDINGS)
        for status, letter in PLACEHOLDERS.items():
            if letter in endings and status is Status.MULTIPLE:
                text = text.replace(letter, b" multiple\n")
            elif letter in endings:
                text = text.replace(b"." * 81 + letter, f"{status}\n".encode())
        return self._with_rules(text)

    def _with_rules(self, text: bytearray) -> bytearray:
        """A variant's solution is followed by its rules, so that the next command judges it by those."""
        variants = self.batch.variants
        if not variants:
            return text
        lines = text.decode().splitlines()
        for index, variant in variants.items():
            if self.verdicts.solution(index):
                lines[index] = variant.followed_by_rules(lines[index])
        return bytearray("\n".join([*lines, ""]).encode())

    def own_columns(self) -> list[Column]:
        return [self.solution_column()]

    def json_columns(self) -> list[Column]:
        has_others = CODES[Status.MULTIPLE] in self.codes and len(self.verdicts.lines) > LINE * len(self)
        return [self.solution_column("other_solution", 1)] if has_others else []

    def drawings(self, index: int) -> list[Drawing]:
        result = self.result(index)
        if not result.solution_cells:
            return super().drawings(index)
        puzzle = self.batch.puzzle(index)
        first = Drawing(puzzle.givens, result.solution_cells, result.marked, rules=puzzle.rules)
        if not result.other_cells:
            return [first]
        return [first, first._replace(shown=result.other_cells, title="Another solution:")]


def solve(
    batch: Batch, jobs: int = 1, *, first: bool = False, keep: int = 1, max_guesses: int | None = None
) -> Solutions:
    """The first `keep` solutions of each record, with conflicts named but no repairs sought."""
    return Solutions(batch, solve_batch(batch, first=first, keep=keep, jobs=jobs, max_guesses=max_guesses))


def solve_in_parts(
    batch: Batch, jobs: int = 1, *, first: bool = False, keep: int = 1, max_guesses: int | None = None
) -> Iterator[Solutions]:
    """The same in consecutive reports, so that no result waits for the long search of a later record."""
    return starmap(Solutions, solve_batch_in_parts(batch, first=first, keep=keep, jobs=jobs, max_guesses=max_guesses))


def solve_and_diagnose(
    batch: Batch, jobs: int = 1, *, first: bool = False, max_guesses: int | None = None
) -> Solutions:
    report = solve(with_faults_diagnosed(batch), jobs, first=first, keep=2, max_guesses=max_guesses)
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
        return self._with_rules(self.verdicts.lines.translate(BLOCK_TO_DOTS))


def list_solutions(puzzle: Batch, limit: int | None, jobs: int, max_guesses: int | None) -> Iterator[Listing | None]:
    """Every solution of a batch's one puzzle. If the limit leaves some out, the last item is None."""
    room = LINE * (limit or sys.maxsize)
    for lines in all_solutions(puzzle.puzzle(0), jobs, max_guesses):
        if room:
            yield Listing(puzzle, lines[:room])
        room -= len(lines)
        if room < 0:
            yield None
            return
