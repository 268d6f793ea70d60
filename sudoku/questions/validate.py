"""`validate`: verdicts on puzzles, on a player's entries and on answers, with no solution in them."""

from sudoku.batch import NO_GRID, Batch, Reading
from sudoku.engine import answers
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import Verdicts, solve_batch, where
from sudoku.grid import LINE
from sudoku.puzzle import Puzzle
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import CODES, Result, Status

ALL_RIGHT = bytes(81)
IMPROPER = (Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE)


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
        entries = bytes(self.batch.answers[LINE * index : LINE * index + 81])
        return answers.judge_outcomes(self.outcomes.get(index, ALL_RIGHT), self.batch.puzzle(index), entries)

    def messages(self) -> list[str]:
        if not self.has_answers:
            return super().messages()
        messages = [answers.COMPLETE] * len(self)
        puzzles, entries = bytes(self.batch.puzzles), bytes(self.batch.answers)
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
        if result.puzzle is None or result.wrong_cells is None:
            return super().drawings(index)
        givens = result.puzzle.givens
        digits = answer.cells if isinstance(answer, Puzzle) else result.puzzle.entries
        shown = bytes(digit or given for given, digit in zip(givens, digits, strict=True))
        return [Drawing(givens, shown, result.marked)]


def validate(batch: Batch, jobs: int = 1, *, attempts: bool = False) -> Judgements:
    """Only a record with something unusual costs more than its search. With `attempts`, answers may be unfinished."""
    report = Judgements(batch, solve_batch(batch, jobs=jobs))
    unusual = _unusual_records(report, attempts)
    if report.has_answers:
        _mark_wrong_answers(report, unusual.union(batch.faults))
    for index in unusual.difference(batch.faults):
        verdict = report.verdicts.result(index, batch.puzzle(index))
        report.set_result(index, _judged(verdict, batch.answer(index), attempts)._replace(solution_cells=None))
    _score(report)
    return report


def _unusual_records(report: Judgements, attempts: bool) -> set[int]:
    """Those that need a Result of their own."""
    batch = report.batch
    if report.has_answers and attempts:
        return set(range(len(batch)))
    unusual = {index for status in IMPROPER for index in report.having(status)}
    unusual.update(batch.extended)
    if report.has_answers:  # those that have no plain answer
        unusual.update(where(batch.answers[::LINE], NO_GRID[0]), range(len(batch.answers) // LINE, len(batch)))
    else:  # those that are full already
        unusual.update(where(report.verdicts.blanks, 0))
    return unusual


def _judged(verdict: Result, answer: Reading | None, may_be_unfinished: bool) -> Result:
    """The verdict on a puzzle, with its entries and its answer checked if it has a solution to check them by."""
    puzzle = verdict.puzzle
    assert puzzle is not None
    has_work = puzzle.is_game or answer is not None
    if not has_work or verdict.status is not Status.UNIQUE:
        verdict = diagnose(verdict)
    if not has_work or not verdict.solution_cells:
        return verdict
    if answer is None:
        return answers.check_entries(verdict)
    result = answers.check_answer(verdict, answer, must_be_complete=not may_be_unfinished)
    if not puzzle.is_game:
        return result
    game = answers.check_entries(verdict, answers.GAME)
    if game.status is not Status.WRONG:
        return result
    cells = tuple(sorted({*result.marked, *game.marked}))
    return result._replace(status=Status.WRONG, notes=game.notes + result.notes, wrong_cells=cells, marked=cells)


def _mark_wrong_answers(report: Judgements, passed_over: set[int]) -> None:
    batch, solutions = report.batch, report.verdicts.lines
    if solutions.startswith(batch.answers):
        return
    outcomes, wrong = answers.outcomes_of_many(batch.puzzles, batch.answers, solutions), CODES[Status.WRONG]
    for index, start in enumerate(range(0, len(outcomes), LINE)):
        if (own := outcomes[start : start + 81]) != ALL_RIGHT and index not in passed_over:
            report.outcomes[index], report.codes[index] = own, wrong


def _score(report: Judgements) -> None:
    """Count the answers and games that were checked and the right ones, and the same for the puzzles' blank cells."""
    blanks, figures = report.verdicts.blanks, report.figures
    shares = {index: result.cells_right for index, result in report.results.items() if result.cells_right is not None}
    if report.has_answers:
        unchecked = report.results.keys() - shares.keys()
        figures["answers"] = len(report) - len(report.batch.faults) - len(unchecked)
        figures["blanks"] = sum(blanks) - sum(blanks[index] for index in unchecked)
    elif shares:
        figures["answers"] = len(shares)
        figures["blanks"] = sum(blanks[index] for index in shares)
    else:
        return
    missed = answers.blanks_missed(b"".join(report.outcomes.values()))
    missed += sum(round((1 - share) * blanks[index]) for index, share in shares.items())
    figures["right answers"] = figures["answers"] - report.codes.count(CODES[Status.WRONG])
    figures["right blanks"] = figures["blanks"] - missed
