"""`canonical`, `dedupe` and `shuffle`, which rearrange grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from sudoku.batch import NO_GRID, Batch
from sudoku.engine.equivalence import NEW, Seen, Shuffler, Symmetries, canonical_forms, forms_and_symmetries
from sudoku.engine.solving.solve import Verdicts, solve_batch, unjudged, where
from sudoku.grid import LINE
from sudoku.report import Column, Drawing, Kind, Place, Report, dot_notation
from sudoku.result import CODES, Status
from sudoku.words import printable

if TYPE_CHECKING:
    from sudoku.questions.plan import Plan

LINE_BITS = 40  # of a place, under the number of its input
MOST_AT_ONCE = 16_384  # shuffled copies
IMPROPER = (Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE)


class Grids(Report):
    """A grid for each record that is not malformed."""

    judges = False

    def __init__(self, batch: Batch, grids: bytes | bytearray) -> None:
        super().__init__(batch, unjudged(batch))
        self.grids = grids

    def puzzles(self) -> list[str | None]:
        texts: list[str | None] = [*dot_notation(self.grids)]
        for index in self.batch.faults:
            texts[index] = None
        return texts

    def lines(self) -> str:
        texts = self.puzzles()
        return "\n".join([*(text or Status.MALFORMED for text in texts), ""] if self.batch.faults else [*texts, ""])  # type: ignore[list-item]

    def drawings(self, index: int) -> list[Drawing]:
        cells = bytes(self.grids[81 * index : 81 * index + 81])
        return [] if index in self.batch.faults else [Drawing(cells, cells)]

    def caption(self, index: int) -> str:
        return super().caption(index) if self.result(index).notes else ""


class Rearranged(Grids):
    def transcript_columns(self) -> list[Column]:
        """A picture's entries and doubtful cells have no place in another arrangement."""
        return []


class Forms(Rearranged):
    def puzzles(self) -> list[str | None]:
        """Under `--keep` the form is a label for the user's own puzzle, which stays."""
        return Report.puzzles(self) if self.batch.cargo.has_rows else super().puzzles()

    def own_columns(self) -> list[Column]:
        return [Column("canonical", Kind.GRID, super().puzzles())]


def canonical(batch: Batch, jobs: int) -> Forms:
    """Answers that are passed on go with the form, unless the user's own puzzle stays beside it."""
    if not batch.cargo.answer_names or batch.cargo.has_rows:
        return Forms(batch, canonical_forms(batch.puzzles, jobs))
    forms, symmetries = forms_and_symmetries(batch.puzzles, jobs)
    _move_answers_and_cargo(batch, symmetries)
    return Forms(batch, forms)


def _move_answers_and_cargo(batch: Batch, symmetries: Symmetries, plan: Plan | None = None) -> None:
    import numpy as np

    if batch.has_answers:
        answers = np.frombuffer(batch.answer_lines(), np.uint8).reshape(-1, LINE)
        answers[list(batch.faults), :81] = NO_GRID[0]
        answers[:, :81] = symmetries.move_all(answers[:, :81])
        batch.answers, batch.odd_answers = bytearray(answers.tobytes()), {}
    if batch.cargo.header:
        from sudoku.questions.moving import move_kept_columns, move_rival_answers

        if plan:
            move_kept_columns(batch, symmetries, plan)
        else:
            move_rival_answers(batch, symmetries)


class Twins(Grids):
    """Records, each with the place of its first twin if it has one."""

    def __init__(self, batch: Batch, twins: list[Place | None]) -> None:
        super().__init__(batch, batch.puzzles)
        self.twins = twins

    def lines(self) -> str:
        lines = super().lines().splitlines()
        return "".join(
            f"{line} # {self.caption(i)}\n" if self.twins[i] else f"{line}\n" for i, line in enumerate(lines)
        )

    def caption(self, index: int) -> str:
        return printable(f"duplicate of {twin}") if (twin := self.twins[index]) else super().caption(index)

    def own_columns(self) -> list[Column]:
        return [Column("duplicate_of", Kind.PLACE, self.twins)]


class Compared(StrEnum):
    """What two records must share, up to symmetry, to be twins."""

    PUZZLE = "puzzle"
    SOLUTION = "solution"


