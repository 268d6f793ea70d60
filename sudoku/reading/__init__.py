"""Input: bytes become lines, one look decides their kind, and one parser makes records of them.

source, cursor        bytes to numbered lines
reader, sniff         which parser runs
table, jsonlines      data sets, whose `columns` have roles
text                  pasted text: `line`s, `rows` that make `grids`, `lists` in `brackets`
values, cells         one field, and 81 cells, as a grid
scanner               the compiled path for regular lines
"""

from sudoku.reading.intake import ONE_PUZZLE, InputFormat, Options, Skipped
from sudoku.reading.reader import only_record, read_stream, read_text

__all__ = ["ONE_PUZZLE", "InputFormat", "Options", "Skipped", "only_record", "read_stream", "read_text"]
