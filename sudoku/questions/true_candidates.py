"""`solve --candidates`: each digit that some solution has in each cell."""

from collections.abc import Sequence

from sudoku.batch import Batch
from sudoku.engine.effort import Budget, search_stopped
from sudoku.engine.solving.solve import Verdicts, unjudged
from sudoku.engine.solving.true_candidates import TrueCandidates, true_candidates_of
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT, digits_of
from sudoku.pencilled import Pencilled, named
from sudoku.puzzle import NO_MARKS, Puzzle, from_masks
from sudoku.questions.solve import solve_and_diagnose
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import PLAIN_NOTES, Change, Result, Status
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.variants.rule import DRAWINGS, Rule
from sudoku.words import counted

NO_CANDIDATES = (0,) * 81


def _size(masks: Sequence[int]) -> int:
    return sum(mask.bit_count() for mask in masks)


def _as_objects(masks: Sequence[int]) -> list[dict[str, object]]:
    return [Change(CELL_NAMES[cell], digit)._asdict() for cell, mask in enumerate(masks) for digit in digits_of(mask)]


class Candidates(Report):
    """Of one puzzle. Without a solution it has none, and this is the usual verdict."""

    def __init__(self, batch: Batch, verdicts: Verdicts, found: TrueCandidates | None, limit: int | None) -> None:
        super().__init__(batch, verdicts)
        self.found, self.limit = found, limit
        self.proper: Sequence[int] | None = None  # the candidates that would make it so, if they were looked for

    def _with_rules(self, found: TrueCandidates) -> str:
        return self.batch.puzzle(0).followed_by_rules(from_masks(found.possible).spelled_marks())

    def lines(self) -> str:
        if not self.found:
            return f"{self.statuses()[0]}\n"
        shown = self._pencilled(self.found)
        return "".join(f"{line}\n" for line in (self._with_rules(self.found), *shown.comments()))

    def columns(self, as_json: bool = False) -> list[Column]:
        """JSON has as data what a table has as text."""
        columns = super().columns(as_json)
        if not (as_json and self.found):
            return columns
        data = {
            "undecided": _as_objects(self.found.undecided),
            "makes_proper": _as_objects(self.proper or ()),
            "counts": self._counts(self.found),
        }
        return [Column(one.name, Kind.NESTED, [data[one.name]]) if one.name in data else one for one in columns]

    def own_columns(self) -> list[Column]:
        shown = self.found and self._pencilled(self.found)
        columns = [
            Column("candidates", Kind.GRID, [self.found and self._with_rules(self.found)]),
            Column("undecided", Kind.TEXT, [shown and named(shown.undecided)]),
            Column("makes_proper", Kind.TEXT, [shown and named(shown.proper)]),
            Column("counts", Kind.TEXT, [shown and "; ".join(shown.counts)]),
        ]
        return columns[:-1] if self.limit is None else columns

    def _counts(self, found: TrueCandidates) -> list[list[list[int | None]]]:
        """By row, column and digit. One that is not known is None."""

        def count(cell: int, digit: int) -> int | None:
            so_far = found.count_of(cell, digit)
            if self.limit and so_far >= self.limit:
                return self.limit
            return None if found.unsettled[cell] & BIT[digit] else so_far

        cells = [[count(cell, digit) for digit in range(1, 10)] for cell in range(81)]
        return [cells[start : start + 9] for start in range(0, 81, 9)]

    def _count_lines(self, found: TrueCandidates) -> list[str]:
        """A line for each cell that has a choice, such as `r1c2 3:12 4:100+ 7:5?`."""

        def text(cell: int, digit: int) -> str:
            count = found.count_of(cell, digit)
            if self.limit and count > self.limit:
                return f"{digit}:{self.limit}+"
            return f"{digit}:{count}?" if found.unsettled[cell] & BIT[digit] else f"{digit}:{count}"

        return [
            " ".join([CELL_NAMES[cell], *(text(cell, digit) for digit in digits_of(mask))])
            for cell, mask in enumerate(found.possible)
            if mask.bit_count() > 1
        ]

    def _pencilled(self, found: TrueCandidates) -> Pencilled:
        counts = [] if self.limit is None else self._count_lines(found)
        return Pencilled(found.possible, self.proper or NO_CANDIDATES, found.undecided, counts)

    def drawings(self, index: int) -> list[Drawing]:
        if not self.found:
            return super().drawings(index)
        puzzle, shown = self.batch.puzzle(index), from_masks(self.found.possible).givens
        return [Drawing(puzzle.givens, shown, rules=puzzle.rules, pencilled=self._pencilled(self.found))]

    def as_rules(self) -> "Candidates":
        """The same, with the candidates stated as rules of the puzzle, which is how a link holds them."""
        if not self.found:
            return self
        puzzle = self.batch.puzzle(0)
        cells_with: dict[int, list[int]] = {}
        for cell, mask in enumerate(self.found.possible):
            if not puzzle.givens[cell] and mask != ALL_DIGITS:
                cells_with.setdefault(mask, []).append(cell)
        rules = [rule for rule in puzzle.rules if rule.kind != "candidates"]
        rules += [Rule("candidates", tuple(digits_of(mask)), tuple(cells)) for mask, cells in cells_with.items()]
        batch = self.batch.replacing({0: puzzle._replace(marks=NO_MARKS, rules=tuple(rules))})
        report = Candidates(batch, self.verdicts, self.found, self.limit)
        report.set_result(0, self.result(0))
        return report


