"""The JSON of Sudoku Maker, which its links and its files hold."""

from sudoku.variants.formats.sudokumaker.document import is_sudokumaker, read_sudokumaker

__all__ = ["is_sudokumaker", "read_sudokumaker"]
