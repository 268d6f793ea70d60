"""`rate`: how hard."""

from collections.abc import Iterator

from sudoku.batch import Batch
from sudoku.engine.diagnose import diagnose
from sudoku.engine.rate import rate_puzzle
from sudoku.engine.solve import solve_batch
from sudoku.report import Column, Kind, Report
from sudoku.result import Rating, Status
from sudoku.threads import as_ready


class RatingReport(Report):
    line_has_reason = True

    def __init__(self, batch: Batch, ratings: list[Rating | None]) -> None:
        super().__init__(batch, solve_batch(batch))
        self.ratings = ratings
        for index, rating in enumerate(ratings):
            result = self.result(index)
            self.set_result(index, result._replace(notes=(rating.reason,)) if rating else diagnose(result))

    def lines(self) -> str:
        return "".join([self._verdict(index, " - ", "; ") + "\n" for index in range(len(self))])

    def caption(self, index: int) -> str:
        return self._verdict(index, ": ", "\n  ") if self.ratings[index] else super().caption(index)

    def _verdict(self, index: int, after_verdict: str, between_notes: str) -> str:
        if rating := self.ratings[index]:
            return f"{rating.grade}{after_verdict}{rating.shown_score}, {rating.reason}"
        result = self.result(index)
        return result.status + after_verdict + between_notes.join(result.notes)

    def own_columns(self) -> list[Column]:
        kinds = {"grade": Kind.TEXT, "technique": Kind.TEXT} | dict.fromkeys(
            ("score", "pearl", "diamond"), Kind.DECIMAL
        )
        return [
            Column(name, kind, [getattr(rating, name) if rating else None for rating in self.ratings])
            for name, kind in kinds.items()
        ]

    def json_columns(self) -> list[Column]:
        return [self.solution_column()]


def rate(batch: Batch, jobs: int, max_score: float | None = None) -> Iterator[RatingReport]:
    """Reports on consecutive parts of the batch, each as soon as it is ready."""
    verdicts = solve_batch(batch, keep=0, jobs=jobs)

    def rating(index: int) -> Rating | None:
        return rate_puzzle(batch.puzzle(index), max_score) if verdicts.status(index) is Status.UNIQUE else None

    start = 0
    for ratings in as_ready(rating, range(len(batch)), jobs):
        yield RatingReport(batch.pick(range(start, start + len(ratings))), ratings)
        start += len(ratings)