class Deduplicator:
    """Remembers every puzzle that it is shown, so batches must come in order."""

    def __init__(self, by: Compared = Compared.PUZZLE) -> None:
        self.by, self.seen = by, Seen()
        self.files: list[str | None] = []
        self.others = 0  # how many of those files were only to compare against
        self.improper = 0  # records with no one solution to compare, which were compared as puzzles

    def compare_against(self, batch: Batch, jobs: int) -> Verdicts:
        _, verdicts = self.first_twins(batch, jobs)
        self.others = len(self.files)
        return verdicts

    def dedupe(self, batch: Batch, jobs: int, *, lists_all: bool = False) -> Grids:
        """The records that are kept, or else all of them. A malformed one is kept, so that it is reported."""
        twins, verdicts = self.first_twins(batch, jobs)
        written: Sequence[int] = range(len(batch))
        if lists_all:
            report: Grids = Twins(batch, [None if twin == NEW else self._place(twin) for twin in twins])
        else:
            written = [index for index, twin in enumerate(twins) if twin == NEW]
            firsts = batch.pick(written) if len(written) < len(batch) else batch
            report = Grids(firsts, firsts.puzzles)
            report.left_out = len(batch) - len(written)
        if improper := set(improper_in(verdicts)):  # one of these may have a twin that was not found
            for row, index in enumerate(written):
                if index in improper:
                    report.set_result(row, verdicts.result(index, batch.puzzle(index)))
        report.figures["read"] = len(batch) - len(batch.faults)
        report.figures["not compared"] = len(batch.faults)
        report.figures["duplicates"] = len(twins) - twins.count(NEW)
        if self.others:
            report.figures["leaks"] = sum(0 <= twin < self.others << LINE_BITS for twin in twins)
        return report

    def _place(self, twin: int) -> Place:
        return Place(file=self.files[twin >> LINE_BITS], line=twin % (1 << LINE_BITS))

    def first_twins(self, batch: Batch, jobs: int) -> tuple[list[int], Verdicts]:
        """For each record, NEW or the input and line of the first equivalent one; and its status."""
        if len(self.files) == self.others or self.files[-1] != batch.file:
            self.files.append(batch.file)
        source = len(self.files) - 1 << LINE_BITS
        grids, verdicts = self._compared_grids(batch, jobs)
        return self.seen.add(canonical_forms(grids, jobs), [source + line for line in batch.lines]), verdicts

    def _compared_grids(self, batch: Batch, jobs: int) -> tuple[bytes | bytearray, Verdicts]:
        if self.by is Compared.PUZZLE:
            return batch.puzzles, unjudged(batch)
        import numpy as np

        verdicts = solve_batch(batch, jobs=jobs)
        is_proper = np.frombuffer(verdicts.codes, np.uint8) == CODES[Status.UNIQUE]
        solutions = np.frombuffer(verdicts.lines, np.uint8).reshape(-1, LINE)[is_proper, :81]
        grids = np.frombuffer(batch.puzzles, np.uint8).reshape(-1, 81).copy()
        grids[is_proper] = solutions
        self.improper += len(improper_in(verdicts))
        return grids.tobytes(), verdicts


def improper_in(verdicts: Verdicts) -> list[int]:
    """The grids that were solved, and have no solution or several."""
    return sorted(index for status in IMPROPER for index in where(verdicts.codes, CODES[status]))


class Disguises(Rearranged):
    has_answers_among_own = True

    def lines(self) -> str:
        if not self.batch.has_answers:
            return super().lines()
        pairs = zip(super().lines().split(), self.answers(), strict=True)
        return "".join([f"{puzzle},{answer}\n" if answer else f"{puzzle}\n" for puzzle, answer in pairs])

    def own_columns(self) -> list[Column]:
        return self.answer_columns()


def shuffle(batch: Batch, shuffler: Shuffler, copies: int = 1, plan: Plan | None = None) -> Iterator[Disguises]:
    """A batch that has the user's own rows needs a plan for them."""
    import numpy as np

    for start in range(0, copies * len(batch), MOST_AT_ONCE):
        serials = range(start, min(start + MOST_AT_ONCE, copies * len(batch)))
        part = batch.pick(serials if copies == 1 else [serial // copies for serial in serials])
        symmetries = shuffler.draw(len(part))
        _move_answers_and_cargo(part, symmetries, plan)
        part.puzzles = symmetries.move_all(np.frombuffer(part.puzzles, np.uint8).reshape(-1, 81)).tobytes()
        yield Disguises(part, part.puzzles)
