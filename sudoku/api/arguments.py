"""What callers pass, as checked records and batches."""

from __future__ import annotations

import copy
import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from sudoku.api.results import HOLE, Puzzles
from sudoku.batch import MISSING, Batch, Fault, Reading, Record
from sudoku.codings import ONE_HOT, is_one_hot, other_coding
from sudoku.engine.checking.diagnose import diagnose_fault
from sudoku.grid import BLOCK_TO_VALUES, TO_VALUES, VALUES, Cells, PuzzleError, cells_from_grid
from sudoku.puzzle import Puzzle, from_masks
from sudoku.questions.scope import Scope, admit, admitted, with_added_rules
from sudoku.reading import ONE_PUZZLE, Skipped, only_record, read_text
from sudoku.reading.snippets import (
    SMALLEST_GRID_NUMBER,
    final_grid,
    foreign_puzzle,
    grids_of_reply,
    is_missing,
    with_final_grids,
)
from sudoku.threads import usable_cores

if TYPE_CHECKING:
    from sudoku.grid import GridLike

ReadItem: TypeAlias = Callable[[Any], Record]
RuleNames: TypeAlias = str | Iterable[str] | None

GRIDS_LOOKED_AT = 20
DEEPEST_REPLY = 16  # levels of lists and objects
ARGMAX = {81 * 9: "(x.argmax(-1) + 1) * x.any(-1)", 81 * 10: "x.argmax(-1)"}  # by the size of a one-hot grid
AS_NUMBERS = "a grid stored as a number loses its leading zeros; read the column as text, with dtype=str in pandas"


def puzzle_of(puzzle: GridLike, scope: Scope) -> Puzzle:
    """A readable puzzle, with only what the function can honour."""
    if not scope.added_rules and (cells := plain_cells(puzzle)):
        return Puzzle(cells)
    return puzzle_and_answer(puzzle, scope)[0]


def puzzle_and_answer(puzzle: GridLike, scope: Scope) -> tuple[Puzzle, Reading | None]:
    """The same, and the answer that its text holds, if any."""
    record = _record_of(puzzle, scope, seeks_slips=True)
    reading = admitted(_or_raise(record.puzzle), scope)
    return _or_raise(reading), record.answer


def attempt_of(attempt: Any, puzzle: Puzzle, pattern: re.Pattern[str] | None = None) -> Puzzle:
    """A text or a chat is read as a reply, so it may have words around it, and may repeat the puzzle."""
    record = _record_of_answer(attempt, pattern)
    answer = final_grid(record.answer or record.puzzle, puzzle)
    return _or_raise(Fault(f"the answer is not a grid: {answer}") if isinstance(answer, Fault) else answer)


def _record_of_answer(answer: Any, pattern: re.Pattern[str] | None) -> Record:
    if isinstance(answer, Puzzles) or (isinstance(answer, np.ndarray) and answer.dtype.kind in "iufb"):
        return _record_of(answer)
    if isinstance(answer, list):
        with suppress(PuzzleError):
            return Record(1, Puzzle(cells_from_grid(answer)))
    return Record(1, grids_of_reply(_in_plain_types(answer), pattern))


