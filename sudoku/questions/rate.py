"""`rate`: how hard."""

from collections.abc import Iterator

from sudoku.batch import Batch
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import solve_batch
from sudoku.logic import rate_cells
from sudoku.questions.count import in_parts
from sudoku.report import Column, Kind, Report
from sudoku.result import Rating, Status


class Ratings(Report):
    line_has_reason = True

    def __init__(self, batch: Batch, jobs: int) -> None:
        super().__init__(batch, solve_batch(batch, jobs=jobs))
        self.ratings: list[Rating | None] = [None] * len(batch)
        for index in range(len(batch)):
            result = self.result(index)
            if result.status is Status.UNIQUE:
                rating = self.ratings[index] = rate_cells(batch.cells(index))
                self.set_result(index, result._replace(notes=(rating.reason,)))
            else:
                self.set_result(index, diagnose(result))

    def statuses_or_grades(self) -> list[str]:
        return [
            rating.grade if rating else status for rating, status in zip(self.ratings, self.statuses(), strict=True)
        ]

    def lines(self) -> str:
        return "".join(f"{a} - {b}\n" for a, b in zip(self.statuses_or_grades(), self.messages(), strict=True))

    def caption(self, index: int) -> str:
        rating = self.ratings[index]
        return f"{rating.grade}: {rating.reason}" if rating else super().caption(index)

    def own_columns(self) -> list[Column]:
        return [
            Column("grade", Kind.TEXT, [rating and rating.grade.value for rating in self.ratings]),
            Column("technique", Kind.TEXT, [rating and rating.technique for rating in self.ratings]),
        ]

    def json_columns(self) -> list[Column]:
        return [self.solution_column()]


def rate(batch: Batch, jobs: int) -> Iterator[Ratings]:
    return (Ratings(part, jobs) for part in in_parts(batch))
