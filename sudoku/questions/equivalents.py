"""`canonical`, `dedupe` and `shuffle`, which rearrange grids and do not solve them."""

from collections.abc import Iterator

from sudoku.batch import NO_GRID, Batch
from sudoku.engine.equivalence import NEW, Seen, Shuffler, canonical_forms
from sudoku.engine.solve import unjudged
from sudoku.grid import LINE
from sudoku.report import Column, Drawing, Kind, Place, Report, dot_notation
from sudoku.result import Status
from sudoku.words import printable

LINE_BITS = 40  # of a place, under the number of its input
MOST_AT_ONCE = 16_384  # shuffled copies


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
        return Report.puzzles(self) if self.batch.cargo.header else super().puzzles()

    def own_columns(self) -> list[Column]:
        return [Column("canonical", Kind.GRID, super().puzzles())]


def canonical(batch: Batch, jobs: int) -> Forms:
    return Forms(batch, canonical_forms(batch.puzzles, jobs))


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


class Deduplicator:
    """Remembers every puzzle that it is shown, so batches must come in order."""

    def __init__(self) -> None:
        self.seen = Seen()
        self.files: list[str | None] = []
        self.others = 0  # how many of those files were only to compare against

    def compare_against(self, batch: Batch, jobs: int) -> None:
        self.first_twins(batch, jobs)
        self.others = len(self.files)

    def dedupe(self, batch: Batch, jobs: int, *, lists_all: bool = False) -> Grids:
        """The records that are kept, or else all of them. A malformed one is kept, so that it is reported."""
        twins = self.first_twins(batch, jobs)
        if lists_all:
            report: Grids = Twins(batch, [None if twin == NEW else self._place(twin) for twin in twins])
        else:
            kept = [index for index, twin in enumerate(twins) if twin == NEW]
            firsts = batch.pick(kept) if len(kept) < len(batch) else batch
            report = Grids(firsts, firsts.puzzles)
            report.left_out = len(batch) - len(kept)
        report.figures["read"] = len(batch) - len(batch.faults)
        report.figures["duplicates"] = len(twins) - twins.count(NEW)
        if self.others:
            report.figures["leaks"] = sum(0 <= twin < self.others << LINE_BITS for twin in twins)
        return report

    def _place(self, twin: int) -> Place:
        return Place(file=self.files[twin >> LINE_BITS], line=twin % (1 << LINE_BITS))

    def first_twins(self, batch: Batch, jobs: int) -> list[int]:
        """For each record, NEW or the input and line of the first equivalent one."""
        if len(self.files) == self.others or self.files[-1] != batch.file:
            self.files.append(batch.file)
        source = len(self.files) - 1 << LINE_BITS
        return self.seen.add(canonical_forms(batch.puzzles, jobs), [source + line for line in batch.lines])


class Disguises(Rearranged):
    def answers(self) -> list[str | None]:
        lines = self.batch.answers
        texts = dot_notation(lines, LINE) + [""] * (len(self) - len(lines) // LINE)
        return [text if text[:1] not in ("", chr(NO_GRID[0])) else None for text in texts]

    def lines(self) -> str:
        pairs = zip(super().lines().split(), self.answers(), strict=True)
        return "".join([f"{puzzle},{answer}\n" if answer else f"{puzzle}\n" for puzzle, answer in pairs])

    def own_columns(self) -> list[Column]:
        return [Column("answer", Kind.GRID, self.answers(), optional=True, is_new=False)]


def shuffle(batch: Batch, shuffler: Shuffler, copies: int = 1) -> Iterator[Disguises]:
    import numpy as np

    from sudoku.questions.rewriting import rewrite_cargo

    for start in range(0, copies * len(batch), MOST_AT_ONCE):
        serials = range(start, min(start + MOST_AT_ONCE, copies * len(batch)))
        part = batch.pick(serials if copies == 1 else [serial // copies for serial in serials])
        answers = np.full((len(part), LINE), NO_GRID[0], np.uint8)
        answers.ravel()[: len(part.answers)] = np.frombuffer(part.answers, np.uint8)
        answers[list(part.faults)] = NO_GRID[0]
        symmetries = shuffler.draw(len(part))
        puzzles = symmetries.move_all(np.frombuffer(part.puzzles, np.uint8).reshape(-1, 81))
        answers[:, :81] = symmetries.move_all(answers)
        rewrite_cargo(part, symmetries.move)
        part.puzzles, part.answers = puzzles.tobytes(), bytearray(answers.tobytes())
        yield Disguises(part, part.puzzles)
