"""A line for each record."""

from sudoku.report import Report
from sudoku.writing import Told, Writer


class FormatWriter(Writer):
    def shows_reasons(self, report: Report) -> bool:
        return report.line_has_reason

    def tell(self, told: Told) -> None:
        self.write_lines(told.lines(self.style))

    def write(self, report: Report) -> None:
        lines = report.lines()
        self.file.write(lines.encode() if isinstance(lines, str) else lines)
