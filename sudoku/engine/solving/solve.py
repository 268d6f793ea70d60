"""Solving any number of puzzles in one pass through the kernel."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from sudoku.batch import Batch, Record, batch_of
from sudoku.engine.effort import Budget
from sudoku.grid import LINE, Cells
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.search.job import CONFLICT, GAVE_UP, NOT_A_GRID
from sudoku.kernel.search.run import search, search_one
from sudoku.masks import find_conflicts
from sudoku.puzzle import Puzzle
from sudoku.result import CODES, MOST_BREACHES_TOLD, PLAIN_NOTES, STATUSES, Result, Status
from sudoku.threads import as_ready, shared_map
from sudoku.words import first_few


def _code_table(one: Status) -> bytes:
    """From the low byte of the kernel's count to a status's code."""
    statuses = {
        0: Status.UNSOLVABLE,
        1: one,
        2: Status.MULTIPLE,
        CONFLICT: Status.CONFLICT,
        NOT_A_GRID: Status.MALFORMED,
        GAVE_UP: Status.UNDECIDED,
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
    variant_results: Mapping[int, Result] = {}  # by index: the variants' search gives each a Result of its own
    budgets: Mapping[int, Budget] = {}  # of the same records, with what that search has spent

    def part(self, indexes: range) -> "Verdicts":
        start, stop, size = indexes.start, indexes.stop, LINE * len(self.codes)
        runs = [self.lines[at + LINE * start : at + LINE * stop] for at in range(0, len(self.lines), size)]
        results = {index - start: result for index, result in self.variant_results.items() if index in indexes}
        budgets = {index - start: budget for index, budget in self.budgets.items() if index in indexes}
        return Verdicts(self.codes[start:stop], self.blanks[start:stop], bytearray().join(runs), results, budgets)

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
    puzzles: bytes | bytearray | memoryview,
    masks: bytes = b"",
    *,
    first: bool = False,
    keep: int = 1,
    jobs: int = 1,
    cap: int = ENDLESS,
    into: memoryview | None = None,
) -> Verdicts:
    """Solve puzzles of 81 bytes each, and keep so many solutions of each. Past `cap` guesses, marks are undecided.

    With `into`, the solutions are written to that buffer of zeros, and the verdicts have none.
    """
    found = search(puzzles, masks, limit=1 if first else 2, keep=keep, cap=cap, jobs=jobs, into=into)
    low_bytes = found.counts.tobytes()[:: found.counts.itemsize]
    return Verdicts(low_bytes.translate(UNCHECKED if first else CHECKED), found.blanks, found.solutions)


def solve_batch(
    batch: Batch, *, first: bool = False, keep: int = 1, jobs: int = 1, max_guesses: int | None = None
) -> Verdicts:
    """`max_guesses` bounds the search of each puzzle with rules or marks. None is the default, and 0 no limit."""
    if not batch.extended and len(batch.faults) < len(batch):  # givens alone need no budget
        return judge(batch.puzzles, first=first, keep=keep, jobs=jobs)
    verdicts, search_long = _start_solving(batch, first, keep, jobs, max_guesses)
    if not verdicts.budgets:
        return verdicts
    long = list(verdicts.budgets)
    return _with_results(verdicts, dict(zip(long, shared_map(search_long, long, jobs), strict=True)))


def solve_batch_in_parts(
    batch: Batch, *, first: bool = False, keep: int = 1, jobs: int = 1, max_guesses: int | None = None
) -> Iterator[tuple[Batch, Verdicts]]:
    """The same for consecutive parts of the batch, which is cut before each record whose search is still running."""
    verdicts, search_long = _start_solving(batch, first, keep, jobs, max_guesses)
    if not verdicts.budgets:
        yield batch, verdicts
        return
    long = list(verdicts.budgets)
    stops, results, start = [*long, len(batch)], list[Result](), 0
    before_any: list[Result] = []  # so that the records before the first long search do not wait for it
    for ready in chain([before_any], as_ready(search_long, long, jobs)):
        results += ready
        if part := range(start, stops[len(results)]):
            verdicts = _with_results(verdicts, dict(zip(long, results, strict=False)))
            yield batch.pick(part), verdicts.part(part)
            start = part.stop


def _start_solving(
    batch: Batch, first: bool, keep: int, jobs: int, max_guesses: int | None
) -> tuple[Verdicts, Callable[[int], Result]]:
    """The classic search's verdicts, with a budget for each record that it leaves, and a way to judge one of those."""
    variants = batch.variants
    if len(batch.faults) + len(variants) == len(batch):
        verdicts = unjudged(batch, keep)  # nothing here is worth loading the classic kernel for
    else:
        cap = Budget(max_guesses).classic_cap
        verdicts = judge(batch.puzzles, batch.packed_marks(), first=first, keep=keep, jobs=jobs, cap=cap)
    long = sorted([*variants, *where(verdicts.codes, CODES[Status.UNDECIDED])])
    budgets = {index: Budget(max_guesses) for index in long}
    return verdicts._replace(budgets=budgets), lambda i: _search_long(batch.puzzle(i), first, budgets[i], jobs)


def _search_long(puzzle: Puzzle, first: bool, budget: Budget, jobs: int) -> Result:
    from sudoku.engine.solving.variant_verdicts import judge_variant  # here, so that classic puzzles load none of it

    return judge_variant(puzzle, first, budget, jobs)


def _with_results(verdicts: Verdicts, results: dict[int, Result]) -> Verdicts:
    """Put in the results of the variants' search. They replace any solution that the classic search gave up after."""
    codes, size = bytearray(verdicts.codes), len(verdicts.codes)
    for index, result in results.items():
        codes[index] = CODES[result.status]
        verdicts.blanks[index] = result.puzzle.givens.count(0) if result.puzzle else 0
        for which, solution in enumerate((result.solution_cells, result.other_cells)):
            start = LINE * (size * which + index)
            if start < len(verdicts.lines):
                verdicts.lines[start : start + LINE] = solution + b"\n" if solution else bytes(LINE)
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


def solve_one(puzzle: Puzzle, first: bool = False, budget: Budget | None = None, jobs: int = 1) -> Result:
    """The verdict on the puzzle as it was set. Only the variants' search has a use for more than one job."""
    if puzzle.is_plain and (result := solve_plain(puzzle, first)):
        return result
    budget = budget or Budget()
    if not puzzle.rules:
        batch = batch_of(Record(1, puzzle))
        verdicts = judge(batch.puzzles, batch.packed_marks(), first=first, keep=2, cap=budget.classic_cap)
        if verdicts.status(0) is not Status.UNDECIDED:
            return verdicts.result(0, puzzle)
    return _search_long(puzzle, first, budget, jobs)


def where(codes: bytes | bytearray, code: int) -> Iterator[int]:
    index = -1
    while (index := codes.find(code, index + 1)) >= 0:
        yield index
