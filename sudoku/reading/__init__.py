"""Text in: one reader that tells the layout from the content."""

from sudoku.reading.reader import read_blocks, records_of, text_blocks
from sudoku.reading.records import Block, Fault, InputError, Record
from sudoku.reading.source import decode

__all__ = ["Block", "Fault", "InputError", "Record", "decode", "read_blocks", "records_of", "text_blocks"]