def show_candidates(
    batch: Batch, jobs: int, *, limit: int | None = None, finds_proper: bool = True, max_guesses: int | None = None
) -> Candidates:
    """For a batch of one record. With a limit, where 0 is none, the solutions of each candidate are counted."""
    budget = Budget(max_guesses)
    # One more than the limit tells an exact count from one that was cut short.
    most = (2 if finds_proper else 1) if limit is None else limit and limit + 1
    found = None if batch.faults else _found(batch.puzzle(0), most, budget, jobs)
    if not found:
        verdict = solve_and_diagnose(batch, jobs, max_guesses=max_guesses)
        report = Candidates(batch, verdict.verdicts, None, limit)
        report.set_result(0, verdict.result(0))
        return report
    report = Candidates(batch, unjudged(batch), found, limit)
    if most != 1 and found.has_several_solutions:
        report.proper = found.with_one_solution
    report.set_result(0, _verdict(batch.puzzle(0), found, report.proper, limit is not None, budget))
    return report


def _found(puzzle: Puzzle, limit: int, budget: Budget, jobs: int) -> TrueCandidates | None:
    """None if the usual verdict has to say what is wrong. Only a unique solution shows that drawings hid no rule."""
    try:
        found = true_candidates_of(puzzle, limit, budget, jobs)
    except TooManyRules:
        return None
    may_hide_rules = DRAWINGS in puzzle.rules and found.has_several_solutions
    return found if all(found.possible) and not may_hide_rules else None


def _verdict(
    puzzle: Puzzle, found: TrueCandidates, proper: Sequence[int] | None, wants_counts: bool, budget: Budget
) -> Result:
    known, undecided, stopped = _size(found.masks), _size(found.undecided), search_stopped(budget.guesses)
    if undecided:
        note = f"{counted(known, 'true candidate')} so far, and {undecided} undecided"
        return Result(Status.UNDECIDED, (note, stopped), puzzle)
    if not found.has_several_solutions:
        return Result(Status.UNIQUE, PLAIN_NOTES[Status.UNIQUE], puzzle, from_masks(found.masks).givens)
    choices = [mask for mask in found.masks if mask.bit_count() > 1]
    notes = [f"{_size(choices)} true candidates in {len(choices)} open cells"]
    if any(found.unsettled):
        notes += ["not all their solutions are counted", stopped]
    elif proper is not None and not any(proper):
        notes.append("no one digit would make it proper")
    if proper and any(proper):
        notes.insert(1, f"{_size(proper)} of them would make it proper")
    is_cut_short = wants_counts and any(found.unsettled)
    return Result(Status.UNDECIDED if is_cut_short else Status.MULTIPLE, tuple(notes), puzzle)
