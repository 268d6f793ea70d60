"""`rate`: how hard."""

from collections.abc import Iterator, Sequence

from sudoku.batch import Batch
from sudoku.engine.checking.diagnose import diagnose
from sudoku.engine.reasoning.rate import rate_puzzle
from sudoku.engine.solving.solve import Verdicts, solve_batch
from sudoku.questions.reasoning import STOPS, Stop, verdict_after
from sudoku.report import Column, Kind, Report
from sudoku.result import Rating, Status
from sudoku.threads import as_ready


class RatingReport(Report):
    line_has_reason = True

    def __init__(
        self,
        batch: Batch,
        outcomes: Sequence[Rating | Stop | None],
        verdicts: Verdicts | None = None,
        diagnoses: bool = True,
    ) -> None:
        """A record that is not a proper puzzle has None as its outcome. With `diagnoses`, it is told what to mend."""
        super().__init__(batch, verdicts or solve_batch(batch))
        self.ratings = [outcome if isinstance(outcome, Rating) else None for outcome in outcomes]
        for index, outcome in enumerate(outcomes):
            if isinstance(outcome, STOPS):
                self.set_result(index, verdict_after(outcome, batch.puzzle(index)))
            elif outcome:
                self.set_result(index, self.result(index)._replace(notes=(outcome.reason,)))
            elif diagnoses:
                self.set_result(index, diagnose(self.result(index)))

    def lines(self) -> str:
        return "".join([self._verdict(index, " - ", "; ") + "\n" for index in range(len(self))])

    def caption(self, index: int) -> str:
        return self._verdict(index, ": ", "\n  ") if self.ratings[index] else super().caption(index)

    def _verdict(self, index: int, after_verdict: str, between_notes: str) -> str:
        if rating := self.ratings[index]:
            reason = f"{rating.shown_score}, {rating.reason}" if rating.shown_score else rating.reason
            return rating.grade + after_verdict + between_notes.join((reason, *rating.rules_applied))
        result = self.result(index)
        return result.status + after_verdict + between_notes.join(result.reasons)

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


def rate(
    batch: Batch, jobs: int, max_score: float | None = None, max_guesses: int | None = None, *, diagnoses: bool = True
) -> Iterator[RatingReport]:
    """Reports on consecutive parts of the batch, each as soon as it is ready."""
    verdicts = solve_batch(batch, jobs=jobs, max_guesses=max_guesses)

    def outcome(index: int) -> Rating | Stop | None:
        if verdicts.status(index) is not Status.UNIQUE:
            return None
        try:
            return rate_puzzle(batch.puzzle(index), max_score, max_guesses)
        except STOPS as stop:
            return stop

    start = 0
    for outcomes in as_ready(outcome, range(len(batch)), jobs):
        part = range(start, start + len(outcomes))
        yield RatingReport(batch.pick(part), outcomes, verdicts.part(part), diagnoses)
        start = part.stop
