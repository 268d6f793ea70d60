"""CSV with tabs between the columns."""

from sudoku.writing import as_csv


class FormatWriter(as_csv.FormatWriter):
    delimiter = "\t"
