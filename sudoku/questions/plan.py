"""What `shuffle --keep` does with each of the user's columns. The first rows decide this.

Nothing here interprets words. A column of grids that fit their puzzles is moved, and so is any copy of the row's puzzle
or answers inside a text. What is left of a value without its grids is its *remainder*. A remainder is safe if it is the
same beside different puzzles, since it then says nothing about any of them, or if the column has one of a few known
names. Any other column needs `--leave` or `--move`.
"""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import Any, NamedTuple

from sudoku.batch import Batch
from sudoku.codings import numbers_in, other_coding
from sudoku.engine.solving.solve import solve_one
from sudoku.grid import Cells, InputError
from sudoku.puzzle import Puzzle, is_mask
from sudoku.questions.changes import CannotChange, Reach, Rewritten, Symmetry
from sudoku.questions.kept import is_absent, our_columns, puzzles_of, values_by_name
from sudoku.questions.rewriting import rewritten
from sudoku.reading.snippets import SHARE_KEPT, is_mostly, plain_grid_of
from sudoku.words import listed

ROWS_LOOKED_AT = 200
VALUES_TRIED = 10  # how many values of a doubtful column are searched for grids to move
MOST_MEMBERS_NAMED = 3  # if more members of one object are in doubt, the message names the whole column
# Names of columns that no symmetry changes, less any leading `puzzle`. pandas gives its index an empty name.
LABELS = {"", "unnamed", "id", "uuid", "index", "line", "file", "name", "title", "author", "date", "url", "seed"}
LABELS |= {"source", "datasource", "dataset", "split", "rating", "difficulty", "difficultylevel", "grade", "level"}
LABELS |= {"duplicateof"}
# These names are safe only if the values are numbers, since a text or a list could refer to cells.
COUNTS = {"score", "clues", "numclues", "nclues", "cluecount", "givens", "numgivens", "blanks", "numblanks", "missing"}
HOLDERS = ("input.", "meta", "extra", "info")  # in these objects `index` numbers the row; elsewhere it may be a cell
OUR_GRIDS = ("solution", "answer", "minimal")  # our own columns that are moved like the user's grids
LETTER_OR_DIGIT = re.compile(r"[^\W_0]")  # except 0, which may come from a cell written as 5.0


class Grids(Enum):
    """Which of a column's grids are moved."""

    EVERY = auto()
    MASKS = auto()  # every grid, but digits are not relabelled, since a mask's 1 is not the digit 1
    COPIES = auto()  # only copies of the row's puzzle and answers


ANYTHING = object()


class Handling(NamedTuple):
    grids: Grids = Grids.COPIES
    remainder: object = None  # the remainder that each value must have, or ANYTHING


class Named(NamedTuple):
    """The columns of `--leave` and `--move`."""

    left: Collection[str] = ()
    moved: Collection[str] = ()


