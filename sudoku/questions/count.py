"""`count`: how many solutions."""

from collections.abc import Iterator

from sudoku.batch import Batch
from sudoku.engine.count import count_solutions
from sudoku.engine.solve import solve_batch
from sudoku.report import Column, Kind, Report
from sudoku.result import Status


class Counts(Report):
    exit_codes = {Status.MALFORMED: 2}  # noqa: RUF012

    def __init__(self, batch: Batch, jobs: int, limit: int) -> None:
        super().__init__(batch, solve_batch(batch, jobs=jobs))
        usual = {Status.UNIQUE: 1, Status.MALFORMED: None}
        self.counts = [usual.get(Status(status), 0) for status in self.statuses()]
        self.limit_reached = [None if count is None else False for count in self.counts]
        several = list(self.having(Status.MULTIPLE))
        # One more than the limit tells a count that is exact from one that was cut short.
        counts = count_solutions([batch.puzzle(index) for index in several], limit + 1 if limit else None, jobs)
        for index, count in zip(several, counts, strict=True):
            is_cut = self.limit_reached[index] = count > limit > 0
            self.counts[index] = limit if is_cut else count
            note = f"more solutions than the limit of {limit:,}" if is_cut else f"exactly {count:,} solutions"
            self.set_result(index, self.result(index)._replace(notes=(note,)))

    def lines(self) -> str:
        texts = [Status.MALFORMED.value if count is None else str(count) for count in self.counts]
        return "".join(
            f"{text}+\n" if cut else f"{text}\n" for text, cut in zip(texts, self.limit_reached, strict=True)
        )

    def own_columns(self) -> list[Column]:
        return [
            Column("count", Kind.INTEGER, self.counts, optional=True),
            Column("limit_reached", Kind.BOOLEAN, self.limit_reached, optional=True),
        ]

    def json_columns(self) -> list[Column]:
        return [self.solution_column()]


def count(batch: Batch, jobs: int, *, limit: int) -> Iterator[Counts]:
    return (Counts(part, jobs, limit) for part in batch.in_parts())
