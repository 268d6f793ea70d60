"""The JSON of f-puzzles, which its links and SudokuPad's `fpuzzles` links also hold."""

from sudoku.variants.formats.fpuzzles.document import is_fpuzzles, parse_json, read_fpuzzles, read_fpuzzles_json

__all__ = ["is_fpuzzles", "parse_json", "read_fpuzzles", "read_fpuzzles_json"]
