"""The JSON of f-puzzles, which its links and SudokuPad's `fpuzzles` links also hold."""

from sudoku.variants.formats.fpuzzles.document import is_fpuzzles, read_fpuzzles

__all__ = ["is_fpuzzles", "read_fpuzzles"]
