"""`explain` for many puzzles: a row for each step."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from sudoku.batch import Batch, Reading
from sudoku.engine.solving.solve import Verdicts
from sudoku.grid import Cells
from sudoku.puzzle import Puzzle
from sudoku.questions.explain import Extent, moves_from, start_of, why_not_held
from sudoku.questions.judgements import Judgements
from sudoku.questions.reasoning import STOPS, Stop, verdict_after
from sudoku.questions.step_rows import Rows, Telling, joined_rows, row_with, rows_of, step_columns
from sudoku.questions.validate import validate
from sudoku.report import Column, Report
from sudoku.result import Status
from sudoku.threads import as_ready

MOST_PUZZLES_PER_TASK = 32
FEWEST_TASKS_PER_THREAD = 16  # so that the threads end together even if a few puzzles are slow
MOST_TASKS_AHEAD = 64  # of the writer, beside those under way. It bounds the memory of the rows that wait.


class Assignment(NamedTuple):
    """Some puzzles to explain. It can be sent to another process, since making the words holds Python's lock."""

    puzzles: dict[int, tuple[Puzzle, Reading | None, Cells]]  # by index, each with its attempt and solution
    extent: Extent
    telling: Telling
    max_guesses: int | None = None

    def rows(self) -> dict[int, Rows | Stop]:
        """For those of the puzzles that have a step, or a reason why they cannot have one."""
        rows: dict[int, Rows | Stop] = {}
        for index, (puzzle, attempt, solution) in self.puzzles.items():
            try:
                start, technique = start_of(puzzle, attempt), self.extent.technique
                if technique and (reason := why_not_held(technique, start)):
                    rows[index] = row_with(self.telling, message=reason)
                elif moves := moves_from(start, solution, self.extent, self.max_guesses):
                    rows[index] = rows_of(moves, self.telling)
            except STOPS as stop:
                rows[index] = stop
        return rows


class Traces(Report):
    """A puzzle that has no step, because it is full, not proper or undecided, gets one row with its verdict."""

    line_has_reason = True

    def __init__(self, judged: Judgements, indexes: range, steps: dict[int, Rows], telling: Telling) -> None:
        self.starts: dict[int, int] = {}  # from each puzzle's first row to its index
        owners: list[int] = []  # the index of each row's puzzle
        parts = []
        for index in indexes:
            self.starts[len(owners)] = index
            parts.append(steps.get(index) or row_with(telling, message=judged.caption(index).replace("\n  ", "; ")))
            owners += [index] * len(parts[-1]["message"])
        self.rows, self.telling = joined_rows(parts, telling), telling
        codes = bytes(map(judged.codes.__getitem__, owners))
        super().__init__(judged.batch.pick(owners), Verdicts(codes, bytearray(len(codes)), bytearray()))
        self.results = {row: judged.result(index) for row, index in self.starts.items() if index not in steps}

    def tally(self) -> Counter[Status]:
        return Counter(self.verdicts.status(row) for row in self.starts)

    def lines(self) -> str:
        return "".join([self.caption(row) + "\n" for row in range(len(self))])

    def drawings(self, index: int) -> list[Any]:
        return super().drawings(index) if index in self.starts else []

    def caption(self, index: int) -> str:
        heading = f"# Puzzle on line {self.batch.lines[index]}\n" if index in self.starts else ""
        return heading + str(self.rows["message"][index])

    def columns(self, as_json: bool = False) -> list[Column]:
        shared = [column for column in super().columns(as_json) if column.name != "message"]
        after_status = [column.name for column in shared].index("status") + 1
        return shared[:after_status] + step_columns(self.rows, self.telling) + shared[after_status:]


def explain_many(
    batch: Batch,
    jobs: int,
    extent: Extent,
    telling: Telling,
    rows_for: Callable[[Assignment], dict[int, Rows | Stop]],
    max_guesses: int | None = None,
) -> Iterator[Traces]:
    """Reports on consecutive parts of the batch."""
    judged = validate(batch, jobs, attempts=True, max_guesses=max_guesses)
    proper = set(judged.having(Status.UNIQUE))

    def trace(indexes: range) -> Traces:
        solution = judged.verdicts.solution
        puzzles = {i: (batch.puzzle(i), batch.answer(i), solution(i) or b"") for i in indexes if i in proper}
        steps = {}
        for index, rows in rows_for(Assignment(puzzles, extent, telling, max_guesses)).items():
            if isinstance(rows, STOPS):
                judged.set_result(index, verdict_after(rows, batch.puzzle(index)))
            else:
                steps[index] = rows
        return Traces(judged, indexes, steps, telling)

    size = min(MOST_PUZZLES_PER_TASK, math.ceil(len(batch) / (jobs * FEWEST_TASKS_PER_THREAD)) or 1)
    tasks = [range(len(batch))[start : start + size] for start in range(0, len(batch), size)]
    for reports in as_ready(trace, tasks, jobs, jobs + MOST_TASKS_AHEAD):
        yield from reports