class Plan:
    def __init__(self, first_batches: Sequence[Batch], named: Named) -> None:
        self.named = named
        self.puzzles = puzzles_of(first_batches)
        values = values_by_name(first_batches, named.left)
        _check_moved(named, values, self.puzzles)
        self.added_columns = {
            key: name for key, name in our_columns(values, self.puzzles).items() if name not in OUR_GRIDS
        }
        values = {
            name: some for name, some in values.items() if name not in self.added_columns and not self.leaves(name)
        }
        header = first_batches[0].cargo.header
        self.puzzle_column = header.puzzle_name if header else ""
        if self.leaves(self.puzzle_column):
            raise InputError(f"--leave: the column {self.puzzle_column!r} holds the puzzles")
        grids = {name: self._which_grids(name, some) for name, some in values.items()}
        self.of_answers = [name for name in grids if grids[name] is Grids.EVERY and name != self.puzzle_column]
        self.handlings: dict[str, Handling] = {}
        self.causes: dict[str, CannotChange] = {}  # why a column cannot be moved, even with `--move`
        doubtful = {}
        for name, some in values.items():
            if handling := self._handling(name, some, grids[name], [values[key] for key in self.of_answers]):
                self.handlings[name] = handling
            else:
                doubtful[name] = some
        if doubtful:
            raise self.refusal(doubtful, self.puzzles)

    def leaves(self, name: str) -> bool:
        return _is_within(name, self.named.left)

    def handling(self, name: str, value: object) -> Handling:
        """How to treat a value of this column.

        Nothing is known of a column that the first rows lacked, so it is safe only by its name or by an option.
        """
        if name in self.handlings:
            return self.handlings[name]
        if _is_within(name, self.named.moved):
            return Handling(Grids.EVERY, ANYTHING)
        return Handling(Grids.COPIES, ANYTHING if _is_unchanging(name, [value]) else None)

    def refusal(self, doubtful: dict[str, list[Any]], puzzles: list[Cells], where: str = "") -> InputError:
        """The one message that names every column in doubt."""
        for name, values in doubtful.items():
            _check_coding(name, values)
        with_grids = [self.puzzle_column, *self.of_answers]
        moved = [name for name, values in doubtful.items() if name in with_grids or _has_grids(values, puzzles)]
        left = _with_whole_objects([name for name in doubtful if name not in moved], [*moved, *self.handlings])
        options = " ".join([*_option("--leave", left), *_option("--move", moved)])
        names = listed(map(repr, [*left, *moved]))
        where += "".join(f"; {name!r} cannot be moved, since {cause}" for name, cause in self.causes.items())
        if misfits := [name for name in moved if name not in with_grids and _are_bare_grids(doubtful[name])]:
            where += f"; the grids in {listed(map(repr, misfits))} do not fit their puzzles, so may not hold digits"
        return InputError(
            f"a shuffle could make something in {names} false{where}. --leave keeps a column as it is, and --move "
            f"moves its grids and keeps its words. If that is right here, add: {options}"
        )

    def _which_grids(self, name: str, values: list[Any]) -> Grids:
        is_named = _is_within(name, self.named.moved)
        found: list[tuple[Cells, Cells]] = []
        for value, puzzle in zip(values, self.puzzles, strict=True):
            result = _tried(value, Reach(Symmetry(puzzle)))
            if not result or not (is_absent(value) or (result.grids and not _has_words(result.remainder))):
                return Grids.EVERY if is_named or name == self.puzzle_column else Grids.COPIES
            found += [(grid, puzzle) for grid in result.grids]
        are_masks = bool(found) and all(max(grid) <= 1 for grid, _ in found) and name != self.puzzle_column
        are_surely_masks = any(is_mask(grid) for grid, _ in found)
        do_fit = is_mostly([_fits(*pair, are_masks) for pair in found]) and (are_surely_masks or not are_masks)
        if is_named or do_fit or name == self.puzzle_column:
            return Grids.MASKS if are_masks else Grids.EVERY
        return Grids.COPIES

    def _handling(self, name: str, values: list[Any], grids: Grids, answers: list[list[Any]]) -> Handling | None:
        if _is_within(name, self.named.moved):
            return Handling(grids, ANYTHING)
        if _is_unchanging(name, values) and name != self.puzzle_column and not _has_copies(values, self.puzzles):
            return Handling(grids, ANYTHING)
        remainders: list[object] = []
        for row, (value, puzzle) in enumerate(zip(values, self.puzzles, strict=True)):
            try:
                result = rewritten(value, reach_of(Symmetry(puzzle), grids, [column[row] for column in answers]))
            except CannotChange as cause:
                self.causes[name] = cause
                return None
            if remainders and not is_allowed(result, Handling(grids, remainders[0])):
                return None
            if result.remainder is not None or grids is Grids.COPIES:
                remainders.append(result.remainder)
                last = result
        if not remainders or is_allowed(last, Handling()):
            return Handling(grids, remainders[0] if remainders else None)
        with_it = {puzzle for value, puzzle in zip(values, self.puzzles, strict=True) if not is_absent(value)}
        return Handling(grids, remainders[0]) if len(with_it) > 1 else None


def _check_moved(named: Named, values: dict[str, list[Any]], puzzles: list[Cells]) -> None:
    """Refuse a `--move` that would move nothing, since it would leave old labels beside new puzzles."""
    if both := [name for name in named.moved if name in named.left]:
        raise InputError(f"{both[0]!r} is named by both --leave and --move")
    for name in named.moved:
        columns = {key: some for key, some in values.items() if _is_within(key, [name])}
        for key, some in columns.items():
            _check_coding(key, some)
        has_values = any(not is_absent(value) for some in columns.values() for value in some)
        if has_values and not any(_has_grids(some, puzzles, ROWS_LOOKED_AT) for some in columns.values()):
            raise InputError(f"--move: {name!r} has no grid that can be moved; remove it, and make it again afterwards")


def reach_of(symmetry: Symmetry, grids: Grids, answers: Sequence[object]) -> Reach:
    """Which of a value's grids to change, and how. `answers` are the row's values in its columns of grids."""
    if grids is not Grids.COPIES:
        return Reach(symmetry if grids is Grids.EVERY else Symmetry(symmetry.old, symmetry.sources))
    known: list[Cells] = []

    def known_answers() -> list[Cells]:
        if not known:
            solution = solve_one(Puzzle(symmetry.old), first=True).solution_cells
            known.extend(dict.fromkeys(filter(None, [solution, *map(plain_grid_of, answers)])))
        return known

    return Reach(symmetry, known_answers)


