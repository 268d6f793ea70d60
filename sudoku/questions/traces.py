"""`explain` for many puzzles: a row for each step."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from sudoku.batch import Batch, Reading
from sudoku.engine.solve import Verdicts
from sudoku.explaining.steps import Step, step_of
from sudoku.grid import Cells
from sudoku.puzzle import Puzzle
from sudoku.questions.explain import Extent, moves_from, start_of
from sudoku.questions.judgements import Judgements
from sudoku.questions.validate import validate
from sudoku.report import Column, Kind, Report
from sudoku.result import Change, Status
from sudoku.threads import as_ready

PUZZLES_PER_TASK, TASKS_PER_THREAD = 8, 16
TABLE_KINDS = {"step": Kind.INTEGER, "technique": Kind.TEXT, "cells": Kind.GRID, "placed": Kind.GRID}
TABLE_KINDS |= {"removed": Kind.GRID, "message": Kind.TEXT, "notation": Kind.TEXT, "grid": Kind.GRID}
NESTED = ("cells", "placed", "removed", "candidates", "chain")
JSON_KINDS = TABLE_KINDS | dict.fromkeys(NESTED, Kind.ENCODED)
encode = json.JSONEncoder(check_circular=False).encode

Row: TypeAlias = dict[str, Any]


def _pairs(changes: Iterable[Change | None]) -> str:
    return " ".join(f"{change.cell}:{change.digit}" for change in changes if change)


def row_of(number: int, step: Step, as_json: bool) -> Row:
    """In a table, a step has no lines of its own."""
    if as_json:
        row = {"step": number, **step.to_dict()}
        return row | {name: encode(row[name]) if row[name] != [] else "[]" for name in NESTED}
    lists = " ".join(step.cells), _pairs([step.placed]), _pairs(step.removed)
    values = number, step.technique, *lists, step.message.replace("\n ", ""), step.notation, step.grid
    return dict(zip(TABLE_KINDS, values, strict=True))


def step_columns(rows: list[Row], as_json: bool) -> list[Column]:
    kinds = JSON_KINDS if as_json else TABLE_KINDS
    absent = {name: "null" if kind is Kind.ENCODED else None for name, kind in kinds.items()}
    return [Column(name, kind, [row.get(name, absent[name]) for row in rows]) for name, kind in kinds.items()]


class Assignment(NamedTuple):
    """Some puzzles to explain. It can be sent to another process, since making the words holds Python's lock."""

    puzzles: list[tuple[Puzzle, Reading | None, Cells]]  # each with its attempt and solution
    extent: Extent
    form: str  # json, table, message or notation

    def rows(self) -> list[list[Row]]:
        return [self._rows_of(*puzzle) for puzzle in self.puzzles]

    def _rows_of(self, puzzle: Puzzle, attempt: Reading | None, solution: Cells) -> list[Row]:
        steps = map(step_of, moves_from(start_of(puzzle, attempt), solution, self.extent))
        if self.form in ("json", "table"):
            return [row_of(number, step, self.form == "json") for number, step in enumerate(steps, 1)]
        return [{"message": getattr(step, self.form)} for step in steps]


class Traces(Report):
    """A puzzle that has no step, because it is full or not proper, gets one row with its verdict."""

    line_has_reason = True

    def __init__(self, verdict: Judgements, indexes: range, traces: dict[int, list[Row]]) -> None:
        self.starts: dict[int, int] = {}  # from each puzzle's first row to its index
        self.rows: list[Row] = []
        owners: list[int] = []
        for index in indexes:
            self.starts[len(self.rows)] = index
            self.rows += traces.get(index) or [{"message": verdict.caption(index).replace("\n  ", "; ")}]
            owners += [index] * (len(self.rows) - len(owners))
        codes = bytes(verdict.codes[index] for index in owners)
        super().__init__(verdict.batch.pick(owners), Verdicts(codes, bytearray(len(codes)), bytearray()))
        self.results = {row: verdict.result(index) for row, index in self.starts.items() if not traces.get(index)}

    def tally(self) -> Counter[Status]:
        return Counter(self.verdicts.status(row) for row in self.starts)

    def lines(self) -> str:
        return "".join(self.caption(row) + "\n" for row in range(len(self)))

    def drawings(self, index: int) -> list[Any]:
        return super().drawings(index) if index in self.starts else []

    def caption(self, index: int) -> str:
        heading = f"# Puzzle on line {self.batch.lines[index]}\n" if index in self.starts else ""
        return heading + str(self.rows[index]["message"])

    def columns(self, as_json: bool = False) -> list[Column]:
        shared = [column for column in super().columns(as_json) if column.name != "message"]
        return shared[:3] + step_columns(self.rows, as_json) + shared[3:]


def explain_many(
    batch: Batch, jobs: int, extent: Extent, form: str, do: Callable[[Assignment], list[list[Row]]]
) -> Iterator[Traces]:
    """Reports on consecutive parts of the batch. Only a few tasks for each thread are under way at a time."""
    verdict = validate(batch, jobs, attempts=True)

    def trace(indexes: range) -> Traces:
        proper = [index for index in indexes if verdict.result(index).status is Status.UNIQUE]
        puzzles = [(batch.puzzle(i), batch.answer(i), verdict.verdicts.solution(i) or b"") for i in proper]
        return Traces(verdict, indexes, dict(zip(proper, do(Assignment(puzzles, extent, form)), strict=True)))

    tasks = [range(len(batch))[start : start + PUZZLES_PER_TASK] for start in range(0, len(batch), PUZZLES_PER_TASK)]
    for start in range(0, len(tasks), jobs * TASKS_PER_THREAD):
        for reports in as_ready(trace, tasks[start : start + jobs * TASKS_PER_THREAD], jobs):
            yield from reports
