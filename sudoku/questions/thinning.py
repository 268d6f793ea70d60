"""Putting each minimized puzzle into the user's own columns, wherever the old one stood."""

from typing import Any

from sudoku.batch import Batch
from sudoku.cargo import ArrowColumn
from sudoku.grid import PuzzleError
from sudoku.puzzle import Puzzle
from sudoku.questions.changes import CannotChange, Reach, Thinning
from sudoku.questions.kept import Column, columns_of, our_columns, puzzles_of, rewrite_column, values_by_name
from sudoku.questions.rewriting import leaves_of, rewritten
from sudoku.reading.snippets import foreign_puzzle, plain_grid_of

# Our own columns that tell of the givens, and so are false once some are taken away.
OF_THE_GIVENS = {"canonical", "grade", "technique", "score", "pearl", "diamond", "duplicate_of"}
ROWS_TRIED = 20


def thin_kept_columns(batch: Batch, thinnings: dict[int, Thinning], variants: dict[int, Puzzle]) -> None:
    """`variants` has what is left of each record that had rules."""
    header = batch.cargo.header
    assert header is not None
    first_rows = [batch.pick(range(min(len(batch), ROWS_TRIED)))]
    ours = our_columns(values_by_name(first_rows), puzzles_of(first_rows))
    ours |= {key: name for added in header.added for name, key in added.items()}

    def thinned(index: int, name: str, value: Any) -> Any:
        thinning = thinnings.get(index)
        if thinning is None or (thinning.new == thinning.old and variants.get(index) in (None, batch.puzzle(index))):
            return value
        if ours.get(name) in OF_THE_GIVENS:
            return None
        if index in variants:
            old, new = batch.puzzle(index).as_text(), variants[index].as_text()
            if isinstance(value, str) and old in value:
                return value.replace(old, new)
            if name.startswith(f"{header.puzzle_name}."):
                raise CannotChange("it holds the variant as an object, and the new one is a line of text")
            if header.has_puzzle and name == header.puzzle_name and isinstance(value, str) and not plain_grid_of(value):
                if not _is_variant_alone(value):
                    raise CannotChange("it has other words beside the variant")
                return new
        if all(thinning.old) and name != header.puzzle_name:
            return value  # a full grid that is thinned stays the solution, wherever else it stands
        return rewritten(value, Reach(thinning)).value

    for column in columns_of(batch):
        if column.name in ours or len(column.keys) > 1 or _could_hold_grids(batch, column):
            rewrite_column(batch, column, thinned, "leave out --keep")


def _is_variant_alone(text: str) -> bool:
    """Whether the text is a link or the like, or else rules with at most a grid before them."""
    grid, _, rules = text.partition("@")
    has_comment = "#" in rules or "//" in rules
    return not has_comment and (not grid.strip() or bool(plain_grid_of(grid.strip()) or foreign_puzzle(text)))


def _could_hold_grids(batch: Batch, column: Column) -> bool:
    """An Arrow column of embeddings would take long to turn into Python's values."""
    stored = batch.cargo.columns[column.keys[0]]
    if not isinstance(stored, ArrowColumn):
        return True
    try:
        tried = stored.first_present(ROWS_TRIED).tolist()
    except PuzzleError:  # Python has no such type, so it is no grid either
        return False
    for leaves in (leaves_of([value]) for value in tried):
        if len(leaves) % 81 == 0 or any(isinstance(leaf, str | bytes | dict | tuple) for leaf in leaves):
            return True
    return False
