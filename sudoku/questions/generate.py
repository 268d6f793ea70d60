"""`generate`: the pattern that was asked for, and new puzzles as reports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from sudoku.batch import Batch, Record, batch_of
from sudoku.engine.reasoning.rate import rate_puzzle
from sudoku.engine.solving.solve import Verdicts, solve_batch
from sudoku.grid import PuzzleError
from sudoku.questions.rate import RatingReport
from sudoku.report import Column, Report
from sudoku.result import CODES, PLAIN_NOTES, Result, Status

if TYPE_CHECKING:
    from sudoku.engine.making.generate import PuzzleGenerator
    from sudoku.engine.making.make_variants import NewVariant
    from sudoku.engine.making.request import Request

COMMENT = re.compile(r"(?<!\S)#(?: .*)?$", re.MULTILINE)
FRAME = re.compile(r"^[\s|+=-]*$|[\s,;/|\[\]\u2500-\u257f]", re.MULTILINE)  # a ruled line, or what parts cells
PATTERN_CELLS = "x or a digit for a clue, and . for a blank"


def pattern_in(text: str) -> tuple[int, ...]:
    """The cells of the clues. A puzzle may stand for its own pattern, so 0 is a blank too."""
    marks = FRAME.sub("", COMMENT.sub("", text)).lower()
    if stray := re.search(r"[^x.0-9]", marks):
        raise PuzzleError(f"a pattern has {PATTERN_CELLS}, and not {stray[0]!r}")
    if len(marks) != 81:
        raise PuzzleError(f"a pattern has 81 cells, with {PATTERN_CELLS}, and this one has {len(marks)}")
    if "0" in marks and "." in marks:
        raise PuzzleError(f"this pattern has both . and 0, so its 0 could be a clue or a blank; use {PATTERN_CELLS}")
    if "x" in marks and marks.strip("x") and "0" not in marks and "." not in marks:
        raise PuzzleError(f"this pattern has only x and digits, so its x could be a blank; use {PATTERN_CELLS}")
    return tuple(cell for cell, mark in enumerate(marks) if mark not in ".0")


def new_puzzles(generator: PuzzleGenerator, requests: list[Request], each: int) -> Iterator[Report]:
    """Reports on some puzzles at a time, or on none while the search goes on."""
    if requests and requests[0].rules:
        for variants in generator.make_variants(requests, each):
            yield new_variants(requests[0], variants, first_line=generator.made - len(variants) + 1)
    else:
        for puzzles in generator.make(requests, each):
            batch = Batch()
            batch.add_run(generator.made - len(puzzles) // 81 + 1, puzzles)
            yield NewPuzzles(batch)


class NewPuzzles(Report):
    def __init__(self, batch: Batch, verdicts: Verdicts | None = None) -> None:
        super().__init__(batch, verdicts or solve_batch(batch))

    @cached_property
    def rated(self) -> RatingReport:
        """A line is the puzzle alone, so it is spared the rating."""
        ratings = [rate_puzzle(self.batch.puzzle(index)) for index in range(len(self))]
        return RatingReport(self.batch, ratings, self.verdicts)

    def lines(self) -> str:
        return "".join([f"{puzzle}\n" for puzzle in self.puzzles()])

    def messages(self) -> list[str]:
        return self.rated.messages()

    def caption(self, index: int) -> str:
        return self.rated.caption(index)

    def own_columns(self) -> list[Column]:
        return [self.solution_column(), *self.rated.own_columns()]


class UngradedVariants(Report):
    def lines(self) -> str:
        return "".join([f"{puzzle}\n" for puzzle in self.puzzles()])

    def own_columns(self) -> list[Column]:
        return [self.solution_column()]


def new_variants(request: Request, variants: list[NewVariant], first_line: int) -> Report:
    """They are not solved again. Rating a killer takes far longer than making it, so only a grade asks for that."""
    batch = batch_of(*(Record(line, made.puzzle) for line, made in enumerate(variants, first_line)))
    verdicts = Verdicts(
        codes=bytes([CODES[Status.UNIQUE]]) * len(variants),
        blanks=bytearray(made.puzzle.givens.count(0) for made in variants),
        lines=bytearray().join(made.solution + b"\n" for made in variants),
        variant_results={
            index: Result(Status.UNIQUE, PLAIN_NOTES[Status.UNIQUE], made.puzzle, made.solution)
            for index, made in enumerate(variants)
        },
    )
    return NewPuzzles(batch, verdicts) if request.grade else UngradedVariants(batch, verdicts)
