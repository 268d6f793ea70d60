"""`validate`: verdicts on puzzles and on their answers, with no solution in them."""

from collections.abc import Iterator

from sudoku.batch import Batch, Fault
from sudoku.engine.answers import COMPLETE, check_answer
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import solve_batch, where
from sudoku.grid import LINE
from sudoku.marks import cells_of
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import CODES, Result, Status


class Judgements(Report):
    line_has_reason = True
    all_answered = False  # whether each record with no result of its own is a proper puzzle, rightly answered

    def result(self, index: int) -> Result:
        if index in self.results:
            return self.results[index]
        result = super().result(index)
        if self.all_answered and result.status is Status.UNIQUE:
            return Result(Status.UNIQUE, (COMPLETE,), result.position, wrong_cells=())
        return result._replace(solution_cells=None)

    def messages(self) -> list[str]:
        if not self.all_answered:
            return super().messages()
        messages = [COMPLETE] * len(self)
        for index in (*self.results, *self.batch.faults):
            messages[index] = self.result(index).message
        return messages

    def lines(self) -> str | bytearray:
        if self.results or self.batch.faults or not self.batch:
            return super().lines()
        return f"{Status.UNIQUE} - {self.result(0).message}\n" * len(self)

    def own_columns(self) -> list[Column]:
        cells: list[tuple[str, ...] | None] = [() if self.all_answered else None] * len(self)
        for index in (*self.results, *self.batch.faults):
            cells[index] = self.result(index).wrong_cells
        return [Column("wrong_cells", Kind.NAMES, cells, optional=True)]

    def drawings(self, index: int) -> list[Drawing]:
        result, answer = self.result(index), self.batch.answer(index)
        if result.wrong_cells is None or answer is None or isinstance(answer, Fault):
            return super().drawings(index)
        givens = self.batch.cells(index)
        shown = bytes(entry or given for given, entry in zip(givens, cells_of(answer), strict=True))
        return [Drawing(givens, shown, result.marked)]


def validate(batch: Batch, jobs: int = 1, *, attempts: bool = False) -> Judgements:
    """Only a record with something wrong costs more than its search. `attempts` may be unfinished."""
    verdicts = solve_batch(batch, jobs=jobs)
    report = Judgements(batch, verdicts)
    report.all_answered = batch.has_answers
    unusual = {i for status in (Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE) for i in report.having(status)}
    unusual.update(batch.odd_answers)
    if report.all_answered:
        unusual.update(_differing(batch.answers, verdicts.lines, range(len(batch))))
    else:
        unusual.update(where(verdicts.blanks, 0))

    missed = 0  # blank cells that the answers do not fill rightly
    for index in unusual.difference(batch.faults):
        result, answer = verdicts.result(index, batch.position(index)), batch.answer(index)
        if answer is None or result.status is not Status.UNIQUE:
            result = diagnose(result)
        if answer is not None and result.solution_cells:
            result, misses = check_answer(result, answer, must_be_complete=not attempts)
            missed += misses
        report.set_result(index, result if result.solution_cells is None else result._replace(solution_cells=None))
    if report.all_answered:
        _score(report, missed)
    return report


def _differing(answers: bytearray, solutions: bytearray, indexes: range) -> Iterator[int]:
    """The records whose answer is not their solution, found by halving so that right ones cost next to nothing."""
    start, stop = LINE * indexes.start, LINE * indexes.stop
    if solutions.startswith(memoryview(answers)[start:stop], start) and len(answers) >= stop:
        return
    if len(indexes) <= 16:
        yield from (i for i in indexes if answers[LINE * i : LINE * i + 81] != solutions[LINE * i : LINE * i + 81])
    else:
        yield from _differing(answers, solutions, indexes[: len(indexes) // 2])
        yield from _differing(answers, solutions, indexes[len(indexes) // 2 :])


def _score(report: Judgements, missed: int) -> None:
    """Count the answers checked and the right ones, and the same for the puzzles' blank cells."""
    blanks, figures = report.verdicts.blanks, report.figures
    unchecked = [index for index, result in report.results.items() if result.wrong_cells is None]
    figures["answers"] = len(report) - len(report.batch.faults) - len(unchecked)
    figures["right answers"] = figures["answers"] - report.codes.count(CODES[Status.WRONG])
    figures["blanks"] = sum(blanks) - sum(blanks[index] for index in unchecked)
    figures["right blanks"] = figures["blanks"] - missed
