"""Records, and the batch that holds many of them as columns."""

import copy
import time
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from sudoku.cargo import Cargo, Header
from sudoku.grid import LINE, Cells
from sudoku.masks import ALL_DIGITS
from sudoku.puzzle import Puzzle
from sudoku.result import Slip
from sudoku.variants.rule import NO_BLURB, Blurb

PATIENCE = 0.2  # seconds that a part of a batch should take
NO_GRID = b"\xff" * 81  # stands in a column of grids where a record has none


class Fault(str):
    """Why some text that should be a grid is not one."""

    miscounted_text: str = ""  # the text, if it was just one character too short or too long
    as_typed: Puzzle | None = None  # if all was read, but its map of cages cannot be right
    slips: tuple[Slip, ...] | None = None  # that would explain such a map, once they have been sought


# What a parser makes of a grid.
Reading: TypeAlias = Puzzle | Fault
MISSING = Fault("it is missing")


class Transcript(NamedTuple):
    """What was read of a grid in a picture, even if that was not safe, and which of its cells are in doubt."""

    puzzle: Puzzle
    unsure: tuple[int, ...] = ()  # every cell that was hard to read, whether or not that matters
    unread_givens: tuple[int, ...] = ()  # the puzzle is not known until a person has checked these
    unread_entries: tuple[int, ...] = ()  # and the player's work cannot be judged until these are checked


class Record(NamedTuple):
    line: int
    puzzle: Reading
    answer: Reading | None = None
    fields: Mapping[str, object] | None = None  # the input's own values
    header: Header | None = None  # of those
    transcript: Transcript | None = None


