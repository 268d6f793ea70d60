"""Results out: lines, boxed grids, CSV and JSON."""

from sudoku.writing.blocks import render_block
from sudoku.writing.formats import Format, Writer, printable

__all__ = ["Format", "Writer", "printable", "render_block"]
