"""Data sets with a header, and the names that mark a column or key as puzzle or answer."""

import csv
import re
from collections import defaultdict

from sudoku.reading.lines import NOTHING, grids_in, is_filled, odd_value, pair_up, read_cells
from sudoku.reading.records import Fault, Reading, Record

# The surest name first, each without a plural `s`.
PUZZLE_NAMES = ["puzzle", "quiz", "quizze", "question", "problem", "mission", "given", "unsolved", "input"]
PUZZLE_NAMES += ["sudoku", "board", "grid"]
ANSWER_NAMES = ["solution", "answer", "solved", "output", "target"]
LONGEST_FIELD = 4096  # with line breaks in it
NOT_GRIDS = {"id", "count", "number", "name", "time", "num", "no", "other"}  # as in `puzzle_id`


def _rank(name: str, wanted: list[str]) -> tuple[int, int] | None:
    """How well a name fits, lowest best: `Puzzles` before `puzzle_string`, and that before `grid`."""
    words = [word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)]
    if NOT_GRIDS.intersection(words):
        return None
    return min(((wanted.index(word), len(words)) for word in words if word in wanted), default=None)


def is_answer(name: str) -> bool:
    return re.search(r"solution|answer|(?<!un)solved|^output|^target", name.lower()) is not None


def puzzle_rank(name: str) -> tuple[int, int] | None:
    return None if is_answer(name) else _rank(name, PUZZLE_NAMES)


def find_names(names: list[str]) -> tuple[int | None, int | None]:
    """Which of these names stand for the puzzle and for its answer."""
    puzzles = [(rank, index) for index, name in enumerate(names) if (rank := puzzle_rank(name))]
    answers = [(rank, index) for index, name in enumerate(names) if (rank := _rank(name, ANSWER_NAMES))]
    return min(puzzles)[1] if puzzles else None, min(answers)[1] if answers else None


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    if '"' not in text:
        return text.split(delimiter)
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a field too long for a grid
        return text.split(delimiter)


class Table:
    """The columns that a header names."""

    def __init__(self, text: str) -> None:
        self.delimiter = max("\t,;|", key=text.count) if re.search(r"[\t,;|]", text) else " "
        self.names = [name.strip() for name in _split(text, self.delimiter)]
        self.puzzle, self.answer = find_names(self.names)
        # A column for each cell: 81 names that differ only in their numbers, such as r1c1 to r9c9.
        alike = defaultdict(list)
        for index, name in enumerate(self.names):
            alike[re.sub(r"\d+", "#", name)].append(index)
        runs = sorted((is_answer(shape), found) for shape, found in alike.items() if "#" in shape)
        self.cell_columns = [
            sorted(found, key=lambda index: [int(number) for number in re.findall(r"\d{1,9}", self.names[index])])
            for _, found in runs
            if len(found) == len({self.names[index] for index in found}) == 81
        ]
        self.proven = False  # a title such as "Sudoku, easy" is no header, until a row fits it
        self.unfinished: tuple[int, str] | None = None  # a row with a line break inside quotes

    @property
    def is_header(self) -> bool:
        named = (self.puzzle is not None) + (self.answer is not None)
        return bool(self.cell_columns) or named >= (2 if self.delimiter == " " else 1)

    def read(self, line: int, text: str) -> list[Record] | None:
        """The records of a row, or None for a line that is not one of this table's."""
        ends_quote = text.count('"') % 2
        if not self.unfinished:
            if ends_quote and f'{self.delimiter}"' in self.delimiter + text and self.delimiter in text:
                self.unfinished = line, text
                return []
            return self._read_row(line, text)
        start, held = self.unfinished
        if not ends_quote and (grids_in(text) or len(held) > LONGEST_FIELD):
            return self.end() + (self._read_row(line, text) or [])  # the quote was a stray
        self.unfinished = start, f"{held}\n{text}"
        return self.end() if ends_quote else []

    def end(self) -> list[Record]:
        row, self.unfinished = self.unfinished, None
        return (row and self._read_row(*row)) or []

    def _read_row(self, line: int, text: str) -> list[Record] | None:
        fields = [field.strip() for field in _split(text, self.delimiter)]
        if not any(fields):
            return [] if self.proven else None
        if fields == self.names:
            return []
        fits = len(fields) == len(self.names)
        if self.cell_columns:
            return self._read_cell_columns(line, fields) if len(fields) > 40 else None

        puzzles = grids_in(fields[self.puzzle]) if self.puzzle is not None and self.puzzle < len(fields) else []
        if not puzzles:
            unnamed = [field for field, name in zip(fields, self.names, strict=False) if not is_answer(name)]
            puzzles = grids_in("\t".join(unnamed)) if fits else []
        if not fits and (not puzzles or len(fields) == 1):
            return self._read_ragged(line, text)
        if not puzzles and not grids_in(text) and (not self.proven or Table(text).is_header):
            return None
        self.proven |= fits
        answer = fields[self.answer] if self.answer is not None and self.answer < len(fields) else ""
        if self.puzzle is None:
            # With only an answer column, filled grids are all that there is to judge.
            puzzles = puzzles or grids_in(answer)
        if not puzzles:
            return [Record(line, _grid(fields[self.puzzle or 0]))]
        if self.puzzle is None and not answer:
            return pair_up(line, puzzles)
        return [
            Record(line, puzzle, _grid(answer) if grids_in(answer) or len(answer) > 8 else None) for puzzle in puzzles
        ]

    def _read_ragged(self, line: int, text: str) -> list[Record] | None:
        records = pair_up(line, grids_in(text))
        if self.proven and self.answer is not None and any(is_filled(record.puzzle) for record in records):
            return [Record(line, Fault(f"expected {len(self.names)} columns, and found only a solution"))]
        return records or None

    def _read_cell_columns(self, line: int, fields: list[str]) -> list[Record]:
        if len(fields) < len(self.names) or any(fields[len(self.names) :]):
            return [Record(line, Fault(f"expected {len(self.names)} columns, found {len(fields)}"))]
        self.proven = True
        grids = [read_values([fields[index] for index in columns]) for columns in self.cell_columns[:2]]
        return [Record(line, *grids)]


def read_values(values: list[str]) -> Reading:
    """Read 81 separate values, as a program writes them: `5`, `5.0`, or nothing for a blank."""
    cells = [value if len(value) == 1 else re.sub(r"(?<=\d)\.0*$", "", value) for value in values]
    cells = ["." if cell.lower() in NOTHING else cell for cell in cells]
    if odd := next((cell for cell in cells if len(cell) != 1), None):
        return odd_value(odd)
    return read_cells("".join(cells))


def _grid(field: str) -> Reading:
    if not field:
        return Fault("the puzzle column is empty")
    return next(iter(grids_in(field)), None) or read_cells(field)
