"""Solving any number of puzzles in one pass through the kernel."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sudoku.batch import Batch, Record, batch_of
from sudoku.grid import LINE, Cells
from sudoku.kernel.search.job import CONFLICT, NOT_A_GRID
from sudoku.kernel.search.run import search, search_one
from sudoku.puzzle import Puzzle
from sudoku.result import CODES, MOST_BREACHES_TOLD, PLAIN_NOTES, STATUSES, Result, Status
from sudoku.rules import find_conflicts
from sudoku.threads import shared_map
from sudoku.words import first_few


def _code_table(one: Status) -> bytes:
    """From the low byte of the kernel's count to a status's code."""
    statuses = {
        0: Status.UNSOLVABLE,
        1: one,
        2: Status.MULTIPLE,
        CONFLICT: Status.CONFLICT,
        NOT_A_GRID: Status.MALFORMED,
    }
    return bytes.maketrans(bytes(count & 255 for count in statuses), bytes(map(CODES.__getitem__, statuses.values())))


CHECKED, UNCHECKED = _code_table(Status.UNIQUE), _code_table(Status.SOLVED)
# The status and the notes for a count of 0, 1 and 2.
CHECKED_VERDICTS, UNCHECKED_VERDICTS = (
    [(STATUSES[code], PLAIN_NOTES[STATUSES[code]]) for code in table[:3]] for table in (CHECKED, UNCHECKED)
)


class Verdicts(NamedTuple):
    """The status and first solutions of many puzzles, with no Python object for each."""

    codes: bytes
    blanks: bytearray
    lines: bytearray  # a LINE for each puzzle's first solution, then for each one's second; zeros where there is none
    variant_results: Mapping[int, Result] = {}  # by index, since each has a Result of its own

    def status(self, index: int) -> Status:
        return STATUSES[self.codes[index]]

    def solution(self, index: int, which: int = 0) -> Cells | None:
        start = LINE * (len(self.codes) * which + index)
        return bytes(self.lines[start : start + 81]) if start < len(self.lines) and self.lines[start] else None

    def result(self, index: int, puzzle: Puzzle) -> Result:
        """The verdict, with no diagnosis beyond naming conflicts."""
        if index in self.variant_results:
            return self.variant_results[index]
        status = self.status(index)
        if status is not Status.CONFLICT:
            return Result(status, PLAIN_NOTES[status], puzzle, self.solution(index), self.solution(index, 1))
        conflicts = tuple(find_conflicts(puzzle.givens))
        marked = tuple(cell for conflict in conflicts for cell in conflict.cells)
        notes = first_few(list(map(str, conflicts)), MOST_BREACHES_TOLD)
        return Result(status, notes, puzzle, conflicts=conflicts, marked=marked)


def judge(
    puzzles: bytes | bytearray, masks: bytes = b"", *, first: bool = False, keep: int = 1, jobs: int = 1
) -> Verdicts:
    """Solve puzzles of 81 bytes each, and keep so many solutions of each."""
    found = search(puzzles, masks, limit=1 if first else 2, keep=keep, jobs=jobs)
    low_bytes = found.counts.tobytes()[:: found.counts.itemsize]
    return Verdicts(low_bytes.translate(UNCHECKED if first else CHECKED), found.blanks, found.solutions)


def solve_batch(
    batch: Batch, *, first: bool = False, keep: int = 1, jobs: int = 1, max_guesses: int | None = None
) -> Verdicts:
    """`max_guesses` bounds the search of each variant. None is the default, and 0 no limit."""
    variants = batch.variants
    if len(batch.faults) + len(variants) == len(batch):
        verdicts = unjudged(batch, keep)  # nothing here is worth loading the classic kernel for
    else:
        verdicts = judge(batch.puzzles, batch.packed_marks(), first=first, keep=keep, jobs=jobs)
    return _with_variants(verdicts, _judge_variants(variants, first, jobs, max_guesses)) if variants else verdicts


def _judge_variants(variants: dict[int, Puzzle], first: bool, jobs: int, max_guesses: int | None) -> dict[int, Result]:
    from sudoku.engine.variant_verdicts import judge_variant  # here, so that classic puzzles load none of it

    results = shared_map(lambda puzzle: judge_variant(puzzle, first, max_guesses, jobs), [*variants.values()], jobs)
    return dict(zip(variants, results, strict=True))


def _with_variants(verdicts: Verdicts, results: dict[int, Result]) -> Verdicts:
    codes, size = bytearray(verdicts.codes), len(verdicts.codes)
    for index, result in results.items():
        codes[index] = CODES[result.status]
        verdicts.blanks[index] = result.puzzle.givens.count(0) if result.puzzle else 0
        for which, solution in enumerate((result.solution_cells, result.other_cells)):
            start = LINE * (size * which + index)
            if solution and start < len(verdicts.lines):
                verdicts.lines[start : start + LINE] = solution + b"\n"
    return verdicts._replace(codes=bytes(codes), variant_results=results)


def unjudged(batch: Batch, keep: int = 0) -> Verdicts:
    """Each record as malformed, or else merely read."""
    codes = bytearray([CODES[Status.READ]]) * len(batch)
    for index in batch.faults:
        codes[index] = CODES[Status.MALFORMED]
    return Verdicts(bytes(codes), bytearray(len(batch)), bytearray(LINE * keep * len(batch)))


def solve_plain(puzzle: Puzzle, first: bool) -> Result | None:
    """The verdict on a puzzle of givens alone, or None if they conflict."""
    count, solution, other = search_one(puzzle.givens, 1 if first else 2)
    if count < 0:
        return None
    status, notes = (UNCHECKED_VERDICTS if first else CHECKED_VERDICTS)[count]
    return Result(status, notes, puzzle, solution, other)


def solve_one(puzzle: Puzzle, first: bool = False, max_guesses: int | None = None, jobs: int = 1) -> Result:
    """The verdict on the puzzle as it was set. Only a hard variant has a use for more than one job."""
    if puzzle.is_plain and (result := solve_plain(puzzle, first)):
        return result
    if puzzle.rules:
        from sudoku.engine.variant_verdicts import judge_variant

        return judge_variant(puzzle, first, max_guesses, jobs)
    return solve_batch(batch_of(Record(1, puzzle)), first=first, keep=2).result(0, puzzle)


def where(codes: bytes | bytearray, code: int) -> Iterator[int]:
    index = -1
    while (index := codes.find(code, index + 1)) >= 0:
        yield index