def is_allowed(result: Rewritten, handling: Handling) -> bool:
    """Whether what remains of a value, once its grids are taken out, is what the plan expects.

    Where the plan expects no remainder, a grid's frame or brackets are still allowed.
    """
    if handling.remainder is ANYTHING or result.remainder == handling.remainder:
        return True
    if result.remainder is None:
        return handling.grids is not Grids.COPIES  # a grid may be missing
    return handling.remainder is None and bool(result.grids) and not LETTER_OR_DIGIT.search(_as_text(result.remainder))


def _tried(value: object, reach: Reach) -> Rewritten | None:
    with suppress(CannotChange):
        return rewritten(value, reach)
    return None


def _as_text(remainder: object) -> str:
    return (
        "".join(map(_as_text, remainder))
        if isinstance(remainder, list)
        else str("" if remainder is None else remainder)
    )


def _has_words(remainder: object) -> bool:
    return any(map(str.isalpha, _as_text(remainder)))


def _has_grids(values: list[Any], puzzles: list[Cells], most_tried: int = VALUES_TRIED) -> bool:
    present = ((value, puzzle) for value, puzzle in zip(values, puzzles, strict=True) if not is_absent(value))
    results = (_tried(value, Reach(Symmetry(puzzle))) for value, puzzle in islice(present, most_tried))
    return any(result and result.grids for result in results)


def _has_copies(values: list[Any], puzzles: list[Cells]) -> bool:
    """Whether any value has a copy of its puzzle. Such a column is a prompt, even with a safe name such as `source`."""
    pairs = zip(values, puzzles, strict=True)
    results = (_tried(value, Reach(Symmetry(puzzle), tuple)) for value, puzzle in pairs if isinstance(value, str))
    return any(result and result.grids for result in results)


def _are_bare_grids(values: list[Any]) -> bool:
    return all(plain_grid_of(value) and not _has_words(value) for value in values if not is_absent(value))


def _fits(grid: Cells, puzzle: Cells, is_a_mask: bool) -> bool:
    """Whether a grid goes with this puzzle.

    A mask must mark all the givens alike, or all the blanks. Any other grid must mostly agree with the givens, or with
    the solution if it has no digit where a given is.
    """
    if is_a_mask:
        marked = {(bool(given), mark) for given, mark in zip(puzzle, grid, strict=True)}
        return len(marked) < 4
    meets_givens = any(given and digit for given, digit in zip(puzzle, grid, strict=True))
    truth = puzzle if meets_givens else solve_one(Puzzle(puzzle), first=True).solution_cells or puzzle
    agreements = [digit == true for digit, true in zip(grid, truth, strict=True) if digit and true]
    return sum(agreements) >= SHARE_KEPT * len(agreements)


def _is_unchanging(name: str, values: list[Any]) -> bool:
    letters = "".join(filter(str.isalpha, name.rpartition(".")[2].lower()))
    if (not letters and name) or (letters == "index" and "." in name and not name.startswith(HOLDERS)):
        return False  # the name is a number, or may give a place in the grid
    letters = letters.removeprefix("puzzle") or letters
    present = [value for value in values if not is_absent(value)]
    if letters in COUNTS:
        return all(re.fullmatch(r"-?\d{1,9}(?:[.,]\d*)?", str(value).strip()) for value in present)
    return letters in LABELS and not any(isinstance(value, list) for value in present)


def _check_coding(name: str, values: list[Any]) -> None:
    if coding := other_coding([numbers_in(value) for value in values[:VALUES_TRIED]], are_answers=True):
        raise InputError(f"{name!r} cannot be moved with its puzzles, since it has {coding}, or keep it with --leave")


def _is_within(name: str, named: Collection[str]) -> bool:
    """Whether the column is one of those named, or is a member of an object that is named."""
    return any(name == one or name.startswith(f"{one}.") for one in named)


def _with_whole_objects(names: list[str], others: list[str]) -> list[str]:
    """Replace many doubtful members of one object by the object's name, unless it has members among `others`."""
    sizes = Counter(name.partition(".")[0] for name in names)
    whole = {top for top, size in sizes.items() if size > MOST_MEMBERS_NAMED}
    whole -= {name.partition(".")[0] for name in others}
    return list(dict.fromkeys(top if (top := name.partition(".")[0]) in whole else name for name in names))


def _option(option: str, names: list[str]) -> list[str]:
    """The option as the user would type it for these columns. A name with a comma in it gets an option of its own."""
    values = [",".join(name for name in names if "," not in name), *(name for name in names if "," in name)]
    return [f"{option} {shlex.quote(value)}" for value in values if value]
