"""`count`: how many solutions."""

from collections.abc import Iterator

from sudoku.batch import Batch
from sudoku.engine.effort import Undecided
from sudoku.engine.solving.count import count_solutions
from sudoku.engine.solving.solve import solve_batch
from sudoku.grid import PuzzleError
from sudoku.report import Column, Kind, Report
from sudoku.result import Result, Status


class Counts(Report):
    exit_codes = {Status.MALFORMED: 2, Status.UNDECIDED: 2}  # noqa: RUF012

    def __init__(self, batch: Batch, jobs: int, limit: int, max_guesses: int | None = None) -> None:
        super().__init__(batch, solve_batch(batch, jobs=jobs, max_guesses=max_guesses))
        usual = {Status.UNIQUE: 1, Status.MALFORMED: None, Status.UNDECIDED: None}
        self.limit, self.counts = limit, [usual.get(Status(status), 0) for status in self.statuses()]
        self.limit_reached = [None if count is None else False for count in self.counts]
        several = list(self.having(Status.MULTIPLE))
        classic = [index for index in several if index not in self.verdicts.variant_results]
        most = limit + 1 if limit else None  # one more than the limit tells an exact count from one that was cut short
        counts = count_solutions(list(map(batch.puzzle, classic)), most, jobs, max_guesses)
        count_of = dict(zip(classic, counts, strict=True))
        for index in several:
            if (count := count_of.get(index)) is None:
                self._count_variant(index, most, max_guesses, jobs)
            else:
                self._set_count(index, count)

    def _count_variant(self, index: int, most: int | None, max_guesses: int | None, jobs: int) -> None:
        from sudoku.engine.solving.variant_verdicts import count_variant

        puzzle = self.batch.puzzle(index)
        try:
            self._set_count(index, count_variant(puzzle, most, max_guesses, jobs))
        except PuzzleError as stop:  # its budget ran out, or what a longer search derives makes too many rules
            status = Status.UNDECIDED if isinstance(stop, Undecided) else Status.MALFORMED
            self.counts[index] = self.limit_reached[index] = None
            self.set_result(index, Result(status, (str(stop),), puzzle))

    def _set_count(self, index: int, count: int) -> None:
        is_cut = self.limit_reached[index] = count > self.limit > 0
        self.counts[index] = self.limit if is_cut else count
        note = f"more solutions than the limit of {self.limit:,}" if is_cut else f"exactly {count:,} solutions"
        self.set_result(index, self.result(index)._replace(notes=(note,)))

    def lines(self) -> str:
        texts = [
            status if count is None else str(count) for status, count in zip(self.statuses(), self.counts, strict=True)
        ]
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


def count(batch: Batch, jobs: int, *, limit: int, max_guesses: int | None = None) -> Iterator[Counts]:
    return (Counts(part, jobs, limit, max_guesses) for part in batch.in_parts())
