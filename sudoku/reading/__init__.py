"""Input: one look decides its kind, and one parser makes records of it. What that parser cannot read is malformed.

Each layer imports only from those below it.

reader      runs a parser over an input, and hands on its records in batches
snippets    questions about a piece of text or a value, for the prompt and for `--keep`
files/      inputs that are not text
text/       which kind a text is, and a parser for each kind
scanning/   the compiled path for records that are laid out like the one before
tables/     the one kind of table, and which of its columns hold the puzzle and the answer
grids/      one grid, from a word, a line, some rows or a value
collector   what every parser shares: the options, the batch being filled, and what was passed over
leftovers   whether text that a parser has no use for could hold a grid
source      bytes to numbered lines
"""

from sudoku.reading.collector import ONE_PUZZLE, InputFormat, Options, Skipped, checked_pattern
from sudoku.reading.grids.cells import miscounted_cells
from sudoku.reading.reader import (
    LINK,
    NO_PUZZLE_IN_LINK,
    only_record,
    picked_record,
    read_folder,
    read_stream,
    read_text,
)
from sudoku.reading.source import CHUNK

__all__ = [
    "CHUNK",
    "LINK",
    "NO_PUZZLE_IN_LINK",
    "ONE_PUZZLE",
    "InputFormat",
    "Options",
    "Skipped",
    "checked_pattern",
    "miscounted_cells",
    "only_record",
    "picked_record",
    "read_folder",
    "read_stream",
    "read_text",
]
