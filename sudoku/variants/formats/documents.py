"""Hands JSON to the reader of the program that wrote it."""

from collections.abc import Mapping

from sudoku.variants.formats.fpuzzles import is_fpuzzles, read_fpuzzles
from sudoku.variants.rule import ForeignPuzzle


def read_document(document: object) -> ForeignPuzzle | None:
    """The puzzle in parsed JSON, or None if that is neither f-puzzles' nor Sudoku Maker's."""
    if isinstance(document, Mapping) and "formatVersion" in document:
        from sudoku.variants.formats.sudokumaker import is_sudokumaker, read_sudokumaker

        if is_sudokumaker(document):
            return read_sudokumaker(document)
    return read_fpuzzles(document) if is_fpuzzles(document) else None
