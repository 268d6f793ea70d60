"""The report of `validate`, and its score."""

from collections.abc import Callable
from functools import cached_property

from sudoku.batch import MISSING, NO_GRID, Batch, Fault
from sudoku.engine.checking import answers
from sudoku.engine.checking.many_answers import WrongAnswers
from sudoku.engine.solving.solve import Verdicts
from sudoku.grid import LINE
from sudoku.puzzle import Puzzle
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
        self.postponed: set[int] = set()  # the records whose own Results have yet to be made

    def postpone(self, indexes: set[int], result_of: Callable[[int], Result]) -> None:
        self.postponed, self._result_of = indexes, result_of

    def without_solution(self) -> set[int]:
        return {*self.having(Status.CONFLICT), *self.having(Status.UNSOLVABLE)}

    def _catch_up(self, index: int) -> None:
        self.set_result(index, self._result_of(index))
        self.postponed.discard(index)

    @cached_property
    def wrong_answers(self) -> WrongAnswers:
        """Ask only once `outcomes` are complete."""
        return WrongAnswers(self.outcomes.values())

    @cached_property
    def misfit_names(self) -> list[str]:
        return self.wrong_answers.misfit_names()

    @cached_property
    def blanks_missed(self) -> bytearray:
        return self.wrong_answers.counts(*answers.MISSED_BLANKS)

    def result(self, index: int) -> Result:
        if index in self.postponed:
            self._catch_up(index)
        if index in self.results or index in self.batch.faults:
            return super().result(index)
        if not self.has_answers:
            return super().result(index)._replace(solution_cells=None)
        outcomes = self.outcomes.get(index, ALL_RIGHT)
        return answers.judge_outcomes(outcomes, self.batch.puzzle(index), self.batch.answer_cells(index))

    def columns(self, as_json: bool = False) -> list[Column]:
        for index in sorted(self.postponed):
            self._catch_up(index)
        return super().columns(as_json)

    def messages(self) -> list[str]:
        if not self.has_answers:
            return super().messages()
        messages = [answers.COMPLETE] * len(self)
        puzzles, blanks = bytes(self.batch.puzzles), self.verdicts.blanks
        changes = self.wrong_answers.counts(answers.CHANGED)
        gaps = self.wrong_answers.counts(answers.LEFT, answers.RUBBED_OUT, answers.ERASED)
        for index, names, changed, empty in zip(self.outcomes, self.misfit_names, changes, gaps, strict=True):
            if changed and (note := answers.note_on_other_puzzle(changed, blanks[index])):
                messages[index] = note
            elif changed or empty:
                givens, cells = puzzles[81 * index : 81 * index + 81], self.batch.answer_cells(index)
                messages[index] = "; ".join(answers.notes_on_mistakes(self.outcomes[index], givens, cells))
            else:
                messages[index] = answers.ANSWER.misfits_in(names)
        for index in (*self.results, *self.batch.faults):
            messages[index] = self.result(index).message
        return messages

    def lines(self) -> str | bytearray:
        if self.results or self.outcomes or self.batch.faults or not self.batch:
            return super().lines()
        return f"{Status.UNIQUE} - {self.result(0).message}\n" * len(self)

    def own_columns(self) -> list[Column]:
        cells: list[str | None] = ["" if self.has_answers else None] * len(self)
        shares: list[float | None] = [1.0 if self.has_answers else None] * len(self)
        blanks = self.verdicts.blanks
        for index, names, missed in zip(self.outcomes, self.misfit_names, self.blanks_missed, strict=True):
            cells[index], shares[index] = names, answers.share_right(missed, blanks[index])
        for index in (*self.results, *self.batch.faults):
            result = self.result(index)
            cells[index] = None if result.wrong_cells is None else " ".join(result.wrong_cells)
            shares[index] = result.cells_right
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
        return [Drawing(givens, shown, result.marked, rules=result.puzzle.rules)]


def score(report: Judgements) -> dict[str, int]:
    """The answers and games that were checked and the right ones, and the same for their puzzles' blank cells."""
    figures = {"unanswered": unanswered} if (unanswered := _count_unanswered(report)) else {}
    blanks, results = report.verdicts.blanks, report.results
    checked = blank_cells = 0
    if report.has_answers:
        # Every puzzle but these has had a plain answer checked. Those with a Result of their own are counted below.
        set_apart = report.without_solution().union(results)
        checked = len(report) - len(report.batch.faults) - len(set_apart)
        blank_cells = sum(blanks) - sum(blanks[index] for index in set_apart)
    right_cells = blank_cells - sum(report.blanks_missed)
    for index, result in results.items():
        if result.cells_right is not None:
            checked += 1
            blank_cells += blanks[index]
            right_cells += round(result.cells_right * blanks[index])
    if not checked and not report.has_answers:
        return figures
    if unread := sum(isinstance(answer, Fault) and answer != MISSING for answer in report.batch.odd_answers.values()):
        figures["unread answers"] = unread
    if games := sum(puzzle.is_game and not report.batch.answer(at) for at, puzzle in report.batch.extended.items()):
        figures["games"] = games
    right = checked - report.codes.count(CODES[Status.WRONG])
    return figures | {"answers": checked, "blanks": blank_cells, "right answers": right, "right blanks": right_cells}


def _count_unanswered(report: Judgements) -> int:
    """The puzzles that have neither an answer nor entries."""
    batch = report.batch
    plain_answers = len(batch.answers) // LINE - batch.answers[::LINE].count(NO_GRID[0])
    without_answer = len(batch) - plain_answers - len(batch.odd_answers)
    games = sum(puzzle.is_game and not batch.answer(index) for index, puzzle in batch.extended.items())
    malformed = sum(not batch.answer(index) for index in batch.faults) if report.has_answers else len(batch.faults)
    return without_answer - games - malformed
