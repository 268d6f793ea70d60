"""A command's answer for a batch of records, in the forms that the output formats need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import Any, NamedTuple

from sudoku.batch import NO_GRID, Batch
from sudoku.engine.solving.solve import Verdicts, where
from sudoku.grid import BLOCK_TO_DOTS, CELL_NAMES, LINE, Cells, cells_to_string
from sudoku.pencilled import Pencilled
from sudoku.result import CODES, DETAILS, NOT_SHOWN_PROPER, PLAIN_NOTES, STATUSES, Result, Status
from sudoku.variants.rule import Rule

BAD = (Status.MALFORMED, Status.UNDECIDED, Status.CONFLICT, Status.UNSOLVABLE, Status.WRONG)
# The first that a run has met gives its exit code.
EXIT_CODES = {
    Status.MALFORMED: 2,
    Status.UNDECIDED: 2,
    Status.CONFLICT: 1,
    Status.UNSOLVABLE: 1,
    Status.WRONG: 1,
    Status.MULTIPLE: 3,
}


class Kind(Enum):
    INTEGER = auto()
    DECIMAL = auto()
    BOOLEAN = auto()
    GRID = auto()  # text that no format needs to escape, such as a grid with its rules
    TEXT = auto()
    NAMES = auto()  # of cells, with a space between them. JSON has them as a list.
    PLACE = auto()
    NESTED = auto()  # anything that JSON can hold
    ENCODED = auto()  # the same, as its JSON text
    CARGO = auto()  # one of the input's own columns


class Column(NamedTuple):
    name: str
    kind: Kind
    values: Any  # a sequence, with None where a record has no value
    optional: bool = False  # JSON leaves out the key where there is no value
    is_new: bool = True  # whether it says anything that a kept row does not


class Place(dict[str, object]):
    """A record's `file` and `line`."""

    def __str__(self) -> str:
        return f"{self['file'] or '<stdin>'}:{self['line']}"


class Drawing(NamedTuple):
    givens: Cells
    shown: Cells
    marked: Sequence[str] = ()
    title: str = ""
    rules: tuple[Rule, ...] = ()
    pencilled: Pencilled | None = None


def grid_column(name: str, lines: bytes | bytearray, optional: bool = False) -> Column:
    """From grids that take a LINE each, all zero where there is none."""
    return Column(name, Kind.GRID, _texts_of_lines(lines, missing=where(lines[81::LINE], 0)), optional)