class Batch:
    """Consecutive records of one input. A plain puzzle costs 81 bytes and no Python object."""

    # What only some records have is kept in dicts, by the record's index. Slicing and joining handle each alike.
    SIDE_TABLES = ("extended", "faults", "odd_answers", "transcripts", "blurbs")

    def __init__(self, file: str | None = None, sheet: str | None = None) -> None:
        self.file, self.sheet = file, sheet
        self.puzzles: bytes | bytearray = bytearray()  # the givens, 81 bytes each
        self.answers = bytearray()  # a LINE each, up to the last record that has one
        self.extended: dict[int, Puzzle] = {}  # the puzzles that have entries, marks or rules too
        self.faults: dict[int, Fault] = {}
        self.odd_answers: dict[int, Reading] = {}  # those that are not just 81 cells
        self.transcripts: dict[int, Transcript] = {}
        self.blurbs: dict[int, Blurb] = {}  # of the puzzles that came with one, plain or not
        self.has_added_rules = False  # whether the user named rules that the input does not hold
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

    @property
    def variants(self) -> dict[int, Puzzle]:
        return {index: puzzle for index, puzzle in self.extended.items() if puzzle.rules}

    def place(self, index: int, name: str) -> str:
        """Where a record starts, in an input of this name."""
        sheet = "" if self.sheet is None else f"[{self.sheet}]"
        return f"{name}{sheet}:{self.lines[index]}"

    def givens(self, index: int) -> Cells:
        return self.puzzle(index).givens

    def puzzle(self, index: int) -> Puzzle:
        """Of a record that is not malformed."""
        puzzle = self.extended.get(index) or Puzzle(bytes(self.puzzles[81 * index : 81 * index + 81]))
        return puzzle._replace(blurb=self.blurbs[index]) if index in self.blurbs else puzzle

    def reading(self, index: int) -> Reading:
        return self.faults.get(index) or self.puzzle(index)

    def answer(self, index: int) -> Reading | None:
        cells = self.answer_cells(index)
        return self.odd_answers.get(index) or (None if cells in (b"", NO_GRID) else Puzzle(cells))

    def answer_cells(self, index: int) -> Cells:
        """Of a record whose answer is plain."""
        return bytes(self.answers[LINE * index : LINE * index + 81])

    def answer_lines(self) -> bytearray:
        """A LINE for every record: the digits of its answer, or NO_GRID if it has none that can be read."""
        lines = self.answers + (NO_GRID + b"\n") * (len(self) - len(self.answers) // LINE)
        for index, answer in self.odd_answers.items():
            if isinstance(answer, Puzzle):
                lines[LINE * index : LINE * index + 81] = answer.cells
        return lines

    def record(self, index: int) -> Record:
        fields, transcript = self.cargo.row(index) or None, self.transcripts.get(index)
        return Record(self.lines[index], self.reading(index), self.answer(index), fields, self.cargo.header, transcript)

    def packed_marks(self) -> bytes:
        """What the marks of every record allow, 81 16-bit ints each, or nothing if no puzzle was set with marks."""
        marked = {index: puzzle for index, puzzle in self.extended.items() if puzzle.posed.has_marks}
        if not marked:
            return b""
        masks = array("H", [ALL_DIGITS]) * (81 * len(self))
        for index, puzzle in marked.items():
            masks[81 * index : 81 * index + 81] = array("H", puzzle.masks)
        return masks.tobytes()

    def add(self, record: Record) -> None:
        index = len(self)
        if record.fields:
            self.cargo.add(index, {name: [value] for name, value in record.fields.items()})
        if record.transcript:
            self.transcripts[index] = record.transcript
        self.puzzles += self._set_aside(index, record.puzzle)
        self._runs.append(range(record.line, record.line + 1))
        if record.answer is not None:
            self.set_answer(index, record.answer)

    def set_answer(self, index: int, answer: Reading) -> None:
        if isinstance(answer, Puzzle) and answer.rules:
            answer = answer._replace(rules=())  # it is judged by its puzzle's rules
        if isinstance(answer, Puzzle) and answer.is_plain:
            cells = answer.givens
        else:
            self.odd_answers[index], cells = answer, NO_GRID
        self._pad_answers(index)
        self.answers[LINE * index : LINE * (index + 1)] = cells + b"\n"

    def add_run(self, line: int, puzzles: bytes | memoryview, answers: bytes | memoryview = b"") -> None:
        """Add plain puzzles, one on each line from `line` on, with a LINE of answer each or none at all."""
        self.add_run_at(range(line, line + len(puzzles) // 81), puzzles, answers)

    def add_run_at(self, lines: Sequence[int], puzzles: bytes | memoryview, answers: bytes | memoryview) -> None:
        """The same for puzzles that start on these lines."""
        if answers:
            self._pad_answers(len(self))
            self.answers += answers
        self.puzzles += puzzles
        self._runs.append(lines)

    def drop_answers(self) -> None:
        self.answers, self.odd_answers = bytearray(), {}

    def take_answers(self, start: int, other: "Batch") -> None:
        """Give the records from `start` on the grids of another batch: its answers, or else its puzzles."""
        self._pad_answers(start)
        self.answers += b"\n".join([*(other.puzzles[i : i + 81] for i in range(0, len(other.puzzles), 81)), b""])
        unusual = range(len(other)) if other.has_answers else [*other.extended, *other.faults]
        for index in unusual:
            self.set_answer(start + index, other.answer(index) or other.reading(index))

    def start_with(self, puzzles: bytes) -> None:
        """Make these the puzzles of an empty batch, with no copy."""
        self.puzzles, self._runs = puzzles, [range(1, 1 + len(puzzles) // 81)]

    def replacing(self, readings: Mapping[int, Reading]) -> "Batch":
        """A copy in which some records have other puzzles."""
        changed = copy.copy(self)
        changed.puzzles = puzzles = bytearray(self.puzzles)
        changed.extended = {index: puzzle for index, puzzle in self.extended.items() if index not in readings}
        changed.blurbs = dict(self.blurbs)
        changed.faults = {index: fault for index, fault in self.faults.items() if index not in readings}
        for index, reading in readings.items():
            puzzles[81 * index : 81 * index + 81] = changed._set_aside(index, reading)
        return changed

    def pick(self, indexes: Sequence[int]) -> "Batch":
        """A batch of these records."""
        picked = Batch(self.file, self.sheet)
        if isinstance(indexes, range):
            picked.puzzles = self.puzzles[81 * indexes.start : 81 * indexes.stop]
            picked.answers = self.answers[LINE * indexes.start : LINE * indexes.stop]
            picked._runs = [self.lines[indexes.start : indexes.stop]]
        else:
            picked.puzzles = bytearray().join([self.puzzles[81 * i : 81 * i + 81] for i in indexes])
            picked._runs = [[self.lines[i] for i in indexes]]
            if self.answers:
                answers = self.answers + (NO_GRID + b"\n") * (len(self) - len(self.answers) // LINE)
                picked.answers = bytearray().join([answers[LINE * i : LINE * i + LINE] for i in indexes])
        picked.cargo, picked.has_added_rules = self.cargo.pick(indexes), self.has_added_rules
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
            self._pad_answers(start)
            self.answers += other.answers
        self.puzzles += other.puzzles
        self._runs += other._runs
        for mine, theirs in zip(self._side_tables(), other._side_tables(), strict=True):
            mine.update((start + index, value) for index, value in theirs.items())

    def _set_aside(self, index: int, reading: Reading) -> Cells:
        """Put whatever 81 bytes cannot hold into a side table, and return those bytes.

        A variant's are NO_GRID, so that code which forgets its rules sees no grid, and not another puzzle.
        """
        if isinstance(reading, Fault):
            self.faults[index] = reading
            return NO_GRID
        if reading.blurb is not NO_BLURB:
            self.blurbs[index] = reading.blurb
        if not reading.is_plain:
            self.extended[index] = reading
        return NO_GRID if reading.rules else reading.givens

    def _side_tables(self) -> list[dict[int, Any]]:
        return [getattr(self, name) for name in self.SIDE_TABLES]

    def _pad_answers(self, size: int) -> None:
        """Make the column of answers as long as so many records, if it is shorter."""
        self.answers += (NO_GRID + b"\n") * (size - len(self.answers) // LINE)


def batch_of(*records: Record, file: str | None = None) -> Batch:
    batch = Batch(file)
    for record in records:
        batch.add(record)
    return batch
