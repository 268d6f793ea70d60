"""Moving the other columns of each row by the same symmetry that moves the row's puzzle."""

import re
from typing import Any

import numpy as np

from sudoku.batch import Batch
from sudoku.cargo import listed_values
from sudoku.engine.equivalence import Symmetries
from sudoku.grid import BLOCK_TO_DOTS, BLOCK_TO_VALUES, CELL_NAMES, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.questions.changes import CannotChange, Reach, Symmetry
from sudoku.questions.kept import Column, columns_of, rewrite_column
from sudoku.questions.plan import ANYTHING, Grids, Plan, is_allowed, reach_of
from sudoku.questions.respelling import HOLE
from sudoku.questions.rewriting import rewritten
from sudoku.reading.snippets import could_hold_grid, final_grid, grids_of_reply

OUR_TEXTS = ("wrong_cells", "message")  # the only ones of our own columns that a symmetry makes false


def move_kept_columns(batch: Batch, symmetries: Symmetries, plan: Plan) -> None:
    """Move the kept columns. Most are done for the whole batch at once, and the rest one value at a time."""
    columns = [column for column in columns_of(batch) if not plan.leaves(column.name)]
    answers = [column.values(batch) for column in columns if column.name in plan.of_answers]
    columns = [column for column in columns if not _try_all_at_once(batch, column, symmetries, plan)]
    moves = _moves(batch, symmetries) if columns else []

    def moved(index: int, name: str, value: Any) -> Any:
        if name in plan.added_columns:
            return _our_value_moved(plan.added_columns[name], value, moves[index])
        if plan.leaves(name):
            return value
        handling = plan.handling(name, value)
        result = rewritten(value, reach_of(moves[index], handling.grids, [column[index] for column in answers]))
        if handling.grids is Grids.EVERY and not result.grids and isinstance(value, str) and could_hold_grid(value):
            raise CannotChange("it holds a damaged grid")
        if not is_allowed(result, handling):
            raise plan.refusal({name: [value]}, [moves[index].old], f" on line {batch.lines[index]}")
        return result.value

    for column in columns:
        rewrite_column(batch, column, moved, "name it with --leave")


def move_rival_answers(batch: Batch, symmetries: Symmetries) -> None:
    """Move the columns that could each be the answers. Only their grids are kept, as with a single answer column."""
    keys = batch.cargo.rival_answers().values()
    for column in (column for column in columns_of(batch) if column.keys[0] in keys):
        values = column.values(batch)
        if not batch.faults and (grids := _moved_grids(values, symmetries)):
            batch.cargo.columns[column.keys[0]] = grids
        elif len(column.keys) > 1:
            moves = _moves(batch, symmetries)
            results = (rewritten(value, Reach(symmetry)) for value, symmetry in zip(values, moves, strict=True))
            column.replace(batch, [result.value if result.grids else [None] * 81 for result in results])
        else:
            batch.cargo.columns[column.keys[0]] = list(map(_moved_reply, values, _moves(batch, symmetries)))


def _moved_reply(value: object, symmetry: Symmetry) -> object:
    grid = final_grid(grids_of_reply(value), Puzzle(symmetry.old))
    return cells_to_string(symmetry.grid(grid.cells)) if isinstance(grid, Puzzle) else None


def _moves(batch: Batch, symmetries: Symmetries) -> list[Symmetry]:
    olds = map(batch.givens, range(len(batch)))
    return list(map(Symmetry, olds, map(bytes, symmetries.cells), map(bytes, symmetries.labels)))


