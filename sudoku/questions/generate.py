"""`generate`: new puzzles as a report."""

from functools import cached_property

from sudoku.batch import Batch
from sudoku.engine.rate import rate_puzzle
from sudoku.engine.solve import solve_batch
from sudoku.questions.rate import RatingReport
from sudoku.report import Column, Report, dot_notation


class NewPuzzles(Report):
    def __init__(self, batch: Batch) -> None:
        super().__init__(batch, solve_batch(batch))

    @cached_property
    def rated(self) -> RatingReport:
        """A line is the puzzle alone, so it is spared the rating."""
        return RatingReport(self.batch, [rate_puzzle(self.batch.puzzle(index)) for index in range(len(self))])

    def lines(self) -> str:
        return "".join([puzzle + "\n" for puzzle in dot_notation(self.batch.puzzles)])

    def messages(self) -> list[str]:
        return self.rated.messages()

    def caption(self, index: int) -> str:
        return self.rated.caption(index)

    def own_columns(self) -> list[Column]:
        return [self.solution_column(), *self.rated.own_columns()]
