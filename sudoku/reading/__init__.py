"""Input: one look decides its kind, and one parser makes records of it. What that parser cannot read is malformed.

reader, source, containers   bytes to lines or to a file's parts, and which parser runs
table, columns, names        the one kind of table, and which of its columns hold the puzzle and the answer
delimited, documents, arrays, parquet, workbook     the sources of tables
text, line, row, blocks      pasted text: each line is a grid, a row, a rule or prose, and rows make grids
sheet                        cells with coordinates, among which a grid has to be placed
pictures                     the grids that `sudoku.photo` finds
values, cells, brackets      one value as a grid
scanner                      the compiled path for records that are laid out like the one before
"""

from sudoku.reading.collector import ONE_PUZZLE, InputFormat, Options, Skipped
from sudoku.reading.reader import only_record, read_folder, read_stream, read_text

__all__ = ["ONE_PUZZLE", "InputFormat", "Options", "Skipped", "only_record", "read_folder", "read_stream", "read_text"]
