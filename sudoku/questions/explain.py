"""`explain`: the steps from a position."""

from sudoku.batch import Batch
from sudoku.engine.answers import position_after
from sudoku.engine.deduce import Progress
from sudoku.explaining.steps import Move, instances, moves_through
from sudoku.marks import Marks, Position
from sudoku.questions.validate import validate
from sudoku.result import Status


class Explanation:
    """Of a batch's one record, from its attempt if it has one. If `is_possible` is false, `verdict` says why."""

    def __init__(self, batch: Batch) -> None:
        self.verdict = validate(batch, attempts=True)
        self.is_possible = self.verdict.result(0).status is Status.UNIQUE
        self.givens, attempt = batch.cells(0), batch.answer(0)
        self.position: Position = batch.position(0)
        self.moves: list[Move] = []
        if self.is_possible and isinstance(attempt, bytes | Marks):
            self.position = position_after(self.position, attempt)
        self.board = Progress(self.position if self.is_possible else bytes(81))  # after the moves

    def take_steps(self, digits: int | None) -> None:
        self.moves = list(moves_through(self.board, self.verdict.verdicts.solution(0) or b"", digits))

    def find(self, technique: int) -> None:
        self.moves = instances(self.position, technique)