def _in_plain_types(value: Any, depth: int = 0) -> Any:
    """As JSON would give it. pandas has a chat as an array of objects, and `pandas.NA` for a missing one."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int | float):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist") and depth < DEEPEST_REPLY:
        return _in_plain_types(value.tolist(), depth + 1)
    if isinstance(value, Mapping) and depth < DEEPEST_REPLY:
        return {str(key): _in_plain_types(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple) and depth < DEEPEST_REPLY:
        return [_in_plain_types(item, depth + 1) for item in value]
    return None


def _record_of(puzzle: GridLike | Puzzles, scope: Scope | None = None, *, seeks_slips: bool = False) -> Record:
    if isinstance(puzzle, Puzzles):  # with its entries, marks and rules, which its array would lack
        return only_record([puzzle._batch], "use one of the functions for many").record(0)
    if not isinstance(puzzle, str):
        return Record(1, _puzzle_of_array(puzzle))
    if "\n" not in puzzle and (foreign := foreign_puzzle(puzzle)):
        return Record(1, _or_raise(foreign))  # the reader would say the same, and take as long as the search
    options = ONE_PUZZLE._replace(rules=scope.added_rules) if scope else ONE_PUZZLE
    record = only_record(read_text(puzzle, options, Skipped()), "use one of the functions for many").record(0)
    if seeks_slips and scope and isinstance(record.puzzle, Fault):
        raise PuzzleError(str(diagnose_fault(with_added_rules(record.puzzle, scope))))
    _or_raise(record.puzzle)
    return record


def _or_raise(reading: Reading) -> Puzzle:
    if isinstance(reading, Fault):
        raise PuzzleError(str(reading))
    return reading


def plain_cells(puzzle: GridLike) -> Cells | None:
    """The cells of a puzzle in the commonest forms, found with no delay."""
    if type(puzzle) is str and len(puzzle) == 81:
        values = puzzle.encode("ascii", "replace").translate(BLOCK_TO_VALUES)
    elif type(puzzle) is np.ndarray and puzzle.dtype == np.uint8 and puzzle.shape in ((9, 9), (81,)):
        values = puzzle.tobytes()
    else:
        return None
    return None if values.translate(None, VALUES) else values


def _puzzle_of_array(puzzle: Any) -> Puzzle:
    if isinstance(puzzle, int | float | np.number) and puzzle > SMALLEST_GRID_NUMBER:
        raise PuzzleError(AS_NUMBERS)
    if getattr(puzzle, "shape", None) in ((9, 9, 9), (1, 9, 9, 9)) and puzzle.dtype == bool:
        if is_one_hot(np.asarray(puzzle)):
            raise PuzzleError(f"the array has {ONE_HOT}")
        return from_masks((np.asarray(puzzle).reshape(81, 9) @ (1 << np.arange(9))).tolist())
    try:
        return Puzzle(cells_from_grid(puzzle))
    except PuzzleError:
        _check_coding([puzzle])
        raise


def batch_of_many(puzzles: Any, scope: Scope, errors: str) -> Batch:
    """With `errors` as "coerce", an item that is bad, or that the function cannot honour, is a malformed record."""
    as_given = _checked_batch(puzzles, errors, partial(_record_of, scope=scope))
    batch = admit(as_given, scope)
    refused = batch.faults.keys() - as_given.faults.keys()
    if refused and errors == "raise":
        raise PuzzleError(f"puzzle {min(refused)}: {batch.faults[min(refused)]}")
    return batch


def batch_of_answers(answers: Any, puzzles: Batch, pattern: re.Pattern[str] | None) -> Batch:
    """A reply never raises: one with no grid is a wrong answer. Only numbers in another shape or coding do."""
    record_of = partial(_record_of_answer, pattern=pattern)
    if isinstance(answers, np.ndarray) and answers.dtype.kind in "OU" and answers.shape[1:] not in ((81,), (9, 9)):
        answers = answers.tolist()  # NumPy makes rows of chats that are equally long
    if pattern and isinstance(answers, Iterable) and not isinstance(answers, str | bytes):
        answers = list(answers)
        _check_coding(answers, are_answers=True)
        batch = Batch()
        for line, answer in enumerate(answers, 1):
            batch.add(_record_of_item(answer, record_of)._replace(line=line))
    else:
        batch = _checked_batch(answers, "coerce", record_of, are_answers=True)
    if len(batch) != len(puzzles):
        raise PuzzleError(f"there are {len(puzzles):,} puzzles but {len(batch):,} answers")
    return with_final_grids(batch, puzzles)


def _checked_batch(grids: Any, errors: str, record_of: ReadItem, *, are_answers: bool = False) -> Batch:
    """Numbers in another coding are a mistake in the call, whatever `errors` is."""
    grids = list(grids) if isinstance(grids, Iterator) else grids
    try:
        batch = _batch_of_many(grids, errors, record_of)
    except PuzzleError:
        _check_coding(grids, are_answers=are_answers)
        raise
    if batch.faults or 9 not in batch.puzzles[: 81 * GRIDS_LOOKED_AT]:
        _check_coding(grids, are_answers=are_answers)
    return batch


def _batch_of_many(puzzles: Any, errors: str, record_of: ReadItem = _record_of) -> Batch:
    if errors not in ("raise", "coerce"):
        raise PuzzleError(f"errors must be 'raise' or 'coerce', not {errors!r}")
    if isinstance(puzzles, Puzzles):
        return copy.copy(puzzles._batch)
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise PuzzleError(f"expected several puzzles, found a {type(puzzles).__name__}; for one, use solve")
    batch = Batch()
    if hasattr(puzzles, "__array__"):
        array = np.asanyarray(puzzles)
        # Such as a data frame of one column, or a picture's one channel.
        array = array.squeeze(tuple(axis for axis in range(1, array.ndim) if array.shape[axis] == 1))
        if array.dtype.kind in "iufbc":
            _check_shape_and_type(array.shape, array.dtype)
        if (
            array.shape[1:] in ((81,), (9, 9))
            and array.dtype.kind in "iuf"
            and (array.reshape(-1, 81)[:, 0] == HOLE).any()
        ):
            return _batch_with_holes(array, errors)
        if array.ndim in (2, 3):
            try:
                batch.start_with(cells_from_grid(array, many=True))
                return batch
            except PuzzleError:
                if errors == "raise" or array.shape[1:] not in ((81,), (9, 9)):
                    raise
        puzzles = array.tolist() if array.ndim == 1 else array
    items = list(puzzles)
    _check_items(items)
    return _batch_of_items(items, errors, record_of)


def _check_shape_and_type(shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    """An array in which no item could be a grid is a mistake in the call, whatever `errors` is.

    Scored item by item, a model's one-hot predictions would all be wrong.
    """
    are_marks = dtype.kind == "b" and shape[1:] == (9, 9, 9)
    is_empty_column = len(shape) == 1 and dtype.kind == "f"  # as pandas reads one
    if are_marks or shape[:1] == (0,) or is_empty_column:
        return
    if shape[1:] not in ((81,), (9, 9)):
        size = math.prod(shape[1:])
        advice = f"; give one digit for each cell, as from {ARGMAX[size]}" if size in ARGMAX else ""
        raise PuzzleError(f"expected shape (n, 81) or (n, 9, 9), found {shape}{advice}")
    if dtype.kind not in "iuf":
        raise PuzzleError(f"expected whole numbers, found {dtype}")


def _check_coding(grids: Any, *, are_answers: bool = False) -> None:
    if isinstance(grids, Puzzles):
        return
    try:
        first = list(islice(np.asarray(grids) if hasattr(grids, "__array__") else grids, GRIDS_LOOKED_AT))
        array = np.asarray(first)
    except (ValueError, TypeError):
        return
    if array.dtype == bool and array.shape[1:] == (9, 9, 9) and is_one_hot(array):
        raise PuzzleError(f"the array has {ONE_HOT}") from None
    are_numbers = array.dtype.kind in "iuf" and array.size == 81 * len(array) > 0
    if are_numbers and (coding := other_coding(array.reshape(-1, 81).tolist(), are_answers=are_answers)):
        raise PuzzleError(f"the array has {coding}") from None


def _check_items(items: list[Any]) -> None:
    """Refuse a list of arrays, such as logits, if its first and last have one shape that is too large for a grid."""
    if not items or isinstance(items[0], str):
        return
    try:
        ends = np.asarray([items[0], items[-1]])
    except (ValueError, TypeError):
        return
    if ends.dtype.kind in "iuf" and ends[0].size >= 81 * 9:
        _check_shape_and_type((len(items), *ends.shape[1:]), ends.dtype)


def _batch_with_holes(array: Any, errors: str) -> Batch:
    """A hole stands for a record that was malformed already, so it does not raise."""
    grids = np.array(array).reshape(-1, 81)
    holes = np.flatnonzero((grids == HOLE).all(axis=1))
    grids[holes] = 0
    batch = _batch_of_many(grids, errors) if len(holes) else _batch_of_items(list(grids), errors)
    return batch.replacing(dict.fromkeys(holes.tolist(), MISSING))


def _batch_of_items(items: list[Any], errors: str, record_of: ReadItem = _record_of) -> Batch:
    batch = Batch()
    for start in range(0, len(items), 1024):
        _add_items(batch, items[start : start + 1024], errors, record_of)
    return batch


def _add_items(batch: Batch, items: list[Any], errors: str, record_of: ReadItem) -> None:
    if set(map(type, items)) == {str} and set(map(len, items)) == {81}:
        values = "".join(items).translate(TO_VALUES).encode(errors="replace")
        if np.frombuffer(values, np.uint8).max() <= 9:
            batch.add_run(len(batch) + 1, values)
            return
    if set(map(type, items)) <= {list, np.ndarray}:
        with suppress(PuzzleError):
            batch.add_run(len(batch) + 1, cells_from_grid(items, many=True))
            return
    for item in items:
        try:
            record = Record(0, Puzzle(cells)) if (cells := plain_cells(item)) else _record_of_item(item, record_of)
        except PuzzleError as error:
            is_absent = np.ndim(item) == 0 if not isinstance(item, list | tuple) else False
            fault = MISSING if is_absent and is_missing(str(item)) else Fault(error)
            if errors == "raise":
                raise PuzzleError(f"puzzle {len(batch)}: {fault}") from None
            record = Record(0, fault)
        batch.add(record._replace(line=len(batch) + 1))


def _record_of_item(item: Any, record_of: ReadItem) -> Record:
    """A hole in a list is a missing record, as it is in an array."""
    return Record(0, MISSING) if _is_hole(item) else record_of(item)


def _is_hole(item: Any) -> bool:
    if isinstance(item, str | Puzzles):
        return False
    try:
        array = np.asarray(item)
    except (ValueError, TypeError):
        return False
    return array.shape in ((81,), (9, 9)) and array.dtype.kind in "iuf" and bool((array == HOLE).all())


def whole(name: str, value: int, least: int | None = 0) -> int:
    if not hasattr(value, "__index__") or (least is not None and value < least):
        lowest = "" if least is None else f" from {least} up"
        raise PuzzleError(f"{name} must be a whole number{lowest}, not {value!r}")
    return operator.index(value)


def score_limit(score: float | None) -> float | None:
    if score is not None and not (isinstance(score, int | float | np.number) and score >= 0):
        raise PuzzleError(f"max_score must be a number from 0 up, not {score!r}")
    return score


def guess_limit(max_guesses: int | None) -> int | None:
    return None if max_guesses is None else whole("max_guesses", max_guesses)


def threads(jobs: int | None) -> int:
    return usable_cores() if jobs is None else whole("jobs", jobs, least=1)
