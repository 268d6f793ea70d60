"""Results out: lines, boxed grids, CSV and JSON."""

from sudoku.writing.formats import Format, Writer, printable, solution_lines

__all__ = ["Format", "Writer", "printable", "solution_lines"]
