"""`validate`: verdicts on puzzles and on their answers, with no solution in them."""

from sudoku.batch import NO_GRID, Batch, Fault
from sudoku.engine import answers
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import Verdicts, solve_batch, solve_one, where
from sudoku.grid import LINE
from sudoku.marks import cells_of
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import CODES, Result, Status

ALL_RIGHT = bytes(81)


class Judgements(Report):
    """A proper puzzle with a plain answer has no Result until one is asked for: a model may get millions wrong."""

    line_has_reason = True

    def __init__(self, batch: Batch, verdicts: Verdicts) -> None:
        super().__init__(batch, verdicts)
        self.has_answers = batch.has_answers
        self.outcomes: dict[int, bytes] = {}  # of the plain answers that are wrong

    def result(self, index: int) -> Result:
        if index in self.results or index in self.batch.faults:
            return super().result(index)
        if not self.has_answers:
            return super().result(index)._replace(solution_cells=None)
        outcomes, entries = (
            self.outcomes.get(index, ALL_RIGHT),
            bytes(self.batch.answers[LINE * index : LINE * index + 81]),
        )
        return answers.judge_outcomes(outcomes, self.batch.position(index), entries)

    def messages(self) -> list[str]:
        if not self.has_answers:
            return super().messages()
        messages, puzzles, entries = (
            [answers.COMPLETE] * len(self),
            bytes(self.batch.puzzles),
            bytes(self.batch.answers),
        )
        for i, outcomes in self.outcomes.items():
            notes = answers.faults_in(outcomes, puzzles[81 * i : 81 * i + 81], entries[LINE * i : LINE * i + 81])
            messages[i] = "; ".join(notes)
        for index in (*self.results, *self.batch.faults):
            messages[index] = self.result(index).message
        return messages

    def lines(self) -> str | bytearray:
        if self.results or self.outcomes or self.batch.faults or not self.batch:
            return super().lines()
        return f"{Status.UNIQUE} - {self.result(0).message}\n" * len(self)

    def own_columns(self) -> list[Column]:
        cells: list[tuple[str, ...] | None] = [() if self.has_answers else None] * len(self)
        shares: list[float | None] = [1.0 if self.has_answers else None] * len(self)
        for index, outcomes in self.outcomes.items():
            cells[index] = answers.misfit_names(outcomes)
            shares[index] = answers.share_right(outcomes, self.verdicts.blanks[index])
        for index in (*self.results, *self.batch.faults):
            result = self.result(index)
            cells[index], shares[index] = result.wrong_cells, result.cells_right
        return [
            Column("wrong_cells", Kind.NAMES, cells, optional=True),
            Column("cells_right", Kind.DECIMAL, shares, optional=True),
        ]

    def drawings(self, index: int) -> list[Drawing]:
        result, answer = self.result(index), self.batch.answer(index)
        if result.wrong_cells is None or answer is None or isinstance(answer, Fault):
            return super().drawings(index)
        givens = self.batch.cells(index)
        shown = bytes(entry or given for given, entry in zip(givens, cells_of(answer), strict=True))
        return [Drawing(givens, shown, result.marked)]


def validate(batch: Batch, jobs: int = 1, *, attempts: bool = False) -> Judgements:
    """Only a record with something wrong costs more than its search. `attempts` may be unfinished."""
    if batch.givens and not batch.has_answers:
        batch = _with_entries_as_attempts(batch)
    verdicts, attempts = solve_batch(batch, jobs=jobs), attempts or batch.attempts
    report = Judgements(batch, verdicts)
    unusual = {i for status in (Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE) for i in report.having(status)}
    if report.has_answers:
        unusual.update(where(batch.answers[::LINE], NO_GRID[0]), range(len(batch.answers) // LINE, len(batch)))
        unusual.update(range(len(batch)) if attempts else ())
        _mark_wrong_answers(report, unusual.union(batch.faults))
    else:
        unusual.update(where(verdicts.blanks, 0))
    for index in unusual.difference(batch.faults):
        result, answer = verdicts.result(index, batch.position(index)), batch.answer(index)
        if answer is None or result.status is not Status.UNIQUE:
            result = diagnose(result)
        if answer is not None and result.solution_cells:
            result = answers.check_answer(result, answer, must_be_complete=not attempts)
        report.set_result(index, result._replace(solution_cells=None))
    if report.has_answers:
        _score(report)
    return report


def _with_entries_as_attempts(batch: Batch) -> Batch:
    """Where a position says which of its digits are givens, and they make a proper puzzle, the rest are an attempt."""
    games = Batch(batch.file, batch.sheet)
    games.cargo, games.attempts = batch.cargo, True
    for record in batch:
        if record.givens and solve_one(record.givens).status is Status.UNIQUE:
            record = record._replace(puzzle=record.givens, answer=record.puzzle)
        games.add(record._replace(fields=None))
    return games


def _mark_wrong_answers(report: Judgements, passed_over: set[int]) -> None:
    batch, solutions = report.batch, report.verdicts.lines
    if solutions.startswith(batch.answers):
        return
    outcomes, wrong = answers.outcomes_of_many(batch.puzzles, batch.answers, solutions), CODES[Status.WRONG]
    for index, start in enumerate(range(0, len(outcomes), LINE)):
        if (own := outcomes[start : start + 81]) != ALL_RIGHT and index not in passed_over:
            report.outcomes[index], report.codes[index] = own, wrong


def _score(report: Judgements) -> None:
    """Count the answers checked and the right ones, and the same for the puzzles' blank cells."""
    blanks, figures = report.verdicts.blanks, report.figures
    shares = {index: result.cells_right for index, result in report.results.items()}
    unchecked = [index for index, share in shares.items() if share is None]
    missed = answers.blanks_missed(b"".join(report.outcomes.values()))
    missed += sum(round((1 - share) * blanks[index]) for index, share in shares.items() if share is not None)
    figures["answers"] = len(report) - len(report.batch.faults) - len(unchecked)
    figures["right answers"] = figures["answers"] - report.codes.count(CODES[Status.WRONG])
    figures["blanks"] = sum(blanks) - sum(blanks[index] for index in unchecked)
    figures["right blanks"] = figures["blanks"] - missed
