"""Which column of a data set holds the puzzles, and which their answers.

Contents decide: grids with blanks are puzzles, and grids that fill them in are
answers. Names only break ties. A tie that they cannot break is an error.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple, TypeAlias

from sudoku.batch import MISSING, Fault, InputError, Reading, Record
from sudoku.marks import Marks, cells_of
from sudoku.reading.intake import Intake
from sudoku.reading.line import is_full, is_sound
from sudoku.reading.names import SURE_NAMES, cell_columns, hints_at_answer, names_answer, names_puzzle, puzzle_rank
from sudoku.reading.values import grid_of, is_missing, required_grid
from sudoku.words import listed

Fields: TypeAlias = Mapping[str, object]

SAMPLE_ROWS = 200  # looked at, at most, to settle the roles
OWN_EXTRAS = ("other_solution", "marks", "canonical", "minimal")  # in our own output; neither puzzle nor answer


def fills_in(answer: Reading | None, puzzle: Reading | None) -> bool:
    """Whether one grid looks like work on the other: it has more digits, and keeps most of the givens."""
    if not isinstance(answer, bytes) or puzzle is None or isinstance(puzzle, Fault):
        return False
    cells = cells_of(puzzle)
    kept = sum(1 for given, entry in zip(cells, answer, strict=True) if given and given == entry)
    return answer.count(0) < cells.count(0) and 4 * kept >= 3 * (81 - cells.count(0)) > 0


def pair_up(line: int, grids: list[Reading]) -> list[Record]:
    """Make records of grids that stand together with no names. Of two, one may answer the other."""
    if len(grids) == 2:
        first, second = grids
        if (is_full(first) and not is_full(second)) or fills_in(first, second):
            return [Record(line, second, first)]
        if is_full(second) or fills_in(second, first) or isinstance(second, Fault):
            return [Record(line, first, second)]
    return [Record(line, grid) for grid in grids]


class Column:
    """What a sample of a column holds."""

    def __init__(self, name: str, values: list[object]) -> None:
        self.name = name
        self.grids = [None if name in OWN_EXTRAS else grid_of(value) for value in values]
        present = [value for value in values if not is_missing(value)]
        self.is_empty = not present
        self.full = sum(map(is_full, self.grids))
        self.open = sum(is_sound(grid) and not _is_mask(grid) for grid in self.grids) - self.full
        damaged = [value for value, grid in zip(values, self.grids, strict=True) if isinstance(grid, Fault)]
        self.is_damaged = 2 * sum(len(str(value)) > 19 or "E+" in str(value).upper() for value in damaged) > len(
            present
        )
        self.holds_grids = bool(self.full or self.open)
        self.holds_figures = bool(present) and all(_is_figure(value) for value in present)

    def fills_in(self, other: "Column") -> bool:
        pairs = [pair for pair in zip(self.grids, other.grids, strict=True) if all(map(is_sound, pair))]
        differing = [pair for pair in pairs if pair[0] != pair[1]]
        return 2 * sum(fills_in(*pair) for pair in differing) >= len(differing) > 0

    @property
    def claim(self) -> tuple[int, tuple[int, int]]:
        """Its claim to be the puzzle, lowest best."""
        is_answer, is_named = hints_at_answer(self.name), names_puzzle(self.name)
        claims = [
            self.open > self.full and not is_answer,
            self.open and not is_answer,
            is_named and (self.is_damaged or self.is_empty),
            self.open,
            self.is_damaged and not is_answer and not self.full,
            self.full and not is_answer,
            is_named,
            self.full or self.is_damaged,
            True,
        ]
        return [bool(claim) for claim in claims].index(True), puzzle_rank(self.name)

    def answers(self, puzzles: "Column") -> bool:
        if self.holds_grids:
            is_copy = self.grids == puzzles.grids
            return hints_at_answer(self.name) or (not is_copy and (self.full > 0 or self.fills_in(puzzles)))
        return self.is_damaged or (names_answer(self.name) and not self.holds_figures)


NO_CLAIM = 8  # the last of the claims


def _is_mask(grid: Reading | None) -> bool:
    """Whether it is ones and zeros that say which cells are given."""
    return isinstance(grid, bytes) and max(grid) == 1 and sum(grid) > 9


def _is_figure(value: object) -> bool:
    text = str(value).strip().lower()
    return text in ("true", "false", "yes", "no") or (len(text) < 16 and text.replace(".", "", 1).isdigit())


class Roles(NamedTuple):
    puzzle: str
    answer: str | None
    cell_columns: dict[str, list[str]]  # a name for each set of 81 columns
    is_watchful: bool = False  # whether the sample showed no answers, so that no later row may have one unchecked

    def record(self, line: int, fields: Fields, keep: bool) -> Record:
        values = _with_grids(fields, self.cell_columns)
        puzzle = required_grid(values.get(self.puzzle), "the puzzle")
        if isinstance(puzzle, bytes) and isinstance(marks := grid_of(values.get("marks")), Marks):
            puzzle = Marks(puzzle, marks.masks)
        answer = None
        if self.answer is not None:
            value = values.get(self.answer)
            answer = MISSING if is_missing(value) else required_grid(value, "it")
        for name, value in values.items() if self.is_watchful else ():
            is_other = name != self.puzzle and name not in OWN_EXTRAS
            if is_other and isinstance(value, str | list) and len(value) in (9, 81) and is_full(grid_of(value)):
                raise InputError(
                    f"column {name!r} holds an answer on line {line}, but none before; use --answer-column"
                )
        return Record(line, puzzle, answer, dict(fields) if keep else None)


def _with_grids(fields: Fields, cell_columns: dict[str, list[str]]) -> Fields:
    if not cell_columns:
        return fields
    lists = {name: [fields.get(cell) for cell in cells] for name, cells in cell_columns.items()}
    return {**fields, **{name: None if all(map(is_missing, cells)) else cells for name, cells in lists.items()}}


def choose_roles(names: list[str], sample: Iterable[Fields], intake: Intake) -> Roles | None:
    """Look at as few rows as will settle the roles, so that a pipe is answered promptly. None if there is no puzzle."""
    options = intake.options
    rows = list(islice(sample := iter(sample), 1))
    columns, cells = _columns_of(names, rows)
    if options.answers or options.keep or options.of_answers or options.puzzle_column or not _has_one_puzzle(columns):
        rows += islice(sample, SAMPLE_ROWS - 1)
        columns, cells = _columns_of(names, rows)
    if options.keep:  # a table's header is written before a later row could show these
        intake.batch.add_columns({name: [] for row in (names, *rows) for name in row})

    return _cast(columns, cells, intake)


def _cast(columns: list[Column], cells: dict[str, list[str]], intake: Intake) -> Roles | None:
    options = intake.options
    asked = _find(columns, options.puzzle_column, "--puzzle-column")
    answers = _find(columns, options.answer_column, "--answer-column")
    if not columns:
        return None
    if options.of_answers:
        found = (
            answers
            or _choose_answers(columns, Column("", [None] * len(columns[0].grids)))
            or _choose_puzzles(columns, intake)
        )
        return Roles(found.name, None, cells) if found else None
    puzzles = asked or _choose_puzzles([column for column in columns if column is not answers], intake)
    if puzzles is None:
        return None
    if not options.answers:
        return Roles(puzzles.name, None, cells)
    others = [column for column in columns if column is not puzzles]
    answers = answers or _choose_answers(others, puzzles)
    return Roles(puzzles.name, answers.name, cells) if answers else Roles(puzzles.name, None, cells, is_watchful=True)


def _columns_of(names: list[str], rows: list[Fields]) -> tuple[list[Column], dict[str, list[str]]]:
    """Each column, with every set of 81 that hold a cell each as one."""
    names = list({name: None for row in (names, *rows) for name in row})
    cells = cell_columns(names)
    single = set(names).difference(*cells.values())
    rows = [_with_grids(row, cells) for row in rows]
    names = [name for name in names if name in single] + list(cells)
    return [Column(name, [row.get(name) for row in rows]) for name in names], cells


def _has_one_puzzle(columns: list[Column]) -> bool:
    """Whether one row is enough: it has a single puzzle, and no gap where a likelier one could stand."""
    puzzles = [column.name for column in columns if column.open]
    if len(puzzles) != 1 or hints_at_answer(puzzles[0]):
        return False
    gaps = [column.name for column in columns if column.is_empty or column.is_damaged]
    return all(puzzle_rank(name) > puzzle_rank(puzzles[0]) for name in gaps)


def _find(columns: list[Column], name: str | None, option: str) -> Column | None:
    if name is None:
        return None
    exact = [column for column in columns if column.name == name]
    loose = [column for column in columns if name.lower() in column.name.strip().lower().split("..")]
    if found := exact or loose:
        return found[0]
    raise InputError(f"{option}: there is no column {name!r}; the columns are {_listed(columns[:20], 'and')}")


def _possible_puzzles(columns: list[Column]) -> list[Column]:
    candidates = [column for column in columns if column.claim[0] < NO_CLAIM]
    opened = [column for column in candidates if column.open][:16]
    worked = [column for column in opened if any(column.fills_in(other) for other in opened if other is not column)]
    # A column of reduced puzzles is filled in by the puzzles themselves, which a name can tell.
    return [column for column in candidates if column not in worked or puzzle_rank(column.name)[0] < SURE_NAMES]


def _choose_puzzles(columns: list[Column], intake: Intake) -> Column | None:
    candidates = _possible_puzzles(columns)
    if not candidates:
        return None
    best = min(candidates, key=lambda column: column.claim)
    rivals = [column for column in candidates if column.grids != best.grids and column.holds_grids]
    if tied := [column for column in rivals if column.claim == best.claim]:
        raise InputError(f"the puzzles could be in {_listed([best, *tied], 'or')}; choose with --puzzle-column")
    if passed := [column for column in rivals if column.open and not column.answers(best)]:
        remark = f"the puzzles were read from {best.name!r}, not {_listed(passed, 'or')}; --puzzle-column chooses"
        if remark not in intake.skipped.remarks:
            intake.skipped.remarks.append(remark)
    return best


def _choose_answers(columns: list[Column], puzzles: Column) -> Column | None:
    found = [column for column in columns if column.answers(puzzles)]
    found = [column for column in found if column.holds_grids or not column.is_empty] or found[:1]
    if len(found) > 1:
        raise InputError(f"the answers could be in {_listed(found, 'or')}; choose with --answer-column")
    return found[0] if found else None


def _listed(columns: list[Column], last: str) -> str:
    return listed((repr(column.name) for column in columns), last)
