"""Records, and the batch that holds many of them as columns."""

import time
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from sudoku.cargo import Cargo, Header
from sudoku.grid import LINE, Cells, PuzzleError
from sudoku.marks import Marks, Position
from sudoku.rules import ALL_DIGITS

PATIENCE = 0.2  # seconds that a part of a batch should take
NO_GRID = b"\xff" * 81  # stands in a column of grids where a record has none


class InputError(PuzzleError):
    """A whole input that cannot be read, or that is past a limit."""


class Fault(str):
    """Why some text that should be a grid is not one."""


# A grid as it was read.
Reading: TypeAlias = Cells | Marks | Fault
MISSING = Fault("it is missing")


class Sighting(NamedTuple):
    """How a grid in a picture was read, even if that was not safe."""

    givens: Cells
    entries: Cells
    unsure: tuple[str, ...]


class Record(NamedTuple):
    line: int
    puzzle: Reading
    answer: Reading | None = None
    fields: Mapping[str, object] | None = None  # the input's own values, if they are to be kept
    header: Header | None = None  # of those
    givens: Cells | None = None  # where `puzzle` is a game under way, and says which of its digits were given
    sighting: Sighting | None = None


class Batch:
    """Consecutive records of one input. A plain puzzle costs 81 bytes and no Python object."""

    # What only some records have is kept in dicts, by the record's index. Slicing and joining handle each alike.
    SIDE_TABLES = ("marks", "faults", "odd_answers", "givens", "sightings")

    def __init__(self, file: str | None = None, sheet: str | None = None) -> None:
        self.file, self.sheet = file, sheet
        self.puzzles: bytes | bytearray = bytearray()
        self.answers = bytearray()  # a LINE each, up to the last record that has one
        self.marks: dict[int, Marks] = {}
        self.faults: dict[int, Fault] = {}
        self.odd_answers: dict[int, Marks | Fault] = {}
        self.givens: dict[int, Cells] = {}
        self.sightings: dict[int, Sighting] = {}
        self.attempts = False  # whether the answers are a player's entries, which may be unfinished
        self.cargo = Cargo()
        self._runs: list[Sequence[int]] = []  # of line numbers

    def __len__(self) -> int:
        return len(self.puzzles) // 81

    def __iter__(self) -> Iterator[Record]:
        return map(self.record, range(len(self)))

    @cached_property
    def lines(self) -> list[int]:
        """Where each record starts. Ask only once the batch is complete."""
        return list(chain.from_iterable(self._runs))

    @property
    def has_answers(self) -> bool:
        return bool(self.odd_answers) or self.answers[::LINE].strip(NO_GRID[:1]) != b""

    def cells(self, index: int) -> Cells:
        return bytes(self.puzzles[81 * index : 81 * index + 81])

    def position(self, index: int) -> Position:
        return self.marks.get(index) or self.cells(index)

    def answer(self, index: int) -> Reading | None:
        cells = bytes(self.answers[LINE * index : LINE * index + 81])
        return self.odd_answers.get(index) or (None if cells in (b"", NO_GRID) else cells)

    def record(self, index: int) -> Record:
        puzzle = self.faults.get(index) or self.position(index)
        return Record(
            self.lines[index],
            puzzle,
            self.answer(index),
            self.cargo.row(index) or None,
            self.cargo.header,
            self.givens.get(index),
            self.sightings.get(index),
        )

    def masks(self) -> bytes:
        """The starting masks of every record, 81 16-bit ints each, or nothing if no record has marks."""
        if not self.marks:
            return b""
        masks = array("H", [ALL_DIGITS]) * (81 * len(self))
        for index, marks in self.marks.items():
            masks[81 * index : 81 * index + 81] = array("H", marks.masks)
        return masks.tobytes()

    def add(self, record: Record) -> None:
        index, puzzle = len(self), record.puzzle
        if record.fields:
            self.cargo.add(index, {name: [value] for name, value in record.fields.items()})
        if isinstance(puzzle, Fault):
            self.faults[index] = puzzle
            puzzle = NO_GRID
        elif isinstance(puzzle, Marks):
            self.marks[index] = puzzle
            puzzle = puzzle.cells
        if record.givens:
            self.givens[index] = record.givens
        if record.sighting:
            self.sightings[index] = record.sighting
        self.puzzles += puzzle
        self._runs.append(range(record.line, record.line + 1))
        if record.answer is not None:
            self.answer_last(record.answer)

    def answer_last(self, answer: Reading) -> None:
        """Give the last record its answer."""
        index = len(self) - 1
        if not isinstance(answer, bytes):
            self.odd_answers[index] = answer
            answer = NO_GRID
        del self.answers[LINE * index :]
        self._add_answers(index, answer + b"\n")

    def add_run(self, line: int, puzzles: bytes | memoryview, answers: bytes | memoryview = b"", step: int = 1) -> None:
        """Add plain puzzles that start every `step` lines from `line` on, with a LINE of answer each or none at all."""
        if answers:
            self._add_answers(len(self), answers)
        self.puzzles += puzzles
        self._runs.append(range(line, line + len(puzzles) // 81 * step, step))

    def drop_answers(self) -> None:
        self.answers, self.odd_answers = bytearray(), {}

    def take_answers(self, start: int, other: "Batch") -> None:
        """Give the records from `start` on the grids of another batch: its answers, or else its puzzles."""
        grids = b"\n".join([*(other.puzzles[i : i + 81] for i in range(0, len(other.puzzles), 81)), b""])
        odd = other.marks | other.faults
        if other.has_answers:
            answers = [other.answer(index) or odd.get(index) or other.cells(index) for index in range(len(other))]
            grids = b"".join((answer if isinstance(answer, bytes) else NO_GRID) + b"\n" for answer in answers)
            odd = {index: answer for index, answer in enumerate(answers) if not isinstance(answer, bytes)}
        self._add_answers(start, grids)
        self.odd_answers |= {start + index: answer for index, answer in odd.items()}

    def start_with(self, puzzles: bytes) -> None:
        """Make these the puzzles of an empty batch, with no copy."""
        self.puzzles, self._runs = puzzles, [range(1, 1 + len(puzzles) // 81)]

    def pick(self, indexes: Sequence[int]) -> "Batch":
        """A batch of these records."""
        picked = Batch(self.file, self.sheet)
        if isinstance(indexes, range):
            picked.puzzles = self.puzzles[81 * indexes.start : 81 * indexes.stop]
            picked.answers = self.answers[LINE * indexes.start : LINE * indexes.stop]
            picked._runs = [self.lines[indexes.start : indexes.stop]]
        else:
            answers = self.answers and self.answers + (NO_GRID + b"\n") * (len(self) - len(self.answers) // LINE)
            picked.puzzles = bytearray().join([self.puzzles[81 * i : 81 * i + 81] for i in indexes])
            picked.answers = bytearray().join([answers[LINE * i : LINE * i + LINE] for i in indexes if answers])
            picked._runs = [[self.lines[i] for i in indexes]]
        picked.cargo, picked.attempts = self.cargo.pick(indexes), self.attempts
        for mine, theirs in zip(self._side_tables(), picked._side_tables(), strict=True):
            if mine:
                theirs.update((new, mine[old]) for new, old in enumerate(indexes) if old in mine)
        return picked

    def in_parts(self) -> Iterator["Batch"]:
        """Parts, each sized by how long the one before was worked on, so that slow work shows as it goes."""
        start, size = 0, 4
        while start < len(self):
            began = time.perf_counter()
            yield self.pick(range(start, min(start + size, len(self))))
            start += size
            size = 4 * size if time.perf_counter() - began < PATIENCE else max(4, size // 2)

    def extend(self, other: "Batch") -> None:
        """Add the records of another batch, without their cargo."""
        start = len(self)
        if other.answers:
            self._add_answers(start, other.answers)
        self.puzzles += other.puzzles
        self._runs += other._runs
        self.attempts |= other.attempts
        for mine, theirs in zip(self._side_tables(), other._side_tables(), strict=True):
            mine.update((start + index, value) for index, value in theirs.items())

    def refuse_marks(self, command: str) -> None:
        """Make each record with pencil marks malformed, since its digits alone are another puzzle."""
        if self.marks:
            self.puzzles, self.faults = bytearray(self.puzzles), dict(self.faults)  # a shallow copy may share them
            for index in self.marks:
                self.faults[index] = Fault(f"{command} cannot use pencil marks; give the digits alone")
                self.puzzles[81 * index : 81 * index + 81] = NO_GRID
            self.marks = {}

    def _side_tables(self) -> list[dict[int, Any]]:
        return [getattr(self, name) for name in self.SIDE_TABLES]

    def _add_answers(self, index: int, answers: bytes | bytearray | memoryview) -> None:
        self.answers += (NO_GRID + b"\n") * (index - len(self.answers) // LINE)
        self.answers += answers


def batch_of(*records: Record, file: str | None = None) -> Batch:
    batch = Batch(file)
    for record in records:
        batch.add(record)
    return batch