def _texts_of_lines(lines: bytes | bytearray, missing: Iterable[int]) -> list[str | None]:
    """Splitting at line ends is about twice as quick as taking slices."""
    text = bytearray(lines.translate(BLOCK_TO_DOTS))
    text[81::LINE] = b"\n" * (len(text) // LINE)
    texts: list[str | None] = [*text.decode("latin-1").split("\n")[:-1]]
    for index in missing:
        texts[index] = None
    return texts


def dot_notation(grids: bytes | bytearray) -> list[str]:
    text = grids.translate(BLOCK_TO_DOTS).decode("latin-1")
    return [text[start : start + 81] for start in range(0, len(text), 81)]


class Report:
    """Most records share a plain verdict, and cost one byte here. The others have a Result of their own."""

    line_has_reason = False  # whether the `line` format says what is wrong
    judges = True  # whether its statuses and messages say more than that a record was read
    has_answers_among_own = False  # whether `own_columns` places the answers that are passed on
    exit_codes = EXIT_CODES

    def __init__(self, batch: Batch, verdicts: Verdicts) -> None:
        self.batch, self.verdicts = batch, verdicts
        self.codes = bytearray(verdicts.codes)
        self.results: dict[int, Result] = dict(verdicts.variant_results)
        self.figures: Counter[str] = Counter()  # for the summary
        self.is_listed = False  # whether a terminal has been shown each record's place and reasons
        self.left_out = 0  # records that were read and dropped, which the summary counts too

    def __len__(self) -> int:
        return len(self.codes)

    def set_result(self, index: int, result: Result) -> None:
        self.results[index], self.codes[index] = result, CODES[result.status]

    def result(self, index: int) -> Result:
        if index in self.results:
            return self.results[index]
        if index in self.batch.faults:
            return Result(Status.MALFORMED, (str(self.batch.faults[index]),), slips=self.batch.faults[index].slips)
        return self.verdicts.result(index, self.batch.puzzle(index))

    def having(self, status: Status) -> Iterator[int]:
        return where(self.codes, CODES[status])

    def tally(self) -> Counter[Status]:
        counts = Counter({status: self.codes.count(code) for status, code in CODES.items()})
        return counts + Counter({Status.READ: self.left_out})

    def problems(self, most: int) -> list[int]:
        """The first few bad records of each status, and those with words to show, if they have yet to be named."""
        if self.is_listed:
            return []
        bad = (index for status in BAD if status in self.exit_codes for index in islice(self.having(status), most))
        worded = (index for index, blurb in self.batch.blurbs.items() if blurb.words)
        return sorted({*bad, *(index for index in worded if STATUSES[self.codes[index]] in NOT_SHOWN_PROPER)})

    def statuses(self) -> list[str]:
        return list(map([status.value for status in STATUSES].__getitem__, self.codes))

    def messages(self) -> list[str]:
        messages = list(map(["".join(PLAIN_NOTES[status]) for status in STATUSES].__getitem__, self.codes))
        for index in (*self.results, *self.batch.blurbs, *self.having(Status.CONFLICT)):
            messages[index] = self.result(index).message
        for index, fault in self.batch.faults.items():
            messages[index] = fault
        return messages

    def lines(self) -> str | bytearray:
        """The `line` format."""
        return "".join([f"{status} - {text}\n" for status, text in zip(self.statuses(), self.messages(), strict=True)])

    def own_columns(self) -> list[Column]:
        """What this command adds to the tabular formats and to JSON."""
        return []

    def json_columns(self) -> list[Column]:
        """What it adds to JSON alone."""
        return []

    def drawings(self, index: int) -> list[Drawing]:
        """The `grid` format, but for its caption."""
        result = self.result(index)
        if result.puzzle is None:
            return []
        return [Drawing(result.puzzle.givens, result.puzzle.givens, result.marked, rules=result.puzzle.rules)]

    def caption(self, index: int) -> str:
        result = self.result(index)
        place = f" (line {self.batch.lines[index]})" if result.status is Status.MALFORMED else ""
        return f"{result.status}{place}: " + "\n  ".join(result.reasons)

    def puzzles(self) -> list[str | None]:
        """The `puzzle` of each record, which is what the next command reads. A command that makes grids gives those."""
        puzzles: list[str | None] = [*dot_notation(self.batch.puzzles)]
        for index in self.batch.faults:
            puzzles[index] = None
        for index, variant in self.batch.variants.items():
            puzzles[index] = variant.followed_by_rules(cells_to_string(variant.givens))
        return puzzles

    def answers(self) -> list[str | None]:
        """The input's answer to each puzzle, where it has one that is a grid."""
        lines = self.batch.answer_lines()
        return _texts_of_lines(lines, missing=where(lines[::LINE], NO_GRID[0]))

    def answer_columns(self) -> list[Column]:
        """The input's answers, which go with their puzzles. Those of several columns go as they are."""
        cargo, columns = self.batch.cargo, []
        rivals = cargo.rival_answers()
        for name in cargo.answer_names:
            if name in rivals:
                columns.append(Column(name, Kind.CARGO, cargo.column(rivals[name], len(self))))
            else:
                columns.append(Column(name, Kind.GRID, self.answers() if name == "answer" else [None] * len(self)))
        return columns

    def columns(self, as_json: bool = False) -> list[Column]:
        batch, puzzles = self.batch, self.puzzles()
        header = batch.cargo.header if batch.cargo.has_rows else None
        if not as_json:  # a table has no column for marks, which most inputs lack
            for index, puzzle in batch.extended.items():
                puzzles[index] = puzzle.as_text()
        columns = [
            Column("line", Kind.INTEGER, batch.lines, is_new=False),
            Column("puzzle", Kind.GRID, puzzles, is_new=batch.has_added_rules or not (header and header.has_puzzle)),
            Column("status", Kind.TEXT, self.statuses(), is_new=self.judges),
            *self.own_columns(),
            Column("message", Kind.TEXT, self.messages(), is_new=self.judges),
            Column("file", Kind.TEXT, [batch.file] * len(batch), optional=True, is_new=False),
        ]
        answers = [] if self.has_answers_among_own else self.answer_columns()
        if not as_json:
            return columns + answers
        further = {column.name: column for column in (*self._details(), *self.transcript_columns())}
        return [*columns, *self.json_columns(), *further.values(), *answers]

    def transcript_columns(self) -> list[Column]:
        """How a picture was read."""
        if not self.batch.transcripts:
            return []
        entries: list[str | None] = [None] * len(self.batch)
        unsure = [""] * len(self.batch)
        for index, transcript in self.batch.transcripts.items():
            if transcript.puzzle.is_game:
                entries[index] = cells_to_string(transcript.puzzle.entries)
            unsure[index] = " ".join(CELL_NAMES[cell] for cell in transcript.unsure)
        return [Column("entries", Kind.GRID, entries), Column("unsure", Kind.NAMES, unsure)]

    def _details(self) -> list[Column]:
        details: dict[str, list[object]] = {}
        with_slips = [index for index, fault in self.batch.faults.items() if fault.slips]
        for index in {*self.results, *with_slips, *self.batch.extended, *self.having(Status.CONFLICT)}:
            for name, value in self.result(index).details().items():
                if name not in details:
                    details[name] = [None] * len(self)
                details[name][index] = value
        return [Column(name, Kind.NESTED, details[name], optional=True) for name in DETAILS if name in details]

    def solution_column(self, name: str = "solution", which: int = 0) -> Column:
        size = LINE * len(self)
        return grid_column(name, self.verdicts.lines[size * which : size * (which + 1)], optional=which > 0)