def _try_all_at_once(batch: Batch, column: Column, symmetries: Symmetries, plan: Plan) -> bool:
    """Move a whole column of bare grids or of like prompts, if possible. Return whether the column needs no more."""
    if column.name in plan.added_columns:
        return plan.added_columns[column.name] not in OUR_TEXTS
    if column.name not in plan.handlings or len(column.keys) > 1:
        return False
    handling, stored = plan.handlings[column.name], batch.cargo.column(column.keys[0], len(batch))
    stays = handling.grids is Grids.COPIES and handling.remainder is ANYTHING
    if stays and not isinstance(stored, list) and not re.search("string|struct|map", str(stored.array.type)):
        return True
    values = listed_values(stored)
    if isinstance(handling.remainder, str):
        moved = _moved_prompts(values, handling.remainder, bytes(batch.puzzles), symmetries)
    else:
        moved = _moved_grids(values, symmetries) if handling.grids is Grids.EVERY and not batch.faults else None
    if moved:
        column.replace(batch, moved)
        return True
    kinds = set(map(type, values))
    if handling.grids is not Grids.COPIES or not kinds.isdisjoint((list, dict)):
        return False
    texts = values if kinds == {str} else [value for value in values if isinstance(value, str)]
    could_hold_copy = max(map(len, texts), default=0) >= 81
    return not could_hold_copy and (stays or values.count(handling.remainder) == len(values))


def _moved_grids(values: list[Any], symmetries: Symmetries) -> list[object] | None:
    """The moved grids, or None unless every value is a text of 81 cells."""
    text = _joined(values, 81)
    moved = text and _moved_cells(text, symmetries)
    return _in_pieces(moved, 81) if moved else None


def _moved_prompts(values: list[Any], template: str, puzzles: bytes, symmetries: Symmetries) -> list[object] | None:
    """The moved prompts, or None unless every value is the template with its own puzzle's cells in the holes."""
    text = _joined(values, len(template))
    if not text or template.count(HOLE) != 81 or not template.isascii():
        return None
    prompts = np.frombuffer(bytearray(text), np.uint8).reshape(len(values), -1)
    wording = np.frombuffer(template.encode(), np.uint8)
    holes = wording == ord(HOLE)
    cells = prompts[:, holes].tobytes()
    are_as_expected = cells.translate(BLOCK_TO_VALUES) == puzzles and ((prompts == wording) | holes).all()
    moved = are_as_expected and _moved_cells(cells, symmetries)
    if not moved:
        return None
    prompts[:, holes] = np.frombuffer(moved, np.uint8).reshape(-1, 81)
    return _in_pieces(prompts.tobytes(), len(template))


def _joined(values: list[Any], size: int) -> bytes | None:
    """The values joined as bytes, or None unless they are all ASCII texts of this size."""
    text = "".join(values) if set(map(type, values)) == {str} and set(map(len, values)) == {size} else ""
    return text.encode() if text and text.isascii() else None


def _in_pieces(data: bytes, size: int) -> list[object]:
    text = data.decode()
    return [text[start : start + size] for start in range(0, len(text), size)]


def _moved_cells(text: bytes, symmetries: Symmetries) -> bytes | None:
    """The moved cells, or None unless they are grids that share one sign for a blank and each have a digit above 1."""
    grids = np.frombuffer(text.translate(BLOCK_TO_VALUES), np.uint8).reshape(-1, 81)
    highest = grids.max(axis=1)
    if highest.max() > 9 or highest.min() <= 1 or (b"." in text and b"0" in text):
        return None
    moved = symmetries.move_all(grids).tobytes().translate(BLOCK_TO_DOTS)
    return moved.replace(b".", b"0") if b"0" in text else moved


def _our_value_moved(name: str, value: Any, symmetry: Symmetry) -> Any:
    """Move a value of one of our own columns.

    The cells in `wrong_cells` are renamed. A `message` is emptied if it could name a cell or a digit.
    """
    if name == "message" and isinstance(value, str):
        return "" if any(map(str.isdigit, value)) else value
    if name != "wrong_cells" or not isinstance(value, str | list):
        return value
    old = re.findall("r[1-9]c[1-9]", str(value).lower())
    new = sorted(CELL_NAMES[symmetry.place_of(CELL_NAMES.index(cell))] for cell in old)
    return new if isinstance(value, list) else " ".join(new)
