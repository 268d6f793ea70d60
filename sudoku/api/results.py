"""What the functions for many puzzles return: sequences with array views. All of them can be pickled."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, overload

import numpy as np

from sudoku.batch import NO_GRID, Batch
from sudoku.engine.solving.solve import unjudged
from sudoku.grid import LINE, cells_to_grid, cells_to_string
from sudoku.reading import Skipped
from sudoku.report import Report
from sudoku.result import STATUSES, Rating, Result, Status

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid

Item = TypeVar("Item")
HOLE = NO_GRID[0]  # fills a grid that is missing from an array, so that it cannot pass for the empty grid


def _grids(data: bytes | bytearray, size: int, stride: int) -> Grid:
    """Shape (size, 9, 9)."""
    grids = np.full((size, 81), HOLE, np.uint8)
    grids[: len(data) // stride] = np.frombuffer(data, np.uint8).reshape(-1, stride)[:, :81]
    return grids.reshape(-1, 9, 9)


def _plain(value: object) -> object:
    """In one of JSON's own types."""
    if isinstance(value, tuple):
        return list(value)
    return str(value) if isinstance(value, str) else value


def marks_array(masks: Sequence[int]) -> Grid:
    """Booleans, by row, column and digit less one."""
    digits: Grid = np.array(masks)[:, None] >> np.arange(9) & 1
    return digits.astype(bool).reshape(9, 9, 9)


class MadeOnDemand(Sequence[Item]):
    def _item(self, index: int) -> Item:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        chosen = range(len(self))[index]
        return self._part(chosen) if isinstance(chosen, range) else self._item(chosen)

    def _part(self, indexes: range) -> Sequence[Item]:
        return list(map(self._item, indexes))


class Puzzles(MadeOnDemand["Grid | str | None"]):
    """The records of a file: a grid for each, a line of text for a variant, or None where it is malformed."""

    def __init__(self, batch: Batch, skipped: Skipped) -> None:
        self._batch, self.skipped_lines, self.remarks = batch, skipped.count, skipped.remarks

    def __len__(self) -> int:
        return len(self._batch)

    def __repr__(self) -> str:
        return f"<Puzzles: {len(self)} records, {len(self._batch.faults)} malformed>"

    def _item(self, index: int) -> Grid | str | None:
        if index in self._batch.faults:
            return None
        posed = self._batch.puzzle(index).posed
        if posed.rules:
            return posed.as_text()
        return marks_array(posed.masks) if posed.has_marks else cells_to_grid(posed.givens)

    def _part(self, indexes: range) -> Puzzles:
        """A list of the grids would lack their answers and entries, which would then go unchecked."""
        return Puzzles(self._batch.pick(list(indexes)), Skipped())

    @cached_property
    def grids(self) -> Grid:
        return _grids(self._batch.puzzles, len(self), 81)

    @cached_property
    def answers(self) -> Grid | None:
        """A game that has no other answer has its position here, unless a picture's entries were too hard to read."""
        batch = self._batch
        games = [index for index, puzzle in batch.extended.items() if puzzle.is_game and not batch.answer(index)]
        unread = {index for index, transcript in batch.transcripts.items() if transcript.unread_entries}
        if not batch.has_answers and not games and not unread:
            return None
        answers = _grids(batch.answers, len(self), LINE)
        for index in set(games) - unread:
            answers[index] = cells_to_grid(batch.puzzle(index).cells)
        return answers

    @property
    def faults(self) -> dict[int, str]:
        return {index: str(fault) for index, fault in self._batch.faults.items()}

    @property
    def lines(self) -> list[int]:
        return self._batch.lines[:]

    def to_dict(self) -> dict[str, list[object]]:
        """A list for each column, as `pandas.DataFrame` takes them. Grids are text."""
        report = Report(self._batch, unjudged(self._batch))
        wanted = [column for column in report.columns() if column.name != "file"]
        columns = {column.name: list(map(_plain, column.values)) for column in wanted}
        if self._batch.has_answers:
            columns["answer"] = [*report.answers()]
        puzzles = [self._batch.extended.get(index) for index in range(len(self))]
        entries = [cells_to_string(puzzle.entries) if puzzle and puzzle.is_game else None for puzzle in puzzles]
        return columns | {"entries": [*entries]} if any(entries) else columns


class ResultsOfReport(MadeOnDemand[Result]):
    """A result for each puzzle, made when asked for; `statuses` gives them all as an array."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def __len__(self) -> int:
        return len(self._report)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self._report.tally().items())
        return f"<{type(self).__name__}: {counts or 'none'}>"

    def _item(self, index: int) -> Result:
        return self._report.result(index)

    def to_dict(self) -> dict[str, list[object]]:
        """A list for each column of the command's table, as `pandas.DataFrame` takes them."""
        wanted = [column for column in self._report.columns() if column.name not in ("line", "file")]
        return {column.name: list(map(_plain, column.values)) for column in wanted}

    @cached_property
    def statuses(self) -> NDArray[np.str_]:
        return np.array(STATUSES, str)[np.frombuffer(self._report.codes, np.uint8)]


class Results(ResultsOfReport):
    @cached_property
    def solutions(self) -> Grid:
        """Shape (n, 9, 9), all zero where a puzzle has no solution."""
        return _grids(self._report.verdicts.lines, len(self), LINE)


class Checks(ResultsOfReport):
    """The shares are None where no answer was checked."""

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        """Which puzzles have an answer that was checked and is right."""
        report = self._report
        right: NDArray[np.bool_] = np.isin(self.statuses, (Status.UNIQUE, Status.MULTIPLE)) & report.batch.has_answers
        for index, result in report.results.items():
            right[index] = result.status is not Status.WRONG and result.cells_right == 1
        return right

    @property
    def puzzles_right(self) -> float | None:
        figures = self._report.figures
        return figures["right answers"] / figures["answers"] if figures["answers"] else None

    @property
    def cells_right(self) -> float | None:
        figures = self._report.figures
        return figures["right blanks"] / figures["blanks"] if figures["blanks"] else None


class Ratings(MadeOnDemand[Rating | None]):
    """A rating for each proper puzzle, and None for any other. In the arrays, what is missing is NaN or ""."""

    def __init__(self, ratings: list[Rating | None], statuses: list[str]) -> None:
        self._ratings, self.statuses = ratings, np.array(statuses, str)
        self.grades = np.array([rating.grade if rating else "" for rating in ratings], str)
        self.scores, self.pearls, self.diamonds = (
            np.array([getattr(rating, name, None) for rating in ratings], float)
            for name in ("score", "pearl", "diamond")
        )

    def __len__(self) -> int:
        return len(self._ratings)

    def __repr__(self) -> str:
        return f"<Ratings: {len(self)} puzzles>"

    def _item(self, index: int) -> Rating | None:
        return self._ratings[index]

    def to_dict(self) -> dict[str, list[object]]:
        """A list for each column, as `pandas.DataFrame` takes them, with None where a puzzle has no rating."""
        rows = [rating.to_dict() if rating else {} for rating in self._ratings]
        names = ("grade", "technique", "score", "pearl", "diamond")
        return {"status": self.statuses.tolist(), **{name: [row.get(name) for row in rows] for name in names}}
